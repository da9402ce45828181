/** What a page may speak of. Names under `urn:ontoloom:` are ours, and most are closed to it. */

import type { Diagnostic } from '../problems/diagnostic.js';
import { quote } from '../rdf/repair.js';
import { siteNamespace } from '../rdf/site-terms.js';
import type { Term, Triple } from '../rdf/term.js';
import { valueOf } from '../rdf/term.js';
import { ol, PREFIXES } from '../rdf/vocabulary.js';

const OUR_NAMES = '<urn:ontoloom:';
const PROVENANCE_TERMS = new Set<Term>([ol('extractor'), ol('layer')]);

/** A name that the page itself spells out may be from `ka`, but from none of our other namespaces. */
export function isClosedToPages(term: Term): boolean {
  return term.startsWith(OUR_NAMES) && !term.startsWith(PREFIXES.ka, 1);
}

/** An extractor may also use our vocabulary and its site's terms, but not graphs, layers or provenance. */
export function closedToExtractorsOf(url: string): (term: Term) => boolean {
  const ownSite = siteNamespace(url);
  return (term) =>
    isClosedToPages(term) &&
    !term.startsWith(ownSite, 1) &&
    (!term.startsWith(PREFIXES.ol, 1) || PROVENANCE_TERMS.has(term));
}

export function withoutClosedTerms(
  triples: readonly Triple[],
  isClosed: (term: Term) => boolean,
): { triples: Triple[]; diagnostics: Diagnostic[] } {
  const refused = new Set<Term>();
  const kept = triples.filter((triple) => {
    const closed = triple.find(isClosed);
    if (closed) refused.add(closed);
    return !closed;
  });
  return { triples: kept, diagnostics: [...refused].map(refusalOf) };
}

export function refusalOf(term: Term): Diagnostic {
  return {
    severity: 'warning',
    code: 'reserved-term',
    message: `Facts with ${quote(valueOf(term))} were left out: a page may not speak of the knowledge base's graphs, provenance or minted terms.`,
  };
}
