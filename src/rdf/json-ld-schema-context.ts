/**
 * schema.org's JSON-LD context, derived from its vocabulary so that no request is needed. `@vocab` covers
 * most terms; only the properties whose text is a link or a date have a definition.
 */

import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { getOrInsert } from '../collections/get-or-insert.js';
import { PREFIXES } from './vocabulary.js';

export type SchemaValueKind = 'link' | 'date' | 'time';

const RANGE =
  /^<http:\/\/schema\.org\/(\w+)> <http:\/\/schema\.org\/rangeIncludes> <http:\/\/schema\.org\/(\w+)>/gm;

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

const TIME_RANGE = /^(?:Time|Duration)$/;

let rangesByProperty: ReadonlyMap<string, readonly string[]> | undefined;

function schemaRanges(): ReadonlyMap<string, readonly string[]> {
  if (rangesByProperty) return rangesByProperty;
  const vocabulary = createRequire(import.meta.url).resolve('@vocabulary/schema/schema.nq');
  const ranges = new Map(RETIRED_LINKS.map((name) => [name, ['URL']]));
  for (const [, name, range] of readFileSync(vocabulary, 'latin1').matchAll(RANGE)) {
    getOrInsert(ranges, name!, () => []).push(range!);
  }
  return (rangesByProperty = ranges);
}

/** By a property's local name: whether it expects a URL, or a date, time or duration. Not if it also takes free text. */
export function schemaValueKindOf(name: string): SchemaValueKind | undefined {
  const ranges = schemaRanges().get(name);
  if (!ranges || ranges.includes('Text')) return undefined;
  if (ranges.includes('URL')) return 'link';
  if (ranges.includes('Date') || ranges.includes('DateTime')) return 'date';
  return ranges.some((range) => TIME_RANGE.test(range)) ? 'time' : undefined;
}

export function schemaContext(): object {
  const definitions = [...schemaRanges()].flatMap(([name, ranges]) => {
    const kind = schemaValueKindOf(name);
    const isCoerced = kind === 'link' || (kind === 'date' && ranges.includes('Date'));
    return isCoerced ? [[name, { '@id': `schema:${name}`, '@type': kind === 'link' ? '@id' : 'Date' }]] : [];
  });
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
