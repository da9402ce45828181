/** A source of triples as the follower holds it. It never changes, so that a snapshot can keep it. */
import type { Iri, Term, Triple } from '../rdf/term.js';
import type { TripleTable } from '../reason/triple-table.js';
import type { GraphInfo } from '../store/graphs.js';
import type { Trust } from './trust.js';

export type Origin =
  | { readonly kind: 'harvest' | 'provenance'; readonly info: GraphInfo }
  | { readonly kind: 'ontology'; readonly name: string };

export interface HeldGraph {
  readonly name: Iri;
  readonly origin: Origin;
  /** A row comes twice if the source spells one value in two ways. */
  readonly rows: readonly number[];
  /** For each of `rows`. */
  readonly trust: readonly Trust[];
  /** The objects that the source does not spell in the canonical way, by their place in `rows`. */
  readonly spellings: ReadonlyMap<number, Term> | undefined;
}

export function layerOf({ origin }: HeldGraph): GraphInfo['layer'] {
  return origin.kind === 'harvest' ? origin.info.layer : 'stated';
}

/** One of the graph's triples, as its source wrote it. */
export function writtenTriple(table: TripleTable, graph: HeldGraph, place: number): Triple {
  const triple = table.tripleAt(graph.rows[place]!);
  const spelling = graph.spellings?.get(place);
  return spelling ? [triple[0], triple[1], spelling] : triple;
}
