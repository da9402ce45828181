/**
 * Replaces each SERVICE by a VALUES block of its answer, so that the engine runs the whole query with
 * its usual meaning. An endpoint is asked only about the values that the patterns before it can join
 * with: the bound join of FedX (Schwarte and others, 2011).
 */

import type { Pattern, PatternService, QuerySelect, TermIri } from '@traqula/rules-sparql-1-2';
import { Problem } from '../../problems/problem.js';
import type { Term } from '../../rdf/term.js';
import { datatypeOf, isBlankNode, isLiteral, languageOf } from '../../rdf/term.js';
import { PREFIXES, xsd } from '../../rdf/vocabulary.js';
import { Addresses, ANSWERED_SERVICE } from '../../sparql/syntax/addresses.js';
import type { Row } from '../answers.js';
import { group, loc, namedNode, select, valuesOf } from '../build.js';
import type { Node } from '../nodes.js';
import { nodesIn, variablesIn } from '../nodes.js';
import { alwaysBound, inScope } from '../scope.js';
import type { QueryTree } from '../syntax.js';
import { generateQuery, parseQuery } from '../syntax.js';

export interface Endpoints {
  askLocal(query: string): Promise<readonly Row[]>;
  /** The rows hold no blank nodes. */
  askRemote(endpoint: string, query: string, columns: readonly string[]): Promise<readonly Row[]>;
}

/** Public endpoints take a few hundred values in one query. */
const ROWS_PER_REQUEST = 200;
/** Past this, the endpoint is asked once for all that it has. */
const MAX_BOUND_ROWS = 5000;

/** With `isRandom` no values are sent, since the local patterns would give others the second time. */
export async function inlineServices(
  { text, base, isRandom }: { text: string; base: string | undefined; isRandom: boolean },
  endpoints: Endpoints,
): Promise<string> {
  const tree = parseQuery(text, { skipValidation: true });
  await new Inliner(tree, prologueOf(tree, base), endpoints).visit(tree, isRandom ? undefined : []);
  return generateQuery(tree);
}

/** With what other endpoints cannot know: the usual prefixes that the query uses, and its base if it needs one. */
function prologueOf(tree: QueryTree, base: string | undefined): QueryTree['context'] {
  const names = [...nodesIn(tree)].filter((node) => node.subType === 'namedNode');
  const declared = tree.context.map((definition) => definition.subType === 'prefix' && definition.key);
  const usual = Object.entries(PREFIXES)
    .filter(([key]) => !declared.includes(key) && names.some(({ prefix }) => prefix === key))
    .map(([key, address]) => ({
      type: 'contextDef',
      subType: 'prefix',
      key,
      value: namedNode(address),
      loc,
    }));
  const needsBase =
    base && names.some(({ prefix, value }) => prefix === undefined && !URL.canParse(value as string));
  const bases = needsBase ? [{ type: 'contextDef', subType: 'base', value: namedNode(base), loc }] : [];
  return [...bases, ...usual, ...tree.context] as QueryTree['context'];
}

class Inliner {
  constructor(
    private readonly tree: QueryTree,
    private readonly prologue: QueryTree['context'],
    private readonly endpoints: Endpoints,
  ) {}

  /** `joined` lists what the node's solutions are joined with. It is unset where nothing may be asked locally. */
  async visit(node: object, joined: readonly Pattern[] | undefined): Promise<void> {
    const { subType, patterns } = node as Node & { patterns?: Pattern[] };
    if (!patterns || subType === 'union') {
      for (const child of Object.values(node) as unknown[]) {
        if (typeof child === 'object' && child !== null && hasService(child)) await this.visit(child, joined);
      }
      return;
    }

    for (const [position, pattern] of patterns.entries()) {
      if (!hasService(pattern)) continue;
      const before = leftOperand(patterns, position);
      if (pattern.subType === 'service') {
        patterns[position] = await this.#answer(pattern, joined && [...joined, before]);
      } else await this.visit(pattern, joined && joinedInside(pattern, joined, before));
    }
  }

  async #answer(service: PatternService, joined: readonly Pattern[] | undefined): Promise<Pattern> {
    const endpoint = new Addresses(this.prologue).of(service.name as TermIri);
    const columns = inScope(service.patterns);
    const answers: (readonly Row[])[] = [];
    for (const restriction of await this.#restrictions(service, joined ?? [])) {
      const query = this.#textOf(select([], ...restriction, group(...service.patterns)));
      try {
        answers.push(await this.endpoints.askRemote(endpoint, query, columns));
      } catch (error) {
        if (service.silent && error instanceof Problem && error.kind === 'upstream-failed') return group();
        throw error;
      }
    }
    const patterns = [valuesOf(columns, answers.flat())];
    return { ...service, name: namedNode(ANSWERED_SERVICE), patterns };
  }

  /** What to add to the service's patterns, for each request. */
  async #restrictions(service: PatternService, joined: readonly Pattern[]): Promise<Pattern[][]> {
    const local = new Set(inScope(joined));
    const shared = [...new Set(alwaysBound(service.patterns))].filter((name) => local.has(name));
    if (shared.length === 0) return [[]];
    const limitOffset = {
      type: 'solutionModifier',
      subType: 'limitOffset',
      limit: MAX_BOUND_ROWS + 1,
      offset: undefined,
      loc,
    } as const;
    const probe: QuerySelect = {
      ...select(shared, ...joined),
      distinct: true,
      datasets: this.tree.datasets,
      solutionModifiers: { limitOffset },
    };
    const found = await this.endpoints.askLocal(this.#textOf(probe));
    const columns = shared.filter((name) => found.every((row) => canBeSent(row[name])));
    if (found.length > MAX_BOUND_ROWS || columns.length === 0) return [[]];

    // A local blank node equals nothing elsewhere.
    const sendable = found.filter((row) => !columns.some((name) => isBlankNode(row[name]!)));
    const rows = [
      ...new Map(sendable.map((row) => [columns.map((name) => row[name]).join(' '), row])).values(),
    ];
    return Array.from({ length: Math.ceil(rows.length / ROWS_PER_REQUEST) }, (_none, batch) => [
      valuesOf(columns, rows.slice(batch * ROWS_PER_REQUEST, (batch + 1) * ROWS_PER_REQUEST)),
    ]);
  }

  #textOf(query: QuerySelect): string {
    return generateQuery({ ...query, context: this.prologue });
  }
}

function hasService(tree: object): boolean {
  return [...nodesIn(tree)].some((node) => node.subType === 'service');
}

/** The patterns before a position, with the group's filters that they alone decide. */
function leftOperand(patterns: readonly Pattern[], position: number): Pattern {
  const before = patterns.slice(0, position).filter((pattern) => pattern.subType !== 'filter');
  const bound = new Set(alwaysBound(before));
  const filters = patterns.filter(
    (pattern) =>
      pattern.subType === 'filter' &&
      !hasService(pattern) &&
      variablesIn(pattern).every((name) => bound.has(name)),
  );
  return group(...before, ...filters);
}

function joinedInside(pattern: Pattern, joined: readonly Pattern[], before: Pattern): Pattern[] | undefined {
  if (pattern.subType === 'group' || pattern.subType === 'union') return [...joined, before];
  // Leaving out a row of these changes what they give, unless their own left side rules it out.
  if (pattern.subType === 'optional' || pattern.subType === 'minus') return [before];
  return pattern.subType === 'select' ? [] : undefined;
}

/** The engine respells numbers and dates, so the endpoint might not know them again. */
function canBeSent(term: Term | undefined): boolean {
  if (term === undefined) return false;
  return !isLiteral(term) || languageOf(term) !== undefined || datatypeOf(term) === xsd('string');
}
