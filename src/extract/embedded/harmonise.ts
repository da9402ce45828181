/**
 * Gives one fact one form, whichever syntax carried it. JSON-LD calls a date a `schema:Date`, a `meta` tag
 * calls it English text, and a query should be able to compare both with an `xsd:date`.
 */

import { schemaValueKinds } from '../../rdf/json-ld-schema-context.js';
import type { Iri, Literal, Term, Triple } from '../../rdf/term.js';
import { datatypeOf, iri, isLiteral, languageOf, languageText, literal, valueOf } from '../../rdf/term.js';
import { PREFIXES, respellSchemaOrg, schema, xsd } from '../../rdf/vocabulary.js';
import { timeLiteral } from './time-literal.js';

const SCHEMA_TIMES = new Set([schema('Date'), schema('DateTime')]);

/** An empty value says nothing, and goes. */
export function harmonise(triples: readonly Triple[]): Triple[] {
  return triples.flatMap((triple): Triple[] => {
    const [subject, predicate, object] = triple;
    if (!isLiteral(object)) return [triple];
    const text = valueOf(object).trim();
    return text === '' ? [] : [[subject, predicate, harmoniseValue(predicate, object, text)]];
  });
}

function harmoniseValue(predicate: Iri, value: Literal, text: string): Term {
  const language = languageOf(value);
  const datatype = iri(respellSchemaOrg(valueOf(datatypeOf(value))));
  if (language === undefined && datatype !== xsd('string') && !SCHEMA_TIMES.has(datatype)) return value;

  const property = respellSchemaOrg(valueOf(predicate));
  const kind =
    property.startsWith(PREFIXES.schema) && schemaValueKinds().get(property.slice(PREFIXES.schema.length));
  if (kind === 'date' || SCHEMA_TIMES.has(datatype)) return timeLiteral(text) ?? literal(text);
  if (kind === 'link' && /^https?:\/\/\S+$/.test(text)) return iri(text);
  // A page's language is not that of its prices and codes.
  return languageText(text, /\p{L}/u.test(text) ? language : undefined);
}
