import { getOrInsert } from '../collections/get-or-insert.js';
import type { Term, Triple } from './term.js';

/** The triples of each subject. */
export type Descriptions = ReadonlyMap<Term, readonly Triple[]>;

export function groupBySubject(triples: readonly Triple[]): Descriptions {
  const bySubject = new Map<Term, Triple[]>();
  for (const triple of triples) getOrInsert(bySubject, triple[0], () => []).push(triple);
  return bySubject;
}
