/** The RDF syntaxes that are read and written. */
export const RDF_MEDIA_TYPES = {
  nquads: 'application/n-quads',
  trig: 'application/trig',
  turtle: 'text/turtle',
  ntriples: 'application/n-triples',
  rdfxml: 'application/rdf+xml',
  jsonld: 'application/ld+json',
} as const;

export type RdfFormat = keyof typeof RDF_MEDIA_TYPES;
export type RdfMediaType = (typeof RDF_MEDIA_TYPES)[RdfFormat];

export const RDF_MEDIA_TYPES_BY_EXTENSION: Readonly<Record<string, RdfMediaType>> = {
  '.nq': RDF_MEDIA_TYPES.nquads,
  '.trig': RDF_MEDIA_TYPES.trig,
  '.ttl': RDF_MEDIA_TYPES.turtle,
  '.nt': RDF_MEDIA_TYPES.ntriples,
  '.rdf': RDF_MEDIA_TYPES.rdfxml,
  '.owl': RDF_MEDIA_TYPES.rdfxml,
  '.jsonld': RDF_MEDIA_TYPES.jsonld,
};

export function isRdfMediaType(mediaType: string): mediaType is RdfMediaType {
  return Object.values<string>(RDF_MEDIA_TYPES).includes(mediaType);
}

/** For RDF that comes without a media type. XML's first tag has a space in it, which no IRI has. */
export function guessMediaType(text: string): RdfMediaType {
  if (/^\s*<(?:[?!]|[\w:.-]+\s)/.test(text)) return RDF_MEDIA_TYPES.rdfxml;
  return /^\s*(?:\[\s*)?\{/.test(text) ? RDF_MEDIA_TYPES.jsonld : RDF_MEDIA_TYPES.turtle;
}
