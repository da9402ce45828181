/** What literals denote, after the OWL 2 datatype map: when two are equal, and which datatypes hold them. */

import type { Iri, Literal, Term } from '../../rdf/term.js';
import { datatypeOf, isLiteral, languageOf, valueOf } from '../../rdf/term.js';
import { rdf, rdfs, xsd } from '../../rdf/vocabulary.js';

/** Values of different spaces are never equal. Within a space, equal values have equal text. */
interface Value {
  readonly space: string;
  readonly text: string;
}

interface Datatype {
  /** Nothing for an ill-formed text. */
  read(text: string): Value | undefined;
  holds(value: Value): boolean;
}

/** The values of one space that pass a test, read by `canonical`. */
function datatype(
  space: string,
  form: RegExp,
  canonical: (text: string) => string | undefined = (text) => text,
  includes: (text: string) => boolean = () => true,
): Datatype {
  return {
    read(written) {
      const text = form.test(written) ? canonical(written) : undefined;
      return text !== undefined && includes(text) ? { space, text } : undefined;
    },
    holds: (value) => value.space === space && includes(value.text),
  };
}

const ANY = /^/;
const DECIMAL = String.raw`[+-]?(?:\d+(?:\.\d*)?|\.\d+)`;
const FLOATING = new RegExp(`^(?:${DECIMAL}(?:[eE][+-]?\\d+)?|[+-]?INF|NaN)$`);
const DAY = String.raw`-?\d{4,}-(?:0[1-9]|1[0-2])-(?:0[1-9]|[12]\d|3[01])`;
const ZONE = String.raw`(?:Z|[+-]\d\d:\d\d)`;
const HAS_ZONE = new RegExp(`${ZONE}$`);
const DATE_TIME = new RegExp(String.raw`^${DAY}T\d\d:\d\d:\d\d(?:\.\d+)?${ZONE}?$`);
const LANGUAGE = String.raw`[a-zA-Z]{1,8}(?:-[a-zA-Z\d]{1,8})*`;
const NAME_REST = String.raw`\p{L}\p{N}\p{M}_.\u00B7\-`;

function canonicalDecimal(text: string): string {
  const [whole = '', fraction = ''] = text.replace(/^[+-]/, '').split('.');
  const decimals = fraction.slice(0, fraction.search(/(?<!0)0*$/));
  const number = (whole.replace(/^0+/, '') || '0') + (decimals && `.${decimals}`);
  return text.startsWith('-') && number !== '0' ? `-${number}` : number;
}

function integers(least?: bigint, most?: bigint): Datatype {
  const isWithin = (value: bigint): boolean => value >= (least ?? value) && value <= (most ?? value);
  return datatype(
    'decimal',
    /^[+-]?\d+$/,
    canonicalDecimal,
    (text) => !text.includes('.') && isWithin(BigInt(text)),
  );
}

const signed = (bits: bigint): Datatype => integers(-(2n ** (bits - 1n)), 2n ** (bits - 1n) - 1n);
const unsigned = (bits: bigint): Datatype => integers(0n, 2n ** bits - 1n);

function floating(space: string, round: (value: number) => number): Datatype {
  return datatype(space, FLOATING, (text) => {
    const value = round(Number(text.replace('INF', 'Infinity')));
    return Object.is(value, -0) ? '-0' : String(value);
  });
}

function strings(form: RegExp): Datatype {
  return datatype('text', ANY, undefined, (text) => form.test(text));
}

/** Drops the zeros that end a fraction, and writes the zone `+00:00` as `Z`. Other zones differ in OWL 2. */
export function withoutIdleZeros(text: string): string {
  return text.replace(/(?:\.0+|(\.\d*[1-9])0+)(?!\d)/, '$1').replace(/[+-]00:00$/, 'Z');
}

const PLAIN_LITERAL: Datatype = {
  read(written) {
    const [, text, tag] = new RegExp(`^(.*)@(${LANGUAGE})?$`, 's').exec(written) ?? [];
    if (text === undefined) return undefined;
    return tag ? { space: 'tagged', text: `${text}@${tag.toLowerCase()}` } : { space: 'text', text };
  },
  holds: ({ space }) => space === 'text' || space === 'tagged',
};

const XSD_DATATYPES: Record<string, Datatype> = {
  decimal: datatype('decimal', new RegExp(`^${DECIMAL}$`), canonicalDecimal),
  integer: integers(),
  nonNegativeInteger: integers(0n),
  positiveInteger: integers(1n),
  nonPositiveInteger: integers(undefined, 0n),
  negativeInteger: integers(undefined, -1n),
  long: signed(64n),
  int: signed(32n),
  short: signed(16n),
  byte: signed(8n),
  unsignedLong: unsigned(64n),
  unsignedInt: unsigned(32n),
  unsignedShort: unsigned(16n),
  unsignedByte: unsigned(8n),
  float: floating('float', Math.fround),
  double: floating('double', Number),
  string: strings(ANY),
  normalizedString: strings(/^[^\t\n\r]*$/),
  token: strings(/^(?:[^\t\n\r ]+(?: [^\t\n\r ]+)*)?$/),
  language: strings(new RegExp(`^${LANGUAGE}$`)),
  Name: strings(new RegExp(String.raw`^[\p{L}_:][${NAME_REST}:]*$`, 'u')),
  NCName: strings(new RegExp(String.raw`^[\p{L}_][${NAME_REST}]*$`, 'u')),
  NMTOKEN: strings(new RegExp(`^[${NAME_REST}:]+$`, 'u')),
  boolean: datatype('boolean', /^(?:true|false|1|0)$/, (text) => String(text === 'true' || text === '1')),
  hexBinary: datatype('hexBinary', /^(?:[\da-f]{2})*$/i, (text) => text.toLowerCase()),
  base64Binary: datatype('base64Binary', /^[A-Za-z\d+/ ]*(?:= ?){0,2}$/, (text) => text.replaceAll(' ', '')),
  anyURI: datatype('anyURI', ANY),
  dateTime: datatype('dateTime', DATE_TIME, withoutIdleZeros),
  dateTimeStamp: datatype('dateTime', DATE_TIME, withoutIdleZeros, (text) => HAS_ZONE.test(text)),
  date: datatype('date', new RegExp(`^${DAY}${ZONE}?$`), withoutIdleZeros),
};

const DATATYPES = new Map<Term, Datatype>([
  ...Object.entries(XSD_DATATYPES).map(([name, definition]) => [xsd(name), definition] as const),
  [rdf('PlainLiteral'), PLAIN_LITERAL],
  [rdf('langString'), { read: () => undefined, holds: ({ space }) => space === 'tagged' }],
  [rdf('XMLLiteral'), datatype('xml', ANY)],
  [rdfs('Literal'), { read: () => undefined, holds: () => true }],
]);

export const KNOWN_DATATYPES = [...DATATYPES.keys()] as readonly Iri[];

function read(term: Literal): Value | undefined {
  const language = languageOf(term);
  if (language) return { space: 'tagged', text: `${valueOf(term)}@${language}` };
  return DATATYPES.get(datatypeOf(term))?.read(valueOf(term));
}

export function isDatatype(term: Term): boolean {
  return DATATYPES.has(term);
}

/** The same text for two terms that denote one value, such as `"1.0"^^xsd:decimal` and `"01"^^xsd:byte`. */
export function valueKey(term: Term): string {
  const value = isLiteral(term) ? read(term) : undefined;
  return value ? `${value.space} ${value.text}` : term;
}

/** Whether we know what a term denotes, and so that it differs from every term with another key. */
export function hasKnownValue(term: Term): boolean {
  return isLiteral(term) && read(term) !== undefined;
}

export function isValueOf(term: Term, type: Term): boolean {
  if (!isLiteral(term)) return false;
  const value = read(term);
  if (value) return DATATYPES.get(type)?.holds(value) ?? false;
  return !isDatatype(datatypeOf(term)) && (type === datatypeOf(term) || type === rdfs('Literal'));
}

/** Not the opposite of `isValueOf`: of a literal whose datatype we do not know, neither can be said. */
export function isOutside(term: Term, type: Term): boolean {
  return isLiteral(term) && isDatatype(type) && isDatatype(datatypeOf(term)) && !isValueOf(term, type);
}

export function numberOf(term: Term): number | undefined {
  const value = isLiteral(term) ? read(term) : undefined;
  return value && ['decimal', 'float', 'double'].includes(value.space) ? Number(value.text) : undefined;
}
