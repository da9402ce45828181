import type { Term, Triple } from './term.js';
import { blankNode, isBlankNode } from './term.js';

/** Numbers a document's blank nodes in the order in which they come, so that two documents share none. */
export function relabelBlankNodes(triples: readonly Triple[], stem: string): Triple[] {
  const labels = new Map<Term, Term>();
  const relabel = (term: Term): Term => {
    if (!isBlankNode(term)) return term;
    if (!labels.has(term)) labels.set(term, blankNode(`${stem}n${labels.size}`));
    return labels.get(term)!;
  };
  return triples.map((triple) =>
    triple.some(isBlankNode) ? (triple.map(relabel) as unknown as Triple) : triple,
  );
}
