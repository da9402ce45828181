/** Fetches the quads that a property path can use, by walking outwards from the nodes at one of its ends. */

import type { Path } from '@traqula/rules-sparql-1-2';
import type { Term } from '../../rdf/term.js';
import type { Choice, Matches, QuadPattern, QuadSource } from './quad-source.js';
import { constantOf } from './query-terms.js';

export interface Ground {
  readonly source: QuadSource;
  readonly graphs: Choice;
  /** Whether each graph is walked by itself, as inside GRAPH. */
  readonly isNamed: boolean;
  /** The most quads that one step may fetch. */
  readonly most: number;
}

export class PathWalker {
  constructor(private readonly ground: Ground) {}

  /** Gives at least the nodes that the path leads to. */
  async walk(path: Path, from: Choice, isForward: boolean): Promise<Choice> {
    if (path.type !== 'path') return this.#step(new Set([constantOf(path)!]), from, isForward);
    const items: Path[] = path.items;
    switch (path.subType) {
      case '^':
        return this.walk(items[0]!, from, !isForward);
      case '/':
        for (const item of isForward ? items : items.toReversed()) {
          from = await this.walk(item, from, isForward);
        }
        return from;
      case '|':
        return this.#either(items, (item) => this.walk(item, from, isForward));
      case '!': {
        const excluded = items.flatMap((item): Path[] => (item.subType === '|' ? item.items : [item]));
        const directions = new Set(excluded.map(({ subType }) => (subType === '^') !== isForward));
        return this.#either(excluded.length > 0 ? directions : [isForward], (way) =>
          this.#step(undefined, from, way),
        );
      }
      case '+':
        return this.#repeat(items[0]!, from, isForward);
      default: {
        await this.#findNodes(from);
        if (!from) return undefined;
        const reached = await (path.subType === '*'
          ? this.#repeat(items[0]!, from, isForward)
          : this.walk(items[0]!, from, isForward));
        return unionOf([from, reached]);
      }
    }
  }

  async #step(predicates: Choice, from: Choice, isForward: boolean): Promise<Choice> {
    const [subjects, , objects] = await this.#match(from, predicates, isForward);
    return isForward ? objects : subjects;
  }

  async #either<Way>(ways: Iterable<Way>, go: (way: Way) => Promise<Choice>): Promise<Choice> {
    const ends: Choice[] = [];
    for (const way of ways) ends.push(await go(way));
    return unionOf(ends);
  }

  async #repeat(path: Path, from: Choice, isForward: boolean): Promise<Choice> {
    if (!from) return this.walk(path, undefined, isForward);
    const reached = new Set<Term>();
    for (let front = from; front.size > 0;) {
      front = new Set([...(await this.walk(path, front, isForward))!].filter((node) => !reached.has(node)));
      for (const node of front) reached.add(node);
    }
    return reached;
  }

  /** A path of no steps matches the nodes of a graph, so each needs a quad that shows it to be one. */
  async #findNodes(nodes: Choice): Promise<void> {
    const { source, graphs, isNamed } = this.ground;
    const [subjects] = await this.#match(nodes, undefined, true);
    if (!nodes) return;
    if (isNamed) await this.#match(nodes, undefined, false);
    for (const node of isNamed ? [] : nodes) {
      if (!subjects.has(node)) await source.some([undefined, undefined, new Set([node]), graphs]);
    }
  }

  #match(from: Choice, predicates: Choice, isForward: boolean): Promise<Matches> {
    const { source, graphs, most } = this.ground;
    const pattern: QuadPattern = isForward
      ? [from, predicates, undefined, graphs]
      : [undefined, predicates, from, graphs];
    return source.all(pattern, most);
  }
}

export function unionOf(choices: readonly Choice[]): Choice {
  return choices.includes(undefined) ? undefined : new Set(choices.flatMap((choice) => [...choice!]));
}
