import { Problem } from '../problems/problem.js';
import { repairIri } from '../rdf/repair-iri.js';

/** A page's name in the graph: its address without a fragment, percent-encoded where an IRI requires it. */
export function pageIriOf(url: string): string {
  const address = URL.canParse(url) ? repairIri(url.replace(/#.*/s, '')) : undefined;
  if (address === undefined) throw new Problem('invalid', `"${url}" is no absolute URL.`);
  return address;
}
