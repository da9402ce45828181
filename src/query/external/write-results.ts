/** Writes a table in the four formats of SPARQL 1.1 results. */

import { RESULT_MEDIA_TYPES } from '../../api/sparql.js';
import type { Term } from '../../rdf/term.js';
import { datatypeOf, isBlankNode, isIri, isLiteral, languageOf, literal, valueOf } from '../../rdf/term.js';
import { xsd } from '../../rdf/vocabulary.js';
import type { Row, Table } from '../answers.js';

const XML_START = '<?xml version="1.0"?><sparql xmlns="http://www.w3.org/2005/sparql-results#">';

/** The values that Turtle writes without quotes. */
const BARE_VALUES = new Map([
  [xsd('integer'), /^-?\d+$/],
  [xsd('decimal'), /^-?\d+\.\d+$/],
  [xsd('boolean'), /^(?:true|false)$/],
]);

export function writeTable({ variables, rows }: Table, mediaType: string): string {
  const lines = (head: string[], cell: (term: Term) => string, separator: string, end: string): string =>
    [head, ...rows.map((row) => variables.map((name) => (row[name] ? cell(row[name]) : '')))]
      .map((cells) => cells.join(separator) + end)
      .join('');
  const boundIn = (row: Row): [string, Term][] =>
    variables.flatMap((name) => (row[name] ? [[name, row[name]]] : []));

  switch (mediaType) {
    case RESULT_MEDIA_TYPES.csv:
      return lines(variables, csvCell, ',', '\r\n');
    case RESULT_MEDIA_TYPES.tsv:
      return lines(
        variables.map((name) => `?${name}`),
        tsvCell,
        '\t',
        '\n',
      );
    case RESULT_MEDIA_TYPES.xml: {
      const head = variables.map((name) => `<variable name="${name}"/>`).join('');
      const results = rows.map((row) => `<result>${boundIn(row).map(xmlBinding).join('')}</result>`).join('');
      return `${XML_START}<head>${head}</head><results>${results}</results></sparql>`;
    }
    default: {
      const bindings = rows.map((row) =>
        Object.fromEntries(boundIn(row).map(([name, term]) => [name, partsOf(term)])),
      );
      return JSON.stringify({ head: { vars: variables }, results: { bindings } });
    }
  }
}

function tsvCell(term: Term): string {
  const text = valueOf(term);
  if (!isLiteral(term)) return term;
  if (BARE_VALUES.get(datatypeOf(term))?.test(text)) return text;
  // Other control characters stand as they are.
  const escaped = text.replace(/[\t\n\r"\\]/g, (character) => JSON.stringify(character).slice(1, -1));
  return `"${escaped}"${term.slice(literal(text).length)}`;
}

function partsOf(term: Term): { type: string; value: string; 'xml:lang'?: string; datatype?: string } {
  const value = valueOf(term);
  if (isIri(term)) return { type: 'uri', value };
  if (isBlankNode(term)) return { type: 'bnode', value };
  if (term.endsWith('>')) return { type: 'literal', value, datatype: valueOf(datatypeOf(term)) };
  return term.endsWith('"')
    ? { type: 'literal', value }
    : { type: 'literal', value, 'xml:lang': languageOf(term) };
}

function xmlBinding([name, term]: [string, Term]): string {
  const { type, value, ...attributes } = partsOf(term);
  const written = Object.entries(attributes).map(([key, text]) => ` ${key}="${escapeXml(text)}"`);
  return `<binding name="${name}"><${type}${written.join('')}>${escapeXml(value)}</${type}></binding>`;
}

function escapeXml(text: string): string {
  return text.replace(/[<>&"\r]/g, (character) => `&#${character.charCodeAt(0)};`);
}

function csvCell(term: Term): string {
  const text = isBlankNode(term) ? term : valueOf(term);
  return /[",\r\n]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
}
