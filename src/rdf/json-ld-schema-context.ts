/**
 * schema.org's JSON-LD context, derived from its vocabulary so that no request is needed. `@vocab` covers
 * most terms; only the properties whose text is a link or a date have a definition.
 */

import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { PREFIXES } from './vocabulary.js';

export type SchemaValueKind = 'link' | 'date';

const RANGE =
  /^<http:\/\/schema\.org\/(\w+)> <http:\/\/schema\.org\/rangeIncludes> <http:\/\/schema\.org\/(URL|Date|Text)>/gm;

const { ol: _ol, ka: _ka, ...PUBLIC_PREFIXES } = PREFIXES;

/** The other prefixes of the published context that pages use. */
const FURTHER_PREFIXES = {
  bibo: 'http://purl.org/ontology/bibo/',
  csvw: 'http://www.w3.org/ns/csvw#',
  dc: 'http://purl.org/dc/elements/1.1/',
  dcam: 'http://purl.org/dc/dcam/',
  dcmitype: 'http://purl.org/dc/dcmitype/',
  dct: PREFIXES.dcterms,
  dctype: 'http://purl.org/dc/dcmitype/',
  doap: 'http://usefulinc.com/ns/doap#',
  eli: 'http://data.europa.eu/eli/ontology#',
  gs1: 'https://ref.gs1.org/voc/',
  hydra: 'http://www.w3.org/ns/hydra/core#',
  mo: 'http://purl.org/ontology/mo/',
  odrl: 'http://www.w3.org/ns/odrl/2/',
  org: 'http://www.w3.org/ns/org#',
  prof: 'http://www.w3.org/ns/dx/prof/',
  qb: 'http://purl.org/linked-data/cube#',
  snomed: 'http://purl.bioontology.org/ontology/SNOMEDCT/',
  sosa: 'http://www.w3.org/ns/sosa/',
  ssn: 'http://www.w3.org/ns/ssn/',
  time: 'http://www.w3.org/2006/time#',
  vann: 'http://purl.org/vocab/vann/',
  vcard: 'http://www.w3.org/2006/vcard/ns#',
};

/** Retired from the vocabulary, but still links in the published context. */
const RETIRED_LINKS = ['productReturnLink', 'shippingSettingsLink'];

let valueKinds: ReadonlyMap<string, SchemaValueKind> | undefined;

/** By local name: the properties that expect a URL or a date, and do not also take free text. */
export function schemaValueKinds(): ReadonlyMap<string, SchemaValueKind> {
  if (valueKinds) return valueKinds;
  const vocabulary = createRequire(import.meta.url).resolve('@vocabulary/schema/schema.nq');
  const ranges = [...readFileSync(vocabulary, 'latin1').matchAll(RANGE)];
  const takesText = new Set(ranges.filter((range) => range[2] === 'Text').map((range) => range[1]));
  const typed = ranges.filter((range) => !takesText.has(range[1]));
  valueKinds = new Map([
    ...typed.map(([, name, range]) => [name!, range === 'URL' ? 'link' : 'date'] as const),
    ...RETIRED_LINKS.map((name) => [name, 'link'] as const),
  ]);
  return valueKinds;
}

export function schemaContext(): object {
  const definitions = [...schemaValueKinds()].map(([name, kind]) => [
    name,
    { '@id': `schema:${name}`, '@type': kind === 'link' ? '@id' : 'Date' },
  ]);
  return {
    '@context': {
      ...PUBLIC_PREFIXES,
      ...FURTHER_PREFIXES,
      '@vocab': PREFIXES.schema,
      id: '@id',
      type: '@type',
      HTML: { '@id': 'rdf:HTML' },
      ...Object.fromEntries(definitions),
    },
  };
}
