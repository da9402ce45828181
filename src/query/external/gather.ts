/**
 * Fetches enough of the graph for the embedded engine to give a query's true answer: at least every quad
 * that takes part in a solution that counts. It is a semi-join reduction (Bernstein and Chiu, 1981). The terms
 * that one pattern gives a variable narrow the patterns that are joined to it. The server has no statistics to
 * offer, so each pattern is tried with a small allowance first, and one that is too wide waits for the others.
 */

import type { Pattern, PatternGraph, PatternValues, QuerySelect } from '@traqula/rules-sparql-1-2';
import type { Term } from '../../rdf/term.js';
import { isBlankNode } from '../../rdf/term.js';
import type { Node } from '../nodes.js';
import { nameOf, nodesIn } from '../nodes.js';
import { inScope } from '../scope.js';
import type { QueryTree } from '../syntax.js';
import type { Ground } from './path-walker.js';
import { PathWalker, unionOf } from './path-walker.js';
import type { Choice, QuadSource } from './quad-source.js';
import { TooWide } from './quad-source.js';
import type { Slot, TriplePattern } from './query-terms.js';
import { constantOf, demandOf, slotOf, triplesOf } from './query-terms.js';

/**
 * Terms by variable. Going in, a solution that binds a variable to any other term does not count. Coming
 * out, it has the variables that every solution binds.
 */
type Choices = ReadonlyMap<string, Choice>;

type Step = (choices: Choices, ground: Ground) => Promise<Choices>;

export interface Graphs {
  readonly defaultGraphs: ReadonlySet<Term>;
  readonly namedGraphs: Choice;
}

const FIRST_ALLOWANCE = 1000;
const GROWTH = 10;

/** Stands among the variables for the graph that the innermost GRAPH ranges over. */
const ACTIVE_GRAPH = '#graph';
const NONE: Choices = new Map();

export class Gatherer {
  readonly #ground: Ground;

  constructor(
    source: QuadSource,
    private readonly graphs: Graphs,
    most: number,
  ) {
    this.#ground = { source, graphs: graphs.defaultGraphs, isNamed: false, most };
  }

  async query(tree: QueryTree): Promise<void> {
    await this.#select(tree as QuerySelect, NONE, this.#ground);
  }

  /** What DESCRIBE tells of resources: their triples, and those of the blank nodes in them. */
  async descriptions(resources: Iterable<Term>): Promise<void> {
    const { source, graphs, most } = this.#ground;
    const seen = new Set(resources);
    for (let front = new Set(seen); front.size > 0;) {
      const [, , objects] = await source.all([front, undefined, undefined, graphs], most);
      front = new Set(
        [...objects].filter((object) => isBlankNode(object) && !seen.has(object) && seen.add(object)),
      );
    }
  }

  async everything(): Promise<void> {
    const { source, most } = this.#ground;
    const graphs = unionOf([this.graphs.defaultGraphs, this.graphs.namedGraphs]);
    await source.all([undefined, undefined, undefined, graphs], most);
  }

  async #select(query: QuerySelect, choices: Choices, ground: Ground): Promise<Choices> {
    const { where, values, variables, solutionModifiers } = query;
    const nodes = [...nodesIn([variables, solutionModifiers])];
    const assigned = new Set(
      nodes
        .flatMap((node) => [node, ...((node.groupings ?? []) as Node[])])
        .map((node) => nameOf(node.variable)),
    );
    const columns = query.subType === 'select' ? inScope([query]).filter((name) => !assigned.has(name)) : [];
    const isGrouped = solutionModifiers.group || nodes.some(({ subType }) => subType === 'aggregate');
    const patterns = [...(where ? [where] : []), ...(values && !isGrouped ? [values] : [])];
    // Which rows a LIMIT keeps depends on all the others.
    const found = await this.#group(
      patterns,
      solutionModifiers.limitOffset ? NONE : only(columns, choices),
      ground,
    );
    await this.#tests([variables, solutionModifiers], NONE, ground);
    return only(columns, found);
  }

  async #group(patterns: readonly Pattern[], outer: Choices, ground: Ground): Promise<Choices> {
    for (const pattern of patterns) {
      const demand = pattern.subType === 'filter' && demandOf(pattern.expression);
      if (demand) outer = narrowed(outer, new Map([[demand.name, demand.terms]]));
    }
    const steps = patterns.map((pattern) => this.#stepsOf(pattern));
    const results = await joined(steps.flat(), outer, ground);
    const found = [...results.values()].reduce(narrowed, NONE);
    const choices = narrowed(outer, found);
    const inside = within(ground, found);

    // What is only tested or optional is narrowed by no variable that may be unbound when it is reached.
    const bound: string[] = [];
    for (const [place, pattern] of patterns.entries()) {
      if (pattern.subType === 'optional' || pattern.subType === 'minus') {
        await this.#group(pattern.patterns, only(bound, choices), inside);
      } else if (pattern.subType === 'bind') await this.#tests(pattern, only(bound, choices), inside);
      else if (pattern.subType === 'filter') await this.#tests(pattern, only(found.keys(), choices), inside);
      for (const step of steps[place]!) bound.push(...results.get(step)!.keys());
    }
    return found;
  }

  /** The patterns of EXISTS and NOT EXISTS in any part of a query. */
  async #tests(part: unknown, choices: Choices, ground: Ground): Promise<void> {
    if (typeof part !== 'object' || part === null) return;
    const { subType, args } = part as Node;
    if (subType === 'patternOperation') await this.#group([args as Pattern], choices, ground);
    else for (const child of Object.values(part)) await this.#tests(child, choices, ground);
  }

  /** For a pattern that each solution of its group must match. */
  #stepsOf(pattern: Pattern): Step[] {
    switch (pattern.subType) {
      case 'bgp':
        return triplesOf(pattern).map((triple) => (choices, ground) => matchTriple(triple, choices, ground));
      case 'values':
        return [async () => choicesIn(pattern)];
      case 'bind': {
        const term = constantOf(pattern.expression);
        return term ? [async () => new Map([[pattern.variable.value, new Set([term])]])] : [];
      }
      case 'group':
        return [(choices, ground) => this.#group(pattern.patterns, choices, ground)];
      case 'union':
        return [(choices, ground) => this.#union(pattern.patterns, choices, ground)];
      case 'graph':
        return [(choices, ground) => this.#graph(pattern, choices, ground)];
      case 'select':
        return [(choices, ground) => this.#select(pattern, choices, ground)];
      default:
        return [];
    }
  }

  async #union(branches: readonly Pattern[], choices: Choices, ground: Ground): Promise<Choices> {
    const results: Choices[] = [];
    for (const branch of branches) results.push(await this.#group([branch], choices, ground));
    const shared = [...results[0]!.keys()].filter((name) => results.every((found) => found.has(name)));
    return new Map(shared.map((name) => [name, unionOf(results.map((found) => found.get(name)))]));
  }

  async #graph({ name, patterns }: PatternGraph, choices: Choices, outer: Ground): Promise<Choices> {
    const slot = slotOf(name);
    const graphs = common(choiceAt(slot, choices), this.graphs.namedGraphs);
    const found = new Map(await this.#group(patterns, choices, { ...outer, graphs, isNamed: true }));
    // Without a triple that it must match, the pattern has solutions in any graph that exists.
    if (!found.has(ACTIVE_GRAPH)) {
      await outer.source.all([undefined, undefined, undefined, graphs], outer.most);
    }
    const matched = found.get(ACTIVE_GRAPH) ?? graphs;
    found.delete(ACTIVE_GRAPH);
    return slot.name === undefined ? found : narrowed(found, new Map([[slot.name, matched]]));
  }
}

/** Takes every step, the narrowest first. */
async function joined(steps: readonly Step[], choices: Choices, ground: Ground): Promise<Map<Step, Choices>> {
  const results = new Map<Step, Choices>();
  for (let most = FIRST_ALLOWANCE; results.size < steps.length;) {
    const before = results.size;
    if (before === steps.length - 1) most = ground.most;
    for (const step of steps.filter((other) => !results.has(other))) {
      try {
        const found = await step(choices, { ...ground, most: Math.min(most, ground.most) });
        results.set(step, found);
        [choices, ground] = [narrowed(choices, found), within(ground, found)];
        if (most > FIRST_ALLOWANCE) break;
      } catch (error) {
        if (!(error instanceof TooWide)) throw error;
      }
    }
    if (results.size === before && most >= ground.most) throw new TooWide();
    most = results.size > before ? FIRST_ALLOWANCE : most * GROWTH;
  }
  return results;
}

async function matchTriple(triple: TriplePattern, choices: Choices, ground: Ground): Promise<Choices> {
  const { subject, predicate, object } = triple;
  const [from, to] = [choiceAt(subject, choices), choiceAt(object, choices)];
  let places: readonly Choice[];
  if ('path' in predicate) {
    const isForward = (from?.size ?? Infinity) <= (to?.size ?? Infinity);
    const reached = await new PathWalker(ground).walk(predicate.path, isForward ? from : to, isForward);
    places = isForward ? [from, undefined, reached, ground.graphs] : [reached, undefined, to, ground.graphs];
  } else {
    places = await ground.source.all([from, choiceAt(predicate, choices), to, ground.graphs], ground.most);
  }
  const names = [subject.name, 'path' in predicate ? undefined : predicate.name, object.name, ACTIVE_GRAPH];
  return new Map(names.flatMap((name, place) => (name === undefined ? [] : [[name, places[place]]])));
}

function choicesIn(pattern: PatternValues): Choices {
  const columns = inScope([pattern]).map(
    (name) => [name, pattern.values.map((row) => constantOf(row[name]))] as const,
  );
  return new Map(
    columns.flatMap(([name, terms]) => (terms.includes(undefined) ? [] : [[name, new Set(terms as Term[])]])),
  );
}

function choiceAt(slot: Slot, choices: Choices): Choice {
  return slot.name === undefined ? new Set([slot.term]) : choices.get(slot.name);
}

/** Inside GRAPH, the rest of a group matters only in the graphs where a part has matched. */
function within(ground: Ground, found: Choices): Ground {
  return ground.isNamed ? { ...ground, graphs: common(ground.graphs, found.get(ACTIVE_GRAPH)) } : ground;
}

function narrowed(choices: Choices, found: Choices): Choices {
  return new Map([
    ...choices,
    ...Array.from(found, ([name, terms]) => [name, common(choices.get(name), terms)] as const),
  ]);
}

function only(names: Iterable<string>, choices: Choices): Choices {
  return new Map([...names].filter((name) => choices.has(name)).map((name) => [name, choices.get(name)]));
}

function common(one: Choice, other: Choice): Choice {
  return one && other ? new Set([...one].filter((term) => other.has(term))) : (one ?? other);
}
