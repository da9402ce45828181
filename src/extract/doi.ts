import type { Iri } from '../rdf/term.js';
import { iri } from '../rdf/term.js';

export const DOI = /\b10\.\d{4,9}\/[^\s"<>]+[^\s"<>.,;)\]]/;

/** The DOI in a text, or else the one that a link to doi.org has. */
export function doiIn(text: string, href?: string): string | undefined {
  return (
    DOI.exec(text)?.[0] ??
    (href?.includes('doi.org/') ? DOI.exec(href.replace(/%2F/gi, '/'))?.[0] : undefined)
  );
}

export function doiIriOf(doi: string): Iri {
  return iri(`https://doi.org/${doi}`);
}
