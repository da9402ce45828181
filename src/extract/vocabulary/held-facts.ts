import { getOrInsert } from '../../collections/get-or-insert.js';
import type { Term, Triple } from '../../rdf/term.js';
import { rdf, rdfs } from '../../rdf/vocabulary.js';

/** A fact of a site pass, and the address of the page that shows it. */
export type HeldFact = readonly [url: string, triple: Triple];

const TO_CLASS = new Set<Term>([rdf('type'), rdfs('subClassOf')]);

/** Each page's facts, with the declarations of the terms that they describe or use. */
export function factsByPage(
  held: Iterable<HeldFact>,
  declarations: readonly Triple[],
): Map<string, { triples: Triple[] }> {
  const declared = new Map<Term, Triple[]>();
  for (const triple of declarations) getOrInsert(declared, triple[0], () => []).push(triple);
  const byPage = new Map<string, { triples: Triple[] }>();
  for (const [url, triple] of held) getOrInsert(byPage, url, () => ({ triples: [] })).triples.push(triple);

  for (const { triples } of byPage.values()) {
    const seen = new Set<Term>();
    // The list grows while it is walked, since a class's declaration names its parent.
    for (const [subject, predicate, object] of triples) {
      for (const term of TO_CLASS.has(predicate) ? [subject, object] : [subject, predicate]) {
        if (!seen.has(term)) triples.push(...(declared.get(term) ?? []));
        seen.add(term);
      }
    }
  }
  return byPage;
}
