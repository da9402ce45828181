import { RDF_MEDIA_TYPES } from '../rdf/formats.js';

/** The media type under which to send pasted or uploaded RDF, which comes without one. */
export function syntaxOf(text: string): string {
  if (/^\s*<(?:\?xml|!|rdf:RDF)/.test(text)) return RDF_MEDIA_TYPES.rdfxml;
  return /^\s*\[?\s*\{/.test(text) ? RDF_MEDIA_TYPES.jsonld : RDF_MEDIA_TYPES.turtle;
}
