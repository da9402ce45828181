/** What a property's range says about the values that an annotation gives it. */

import type { OntologyTerm, OntologyTerms } from '../../rdf/ontology-terms.js';
import type { Iri, Literal } from '../../rdf/term.js';
import { datatypeOf, literal, localNameOf, valueOf } from '../../rdf/term.js';
import { PREFIXES, rdf, rdfs, schema, xsd } from '../../rdf/vocabulary.js';
import { readValue } from '../values/index.js';

export interface Range {
  /** Both hold for a property that takes either, or says nothing. */
  readonly takesResources: boolean;
  readonly takesLiterals: boolean;
  /** Those that a literal may have. None means any text. */
  readonly datatypes: readonly Iri[];
}

export const ANY_VALUE: Range = { takesResources: true, takesLiterals: true, datatypes: [] };

const TEXT = xsd('string');

/** Ranges that stand for a datatype of XML Schema. */
const DATATYPES = new Map<Iri, Iri>([
  [rdfs('Literal'), TEXT],
  [rdf('langString'), TEXT],
  [rdf('PlainLiteral'), TEXT],
  [schema('Text'), TEXT],
  [schema('Integer'), xsd('integer')],
  [schema('Number'), xsd('decimal')],
  [schema('Float'), xsd('decimal')],
  [schema('Boolean'), xsd('boolean')],
  [schema('Date'), xsd('date')],
  [schema('DateTime'), xsd('dateTime')],
  [schema('Time'), xsd('time')],
  [schema('Duration'), xsd('duration')],
  [schema('Distance'), TEXT],
  [schema('Mass'), TEXT],
  [schema('Energy'), TEXT],
]);

const INTEGER_TYPES = /^(?:\w*[iI]nteger|(?:unsigned)?(?:[lL]ong|[iI]nt|[sS]hort|[bB]yte))$/;

/** A property without a range of its own has that of its nearest superproperty. */
export function rangeOf(property: OntologyTerm, ontology: OntologyTerms): Range {
  const lineage = new Set([property]);
  for (const { parents } of lineage) {
    for (const parent of parents) lineage.add(ontology.get(parent) ?? property);
  }
  const ranges = [...lineage].find((term) => term.ranges.length > 0)?.ranges ?? [];
  const datatypes = ranges.flatMap((range) =>
    range.startsWith(PREFIXES.xsd, 1) ? range : (DATATYPES.get(range) ?? []),
  );
  const isOpen = ranges.length === 0;
  const { values } = property;
  return {
    takesResources: values ? values === 'resources' : isOpen || datatypes.length < ranges.length,
    takesLiterals: values ? values === 'literals' : isOpen || datatypes.length > 0,
    datatypes: datatypes.includes(TEXT) ? [] : datatypes,
  };
}

/** The text as a value of the first datatype that it fits. Numbers and dates may be in the page's locale. */
export function typedLiteral(
  text: string,
  datatypes: readonly Iri[],
  locale: string | undefined,
): Literal | undefined {
  if (datatypes.length === 0) return literal(text);
  // In a citation, a year often stands in brackets or before a full stop.
  const bare = text.replace(/^\(|\)?[.,;]?$/g, '').trim();
  const reading = readValue(bare, locale).literal;
  for (const datatype of datatypes) {
    const form = lexicalForm(localNameOf(datatype), bare, reading);
    if (form !== undefined) return literal(form ?? text, datatype);
  }
  return undefined;
}

/** Nothing where the text does not fit, and `null` where the datatype is one that takes it as it is. */
function lexicalForm(datatype: string, text: string, reading: Literal): string | null | undefined {
  const readAs = (...types: string[]): string | undefined =>
    types.includes(localNameOf(datatypeOf(reading))) ? valueOf(reading) : undefined;
  const whole = /^[+-]?\d+$/.test(text) ? BigInt(text).toString() : undefined;
  if (INTEGER_TYPES.test(datatype)) return whole ?? readAs('integer');
  switch (datatype) {
    case 'double':
    case 'float':
      return /^[+-]?\d+(?:\.\d+)?e[+-]?\d+$/i.test(text) ? text : lexicalForm('decimal', text, reading);
    case 'decimal':
      return whole ?? readAs('integer', 'decimal');
    case 'boolean':
      return /^(?:true|yes|1)$/i.test(text) ? 'true' : /^(?:false|no|0)$/i.test(text) ? 'false' : undefined;
    case 'gYear':
      return /^\d{4}$/.test(text) ? text : undefined;
    case 'duration':
      return /^-?P(?=.)(?:\d+[YMD])*(?:T(?:[\d.]+[HMS])+)?$/.test(text) ? text : undefined;
    case 'time':
      return /^\d\d:\d\d$/.test(text) ? `${text}:00` : /^\d\d:\d\d:\d\d\S*$/.test(text) ? text : undefined;
    case 'date':
    case 'dateTime':
    case 'gYearMonth':
      return readAs(datatype);
    default:
      return null;
  }
}
