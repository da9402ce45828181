/** The variables of a template that stand for parameters, and the term that a value becomes in each. */

import { z } from 'zod';
import type { TemplateParameter } from '../../api/templates.js';
import { messageOf, Problem } from '../../problems/problem.js';
import { requireIri } from '../../rdf/read-iri.js';
import type { Iri, Literal } from '../../rdf/term.js';
import { iri, languageText, literal, localNameOf, valueOf } from '../../rdf/term.js';
import { expandPrefixedName, PREFIXES, xsd } from '../../rdf/vocabulary.js';

export type Prefixes = Readonly<Record<string, string>>;

export interface Slot extends Pick<
  TemplateParameter,
  'name' | 'type' | 'required' | 'datatype' | 'language' | 'multiple'
> {
  /** Without its question mark: `_since_xsd_date` for the parameter `since`. */
  readonly variable: string;
}

const PARAMETER = /^(__?)([\p{L}\p{N}].*)$/u;

/** The datatypes of XSD that need no prefix in a suffix, as in grlc. */
const XSD_NAMES = new Set(
  `decimal float double positiveInteger negativeInteger nonPositiveInteger nonNegativeInteger long int short byte
  unsignedLong unsignedInt unsignedShort unsignedByte dateTime date time gYearMonth gYear gMonthDay gDay gMonth
  duration normalizedString token language NMTOKEN NCName QName boolean hexBinary base64Binary anyURI`.split(
    /\s+/,
  ),
);

const LANGUAGE_NAMES = new Intl.DisplayNames('en', { type: 'language', fallback: 'none' });
/** These are codes of languages too, but in `?_price_min` nobody means Minangkabau. */
const EVERYDAY_WORDS = new Set(['min', 'new', 'man', 'car', 'bin', 'sum', 'day', 'end', 'key', 'url', 'tag']);

const NUMBER = /^[+-]?(?:\d+(?:\.\d*)?|\.\d+)(?:[eE][+-]?\d+)?$/;
const DECIMAL = /^[+-]?(?:\d+(?:\.\d*)?|\.\d+)$/;
const INTEGER = /^[+-]?\d+$/;
export const NATURAL = /^\+?\d+$/;
const ZONE = /(?:Z|[+-]\d\d:\d\d)$/;

interface Spelling {
  readonly test: (value: string) => boolean;
  readonly example: string;
}

const matching = (shape: RegExp, example: string): Spelling => ({
  test: (value) => shape.test(value),
  example,
});
const zoned = (schema: z.ZodType, example: string): Spelling => ({
  test: (value) => schema.safeParse(value.replace(ZONE, '')).success,
  example,
});

/** The datatypes that SPARQL compares by value, where a misspelt one would quietly match nothing. */
const SPELLINGS = new Map<Iri, Spelling>([
  ...['integer', 'int', 'long', 'short', 'byte'].map((name) => [xsd(name), matching(INTEGER, '42')] as const),
  ...['nonNegativeInteger', 'unsignedLong', 'unsignedInt', 'unsignedShort', 'unsignedByte'].map(
    (name) => [xsd(name), matching(NATURAL, '42')] as const,
  ),
  [xsd('negativeInteger'), matching(/^-0*[1-9]\d*$/, '-42')],
  [xsd('nonPositiveInteger'), matching(/^(?:-\d+|\+?0+)$/, '-42')],
  [xsd('positiveInteger'), matching(/^\+?0*[1-9]\d*$/, '42')],
  [xsd('decimal'), matching(DECIMAL, '19.5')],
  [xsd('double'), matching(NUMBER, '19.5')],
  [xsd('float'), matching(NUMBER, '19.5')],
  [xsd('boolean'), matching(/^(?:true|false|0|1)$/, 'true')],
  [xsd('gYear'), zoned(z.string().regex(/^-?\d{4,}$/), '2024')],
  [xsd('gYearMonth'), zoned(z.string().regex(/^-?\d{4,}-(?:0[1-9]|1[0-2])$/), '2024-05')],
  [xsd('date'), zoned(z.iso.date(), '2024-05-31')],
  [xsd('time'), zoned(z.iso.time().regex(/:\d\d:/), '14:30:00')],
  [xsd('dateTime'), zoned(z.iso.datetime({ local: true }).regex(/:\d\d:/), '2024-05-31T14:30:00Z')],
  [xsd('duration'), zoned(z.iso.duration(), 'PT90M')],
]);

/** Nothing for an ordinary variable. A suffix that is no type and no language is part of the name. */
export function slotOf(variable: string, prefixes: Prefixes): Slot | undefined {
  const [, marker, rest] = PARAMETER.exec(variable) ?? [];
  if (!rest) return undefined;
  const slot = { variable, required: marker === '_' };
  const words = rest.split('_');
  for (let length = 1; length < words.length; length++) {
    const kind = kindOf(words.slice(length).join('_'), prefixes);
    if (kind) return { ...slot, name: words.slice(0, length).join('_'), ...kind };
  }
  return { ...slot, name: rest, type: 'string' };
}

function kindOf(
  suffix: string,
  prefixes: Prefixes,
): Pick<Slot, 'type' | 'datatype' | 'language'> | undefined {
  if (suffix === 'literal' || suffix === 'string') return { type: 'string' };
  if (suffix === 'iri' || suffix === 'number' || suffix === 'integer') return { type: suffix };
  const datatype = XSD_NAMES.has(suffix)
    ? xsd(suffix)
    : expandPrefixedName(suffix.replace('_', ':'), prefixes);
  if (datatype) return { type: 'typed', datatype: valueOf(datatype) };
  const isLanguage = /^[a-z]{2,3}$/i.test(suffix) && !EVERYDAY_WORDS.has(suffix) && LANGUAGE_NAMES.of(suffix);
  return isLanguage ? { type: 'string', language: suffix } : undefined;
}

export function termFor(slot: Slot, value: string, prefixes: Prefixes): Iri | Literal {
  if (slot.type === 'string') return languageText(value, slot.language);
  // Python and spreadsheets write True and TRUE.
  const text = slot.datatype === `${PREFIXES.xsd}boolean` ? value.trim().toLowerCase() : value.trim();
  if (slot.type === 'iri') return iriFor(slot, text, prefixes);
  if (slot.type === 'number') {
    if (!NUMBER.test(text)) throw illTyped(slot, value, 'a number, such as 19.5');
    if (INTEGER.test(text)) return literal(text, xsd('integer'));
    return literal(text, xsd(DECIMAL.test(text) ? 'decimal' : 'double'));
  }

  const datatype = iri(slot.datatype ?? `${PREFIXES.xsd}integer`);
  const spelling = SPELLINGS.get(datatype);
  if (!spelling) return literal(value, datatype);
  if (spelling.test(text)) return literal(text, datatype);
  throw illTyped(slot, value, `of the type ${localNameOf(datatype)}, such as ${spelling.example}`);
}

function iriFor({ name }: Slot, text: string, prefixes: Prefixes): Iri {
  try {
    return requireIri(text, prefixes);
  } catch (error) {
    throw new Problem('invalid', `The parameter "${name}" must be an IRI. ${messageOf(error)}`, {
      parameter: name,
    });
  }
}

export function illTyped({ name }: Slot, value: string, wanted: string): Problem {
  const given = JSON.stringify(value.slice(0, 100));
  return new Problem('invalid', `The parameter "${name}" must be ${wanted}, not ${given}.`, {
    parameter: name,
  });
}
