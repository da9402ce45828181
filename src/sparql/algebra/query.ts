/** A whole query in the algebra: its solutions, what its form makes of them, and its dataset. */

import type { Snapshot } from '../../graph/snapshot.js';
import { Problem } from '../../problems/problem.js';
import { repairIri } from '../../rdf/repair-iri.js';
import type { Term } from '../../rdf/term.js';
import { iri } from '../../rdf/term.js';
import type { QueryTerms } from '../query-terms.js';
import { Addresses } from '../syntax/addresses.js';
import type { QueryTree } from '../syntax/parse.js';
import type { Select, Slot, TriplePattern } from './algebra.js';
import { isVariable } from './algebra.js';
import { AliasResolver } from './aliases.js';
import { flatTriples, Leaves } from './leaves.js';
import { translateModifiers } from './modifiers.js';
import type { Searched, TextSearch } from './text-search.js';
import { TextSearches } from './text-search.js';
import { Translator } from './translate.js';

export type QueryForm = QueryTree['subType'];

/** Graphs by their addresses, without angle brackets. */
export interface Dataset {
  readonly defaultGraphs: readonly string[];
  readonly namedGraphs: readonly string[];
}

/** How the graph spells what it holds, so that a query's constants can be spelt alike. */
export interface Spelling {
  /** The one term that stands for a literal's value. */
  readonly canonical: (term: Term) => Term;
  /** Whether the predicate's objects stay as they were written, even if they are aliases. */
  readonly keepsValue: (predicate: Term) => boolean;
}

export interface Query {
  readonly form: QueryForm;
  readonly solutions: Select;
  /** Of CONSTRUCT. */
  readonly template: readonly TriplePattern[];
  /** Of DESCRIBE. */
  readonly resources: readonly Slot[];
  /** The graphs that FROM merges, if there is a dataset. */
  readonly defaultGraphs: readonly number[] | undefined;
  readonly base: string | undefined;
  readonly services: readonly string[];
  readonly searches: readonly TextSearch[];
  readonly isRandom: boolean;
}

/** What comes with a query's text. */
export interface Circumstances {
  /** Takes the place of the text's FROM and FROM NAMED. */
  readonly dataset?: Dataset | undefined;
  /** What relative IRIs resolve against, unless the query has a BASE. */
  readonly base?: string | undefined;
  /** The hits of its text searches. */
  readonly searched?: readonly Searched[];
}

export function translateQuery(
  tree: QueryTree,
  given: Circumstances,
  snapshot: Snapshot,
  terms: QueryTerms,
  spelling: Spelling,
): Query {
  const addresses = new Addresses(tree.context, given.base);
  if (given.dataset) checkDataset(given.dataset);
  const dataset = given.dataset ?? datasetOf(tree, addresses);
  const idsOf = (graphs: readonly string[]): number[] => [
    ...new Set(graphs.map((name) => terms.intern(iri(name)))),
  ];
  const leaves = new Leaves(addresses, terms, spelling.canonical);
  const searches = new TextSearches(leaves, given.searched);
  const translator = new Translator(leaves, dataset && idsOf(dataset.namedGraphs), searches);
  let solutions = translateModifiers(tree, undefined, translator);

  let template: TriplePattern[] = [];
  let resources: readonly Slot[] = [];
  if (tree.subType === 'construct') {
    template = flatTriples(tree.template.triples).map(
      (flat) => leaves.patternOf(flat, undefined) as TriplePattern,
    );
  } else if (tree.subType === 'describe') {
    resources = tree.variables.flatMap((node): readonly Slot[] =>
      node.type === 'wildcard' ? solutions.variables : [leaves.slotOf(node)],
    );
  }
  if (tree.subType !== 'select') {
    const slots = [
      ...resources,
      ...template.flatMap(({ subject, predicate, object }) => [subject, predicate, object]),
    ];
    solutions = { ...solutions, variables: slots.filter(isVariable).filter((name) => !name.startsWith('#')) };
  }

  if (
    snapshot.indexes.aliases.length > 0 &&
    [...leaves.iris].some((id) => snapshot.representativeOf(id) !== id)
  ) {
    const resolver = new AliasResolver(snapshot, spelling.keepsValue, searches.pageVariables);
    solutions = resolver.resolve(solutions);
    template = template.map((pattern) => resolver.triple(pattern));
    resources = resources.map((slot) => resolver.slot(slot));
  }
  const { services, isRandom } = translator;
  const defaultGraphs = dataset && idsOf(dataset.defaultGraphs);
  return {
    form: tree.subType,
    solutions,
    template,
    resources,
    defaultGraphs,
    base: addresses.base,
    services,
    searches: searches.wanted,
    isRandom,
  };
}

function checkDataset({ defaultGraphs, namedGraphs }: Dataset): void {
  const bad = [...defaultGraphs, ...namedGraphs].find((name) => repairIri(name) !== name);
  if (bad === undefined) return;
  throw new Problem(
    'invalid',
    `A graph is named by a whole IRI, which ${JSON.stringify(bad.slice(0, 200))} is not.`,
  );
}

function datasetOf({ datasets: { clauses } }: QueryTree, addresses: Addresses): Dataset | undefined {
  const graphsOf = (type: string): string[] =>
    clauses.filter(({ clauseType }) => clauseType === type).map(({ value }) => addresses.of(value));
  return clauses.length === 0
    ? undefined
    : { defaultGraphs: graphsOf('default'), namedGraphs: graphsOf('named') };
}
