import { getOrInsert } from '../collections/get-or-insert.js';
import type { Term, Triple } from './term.js';
import { blankNode, isBlankNode } from './term.js';

/** Numbers a document's blank nodes in the order in which they come, so that two documents share none. */
export function relabelBlankNodes(triples: readonly Triple[], stem: string): Triple[] {
  const labels = new Map<Term, Term>();
  const relabel = (term: Term): Term =>
    isBlankNode(term) ? getOrInsert(labels, term, () => blankNode(`${stem}n${labels.size}`)) : term;
  return triples.map((triple) =>
    triple.some(isBlankNode) ? (triple.map(relabel) as unknown as Triple) : triple,
  );
}
