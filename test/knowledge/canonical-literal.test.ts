import fc from 'fast-check';
import { Store } from 'oxigraph';
import { expect, test } from 'vitest';
import { canonicalTerm } from '../../src/knowledge/canonical-literal.js';
import { literal } from '../../src/rdf/term.js';
import { xsd } from '../../src/rdf/vocabulary.js';

const DATE = String.raw`[012]0[02][14]-(0[0-3]|1[23])-(0[01]|2[89]|3[01])`;
const TIME = String.raw`(00|23|24):(00|59):(00|59|60)(\.[015]{1,20})?`;
const ZONE = String.raw`(Z|[+-](00|01|14|15):(00|30))?`;
const NUMBER = String.raw`[+-]?[019]{0,22}(\.[015]{0,22})?([eE]-?[0-9]{1,2})?`;

const typed = (types: string, form: string) =>
  fc
    .tuple(fc.stringMatching(new RegExp(`^${form}$`)), fc.constantFrom(...types.split(' ')))
    .map(([text, type]) => literal(text, xsd(type)));

const anyLiteral = fc.oneof(
  typed('integer int byte nonNegativeInteger decimal double float boolean', NUMBER),
  typed('integer decimal boolean', String.raw`(true|false|[+-]?[01]{1,2}(\.[05]{1,2})?)`),
  typed('date', DATE + ZONE),
  typed('dateTime', String.raw`202[34]-(02|04|12)-(01|2[89]|3[01])T(00|23):00:(00|50)(\.[05]{1,10})?${ZONE}`),
  typed('dateTime dateTimeStamp', `${DATE}T${TIME}${ZONE}`),
  typed('time', TIME + ZONE),
  typed('duration dayTimeDuration yearMonthDuration', String.raw`-?P([0-9]{1,2}M)?([0-9]D)?(T[0-9]{1,3}M)?`),
  typed('anyURI token gYear integer', String.raw`[ a-c0-9"\\\né]{0,5}`),
);

function stored(term: string) {
  const store = new Store();
  store.load(`<urn:s> <urn:p> ${term} .`, { format: 'nq' });
  const { value, datatype } = store.match()[0].object as { value: string; datatype: { value: string } };
  return literal(value, `<${datatype.value}>`);
}

test('a literal is counted in the form that Oxigraph gives back, which Oxigraph then leaves alone', () => {
  fc.assert(
    fc.property(anyLiteral, (term) => {
      expect(canonicalTerm(term)).toBe(stored(term));
      expect(stored(canonicalTerm(term))).toBe(canonicalTerm(term));
    }),
    { seed: 9, numRuns: 2000 },
  );
});

test('a time that Oxigraph would print wrongly stays as written', () => {
  const term = literal('-0024-12-31T23:00:59.1', xsd('dateTime'));
  expect(canonicalTerm(term)).toBe(term);
});
