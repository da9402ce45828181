import type { Iri } from './term.js';

/** The prefixes that queries, annotations and wrappers may use without declaring them. */
export const PREFIXES = {
  rdf: 'http://www.w3.org/1999/02/22-rdf-syntax-ns#',
  rdfs: 'http://www.w3.org/2000/01/rdf-schema#',
  owl: 'http://www.w3.org/2002/07/owl#',
  xsd: 'http://www.w3.org/2001/XMLSchema#',
  schema: 'https://schema.org/',
  prov: 'http://www.w3.org/ns/prov#',
  skos: 'http://www.w3.org/2004/02/skos/core#',
  dcterms: 'http://purl.org/dc/terms/',
  dcat: 'http://www.w3.org/ns/dcat#',
  foaf: 'http://xmlns.com/foaf/0.1/',
  og: 'http://ogp.me/ns#',
  sh: 'http://www.w3.org/ns/shacl#',
  void: 'http://rdfs.org/ns/void#',
  ol: 'urn:ontoloom:vocab:',
  ka: 'urn:ontoloom:ka:',
} as const;

/** Makes the terms of one vocabulary: `schema('Person')`. */
export function namespace(base: string): (localName: string) => Iri {
  return (localName) => `<${base}${localName}>`;
}

export const rdf = namespace(PREFIXES.rdf);
export const rdfs = namespace(PREFIXES.rdfs);
export const owl = namespace(PREFIXES.owl);
export const xsd = namespace(PREFIXES.xsd);
export const schema = namespace(PREFIXES.schema);
export const prov = namespace(PREFIXES.prov);
export const skos = namespace(PREFIXES.skos);
export const dcterms = namespace(PREFIXES.dcterms);
export const ol = namespace(PREFIXES.ol);
export const ka = namespace(PREFIXES.ka);

/** `schema:Person` as an IRI, or nothing when the prefix is unknown. */
export function expandPrefixedName(
  name: string,
  prefixes: Readonly<Record<string, string>> = PREFIXES,
): Iri | undefined {
  const colon = name.indexOf(':');
  const prefix = name.slice(0, colon);
  return colon >= 0 && Object.hasOwn(prefixes, prefix)
    ? `<${prefixes[prefix]}${name.slice(colon + 1)}>`
    : undefined;
}

const SCHEMA_ORG_SPELLING = /^https?:\/\/(?:www\.)?schema\.org(?:\/|(?=[A-Za-z]+$)|$)/i;

/** Rewrites the other spellings of schema.org (http, `www.`, no final slash) to the stored one. */
export function respellSchemaOrg(address: string): string {
  return address.replace(SCHEMA_ORG_SPELLING, PREFIXES.schema);
}
