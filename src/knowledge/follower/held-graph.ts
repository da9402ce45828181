/** A source of triples as the follower holds it. It never changes, so that a snapshot can keep it. */

import type { Iri, Term, Triple } from '../../rdf/term.js';
import type { TripleTable } from '../../reason/tables/triple-table.js';
import type { GraphInfo } from '../../store/graphs.js';
import { canonicalTerm } from '../canonical-literal.js';
import type { Trust } from '../trust.js';

export type Origin =
  | { readonly kind: 'harvest' | 'provenance'; readonly info: GraphInfo }
  | { readonly kind: 'ontology'; readonly name: string };

export interface HeldTriples {
  /** A row comes twice if the source spells one value in two ways. */
  readonly rows: readonly number[];
  /** The objects that the source does not spell in the canonical way, by their place in `rows`. */
  readonly spellings: ReadonlyMap<number, Term> | undefined;
}

export interface HeldGraph extends HeldTriples {
  readonly name: Iri;
  readonly origin: Origin;
  /** For each of `rows`. */
  readonly trust: readonly Trust[];
  /** What SQL holds, if corrections make that differ. */
  readonly uncorrected: HeldTriples | undefined;
}

export function layerOf({ origin }: HeldGraph): GraphInfo['layer'] {
  return origin.kind === 'harvest' ? origin.info.layer : 'stated';
}

export function holdTriples(table: TripleTable, triples: readonly Triple[]): HeldTriples {
  let spellings: Map<number, Term> | undefined;
  const rows = triples.map((triple, place) => {
    const object = canonicalTerm(triple[2]);
    if (object === triple[2]) return table.internTriple(triple);
    (spellings ??= new Map()).set(place, triple[2]);
    return table.internTriple([triple[0], triple[1], object]);
  });
  return { rows, spellings };
}

/** One of the triples, as its source wrote it. */
export function writtenTriple(table: TripleTable, held: HeldTriples, place: number): Triple {
  const triple = table.tripleAt(held.rows[place]!);
  const spelling = held.spellings?.get(place);
  return spelling ? [triple[0], triple[1], spelling] : triple;
}

/** The graph as SQL holds it. */
export function storedTriples(table: TripleTable, graph: HeldGraph): Triple[] {
  const held = graph.uncorrected ?? graph;
  return held.rows.map((_row, place) => writtenTriple(table, held, place));
}
