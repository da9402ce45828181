/** The four formats of SELECT and ASK: SPARQL 1.1 Query Results JSON, XML, CSV and TSV. */

import { Kind } from '../../graph/term-value.js';
import { Problem } from '../../problems/problem.js';
import type { Literal } from '../../rdf/term.js';
import { datatypeOf, valueOf } from '../../rdf/term.js';
import type { Variable } from '../algebra/algebra.js';
import type { Batch } from '../operators/batch.js';
import { columnOf } from '../operators/batch.js';
import type { Output, Piece } from './output.js';
import { piece } from './output.js';

export type TableFormat = 'json' | 'xml' | 'csv' | 'tsv';

const XML_START = '<?xml version="1.0"?><sparql xmlns="http://www.w3.org/2005/sparql-results#">';

export function booleanAs(format: TableFormat, value: boolean): string {
  if (format === 'json') return `{"head":{},"boolean":${value}}`;
  return format === 'xml' ? `${XML_START}<head></head><boolean>${value}</boolean></sparql>` : String(value);
}

type Writer = (variables: readonly Variable[], batches: Iterable<Batch>, output: Output) => void;

/** The batches have no weights. */
export const TABLE_WRITERS: Readonly<Record<TableFormat, Writer>> = {
  json(variables, batches, output) {
    output.write(`{"head":{"vars":${JSON.stringify(variables)}},"results":{"bindings":[`);
    const names = variables.map((variable) => piece(`${JSON.stringify(variable)}:`));
    let isFirst = true;
    for (const batch of batches) {
      writeJsonRows(columnsOf(batch, variables), batch.length, names, isFirst, output);
      isFirst = false;
    }
    output.write(']}}');
  },

  xml(variables, batches, output) {
    const head = variables.map((variable) => `<variable name="${variable}"/>`).join('');
    output.write(`${XML_START}<head>${head}</head><results>`);
    const names = variables.map((variable) => piece(`<binding name="${variable}">`));
    for (const batch of batches) writeXmlRows(columnsOf(batch, variables), batch.length, names, output);
    output.write('</results></sparql>');
  },

  csv(variables, batches, output) {
    output.write(`${variables.join()}\r\n`);
    for (const batch of batches) writeLines(columnsOf(batch, variables), batch.length, CSV, output);
  },

  tsv(variables, batches, output) {
    output.write(`${variables.map((variable) => `?${variable}`).join('\t')}\n`);
    for (const batch of batches) writeLines(columnsOf(batch, variables), batch.length, TSV, output);
  },
};

function columnsOf(batch: Batch, variables: readonly Variable[]): Int32Array[] {
  return variables.map((variable) => columnOf(batch, variable));
}

const [COMMA, QUOTE, OPEN, CLOSE, NEXT_OPEN, QUOTE_CLOSE] = [',', '"', '{', '}', ',{', '"}'].map(
  piece,
) as Six<Piece>;
const [JSON_BLANK_NODE, JSON_IRI] = [piece('{"type":"bnode","value":"'), piece('{"type":"uri","value":"')];
const JSON_LITERAL = piece('{"type":"literal","value":"');
const [JSON_LANGUAGE, JSON_DATATYPE] = [piece('","xml:lang":"'), piece('","datatype":"')];

type Six<Item> = [Item, Item, Item, Item, Item, Item];

/** A literal's text is already quoted as JSON is. */
function writeJsonRows(
  columns: Int32Array[],
  length: number,
  names: Piece[],
  isFirst: boolean,
  output: Output,
): void {
  for (let row = 0; row < length; row++) {
    output.put(isFirst && row === 0 ? OPEN : NEXT_OPEN);
    let isEmpty = true;
    for (let place = 0; place < columns.length; place++) {
      const id = columns[place]![row]!;
      if (id === 0) continue;
      if (!isEmpty) output.put(COMMA);
      isEmpty = false;
      output.put(names[place]!);
      output.load(id);
      const { kind, textEnd, end } = output;
      output.put(kind === Kind.iri ? JSON_IRI : kind === Kind.blankNode ? JSON_BLANK_NODE : JSON_LITERAL);
      output.copy(output.textStart, textEnd);
      if (kind === Kind.languageString) {
        output.put(JSON_LANGUAGE);
        output.copy(textEnd + '"@'.length, end);
      } else if (kind > Kind.languageString) {
        output.put(JSON_DATATYPE);
        output.copy(textEnd + '"^^<'.length, end - 1);
      }
      output.put(QUOTE_CLOSE);
    }
    output.put(CLOSE);
  }
}

const XML_ROW = [piece('<result>'), piece('</result>')] as const;
const XML_ELEMENTS = ['bnode', 'uri', 'literal'].map(
  (name) => [piece(`<${name}>`), piece(`</${name}></binding>`)] as const,
);
const [XML_LANGUAGE, XML_DATATYPE, XML_TAG_END] = [
  piece('<literal xml:lang="'),
  piece('<literal datatype="'),
  piece('">'),
];
/** The last is the first byte of U+FFFE and U+FFFF. */
const XML_SPECIALS = byteSet('&<>\xEF');
// oxlint-disable-next-line no-control-regex -- These are the characters that XML 1.0 forbids.
const NOT_XML = /[\0-\x08\x0B\x0C\x0E-\x1F\uFFFE\uFFFF]/;

function writeXmlRows(columns: Int32Array[], length: number, names: Piece[], output: Output): void {
  for (let row = 0; row < length; row++) {
    output.put(XML_ROW[0]);
    for (let place = 0; place < columns.length; place++) {
      const id = columns[place]![row]!;
      if (id === 0) continue;
      output.put(names[place]!);
      output.load(id);
      const { kind, textStart, textEnd, end } = output;
      const [open, close] = XML_ELEMENTS[Math.min(kind, Kind.string) - Kind.blankNode]!;
      if (kind <= Kind.string) output.put(open);
      else {
        const isTagged = kind === Kind.languageString;
        output.put(isTagged ? XML_LANGUAGE : XML_DATATYPE);
        if (kind === Kind.other) {
          output.write(escapeXml(valueOf(datatypeOf(output.terms.termOf(id) as Literal))));
        } else output.copy(textEnd + (isTagged ? '"@' : '"^^<').length, isTagged ? end : end - 1);
        output.put(XML_TAG_END);
      }
      if (output.hasEscapes || hasAny(output, XML_SPECIALS)) output.write(escapeXml(output.terms.textOf(id)));
      else output.copy(textStart, textEnd);
      output.put(close);
    }
    output.put(XML_ROW[1]);
  }
}

/** A parser would turn a bare carriage return into a line feed. */
function escapeXml(text: string): string {
  if (NOT_XML.test(text)) {
    throw new Problem(
      'not-acceptable',
      'XML cannot hold this answer: a value has a control character. Ask for JSON.',
    );
  }
  return text
    .replaceAll('&', '&amp;')
    .replaceAll('<', '&lt;')
    .replaceAll('>', '&gt;')
    .replaceAll('\r', '&#13;');
}

interface LineFormat {
  readonly separator: Piece;
  readonly lineEnd: Piece;
  writeLoaded(id: number, output: Output): void;
}

const CSV_SPECIALS = byteSet(',');
const CSV: LineFormat = {
  separator: COMMA,
  lineEnd: piece('\r\n'),
  writeLoaded(id, output) {
    if (output.hasEscapes) {
      const text = output.terms.textOf(id);
      return output.write(/[",\r\n]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text);
    }
    const isQuoted = hasAny(output, CSV_SPECIALS);
    if (isQuoted) output.put(QUOTE);
    output.copy(output.kind === Kind.blankNode ? output.start : output.textStart, output.textEnd);
    if (isQuoted) output.put(QUOTE);
  },
};

const POINT = byteSet('.');
const INTEGER_ENDING_BYTES = '"^^<http://www.w3.org/2001/XMLSchema#integer>'.length;
const TSV: LineFormat = {
  separator: piece('\t'),
  lineEnd: piece('\n'),
  writeLoaded(_id, output) {
    const { kind, textStart, textEnd, start, end } = output;
    const isBare =
      (kind === Kind.integer && end - textEnd === INTEGER_ENDING_BYTES) ||
      (kind === Kind.decimal && hasAny(output, POINT)) ||
      (kind === Kind.boolean && textEnd - textStart > 1);
    output.copy(isBare ? textStart : start, isBare ? textEnd : end);
  },
};

function writeLines(columns: Int32Array[], length: number, format: LineFormat, output: Output): void {
  for (let row = 0; row < length; row++) {
    for (let place = 0; place < columns.length; place++) {
      if (place > 0) output.put(format.separator);
      const id = columns[place]![row]!;
      if (id === 0) continue;
      output.load(id);
      format.writeLoaded(id, output);
    }
    output.put(format.lineEnd);
  }
}

function byteSet(characters: string): Uint8Array {
  const set = new Uint8Array(256);
  for (const character of characters) set[character.charCodeAt(0)] = 1;
  return set;
}

/** Whether the loaded term's text has one of the bytes. */
function hasAny({ source, textStart, textEnd }: Output, set: Uint8Array): boolean {
  for (let at = textStart; at < textEnd; at++) if (set[source[at]!] === 1) return true;
  return false;
}
