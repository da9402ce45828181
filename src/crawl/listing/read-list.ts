/** Reads a text file with a URL on each line, or a table in which one column holds the URLs. */

import { Readable } from 'node:stream';
import { setImmediate as yieldToOthers } from 'node:timers/promises';
import type { Info, Options } from 'csv-parse';
import { parse } from 'csv-parse';
import { Problem } from '../../problems/problem.js';
import type { Entries } from './entries.js';
import { quoted } from './entries.js';

interface Row {
  readonly cells: string[];
  readonly line: number;
  readonly text: string;
}

interface Table {
  readonly delimiter: string;
  readonly column: number;
  /** The lines down to the header, if there is one. */
  readonly headLength: number;
}

const LINE_BREAK = /\r\n|[\n\r\u0085\u2028]/;
const JSON_START = /^\s*[[{]\s*["[{\]}]/;
const COMMENT = /^(?:#|;\s|\/\/\s|--\s)/;
/** A row of an empty spreadsheet, a rule under a heading, or the end-of-file mark of DOS. */
const EMPTY = /^[\s,;|"=*\p{Cc}-]*$/u;
const ABSOLUTE = /^[a-z][a-z\d+.-]*:\/\/\S/i;
const PATH = /^(?=\S*$)[^:]*(?:\/|\.[a-z][a-z\d]{1,5}(?:[?#]|$))/i;
/** A space may be part of a path, but not before `#` nor after what ends one. */
const REMARK = /\s#|(?<=\/|\.[a-z]{2,5})\s/i;
const BARE_WORD = /^[\p{L}\p{N}_~%?=&+-]+$/u;
const URL_HEADERS = [/^(?:(?:page|web)[ _-]?)?ur[li]s?$/i, /^(?:loc|links?|href)$/i];
const DELIMITERS = ['\t', ';', ',', '|'];
/** How PHP, Python, Java and their like report a failure in the midst of their output. */
const ERROR_REPORT =
  /^\s*(?:<br ?\/?>|<b>|<\?xml|<!doctype|<html|<urlset|Traceback \(|Stack trace:|(?:PHP )?(?:Warning|Notice|Deprecated):.* (?:in|on line \d+)(?: \/|\s*$)|(?:[\w.]+ ){0,2}[\w.]*(?:error|exception):\s)/i;
const HOLDS_ABSOLUTE = /^\W{0,9}https?:\/\//im;
const NAMED_AS_XML = /\.xml(?:\.gz)?(?:\?|$)/i;

/** Both far beyond any real list. They bound the memory that a file of line breaks or commas can take. */
const MAX_LINES = 5_000_000;
const MAX_LINE_LENGTH = 100_000;
/** Enough to get past any title and notes above a table. */
const LINES_TO_JUDGE_BY = 100;
const LINES_BETWEEN_YIELDS = 10_000;

export async function readList(text: string, entries: Entries): Promise<void> {
  const lines = linesOf(text, entries);
  const table = await findTable(lines, entries.indexUrl);
  const report = lines.find((line) => ERROR_REPORT.test(line) && !(table && line.includes(table.delimiter)));
  if (report) {
    // The paths in an error report are those of the program's files.
    if (!HOLDS_ABSOLUTE.test(text)) throw entries.refusal(`it reports an error, ${quoted(report)}`);
    entries.noteDamage(report);
  }
  let hasBegun = false;
  for await (const { written, line } of table ? cellsOf(lines, table) : urlsOf(lines)) {
    // A lone word is a heading at the top, and a relative URL further down.
    const isEntry: boolean =
      isAddress(written) || (BARE_WORD.test(written) && (hasBegun || Boolean(table?.headLength)));
    if (isEntry) entries.add('pages', withScheme(written, entries.indexUrl), { line });
    else entries.skip(written, line, hasBegun ? 'warning' : 'info');
    hasBegun ||= isEntry;
    if (line % LINES_BETWEEN_YIELDS === 0) await yieldToOthers();
  }
}

/** A sitemap in text holds URLs and nothing else, so other words are those of an error page. */
export function requirePlainList(text: string, entries: Entries): void {
  const lines = linesOf(text, entries).filter(Boolean);
  const stray = lines.find((line) => !isAddress(line.trim()));
  if (HOLDS_ABSOLUTE.test(text)) {
    if (stray) entries.noteDamage(stray);
  } else if (stray || lines.length === 0 || NAMED_AS_XML.test(entries.indexUrl)) {
    const content = lines[0] ? `holds ${quoted(stray ?? lines[0])}` : 'is an empty file';
    throw new Problem('invalid', `${entries.indexUrl} ${content}, where a sitemap was expected.`);
  }
}

/** Comments and empty rows become empty lines, so that each line keeps its number. */
function linesOf(text: string, entries: Entries): string[] {
  if (JSON_START.test(text)) throw entries.refusal('it is JSON');
  const lines = text.split(LINE_BREAK, MAX_LINES + 1);
  if (lines.length > MAX_LINES) throw entries.refusal(`it has over ${MAX_LINES} lines`);
  return lines.map((line, index) => {
    if (line.includes('\0')) {
      throw entries.refusal(`line ${index + 1} holds a NUL character, as binary files do`);
    }
    if (line.length > MAX_LINE_LENGTH) {
      throw entries.refusal(`line ${index + 1} has over ${MAX_LINE_LENGTH} characters`);
    }
    return COMMENT.test(line.trim()) || EMPTY.test(line) ? '' : line;
  });
}

function isAddress(written: string): boolean {
  return ABSOLUTE.test(written) || PATH.test(written);
}

/** People leave out the scheme, and `www.example.org/a` is not meant as a folder of that name. */
function withScheme(written: string, indexUrl: string): string {
  if (ABSOLUTE.test(written)) return written;
  const { protocol, host } = new URL(indexUrl);
  const startsWithHost = /^www\./i.test(written) || written.toLowerCase().startsWith(`${host}/`);
  return startsWithHost ? `${protocol}//${written}` : written;
}

/** Each line without its bullet, its quotes, and a comment or title behind it. */
function* urlsOf(lines: readonly string[]): Generator<{ written: string; line: number }> {
  for (const [index, line] of lines.entries()) {
    if (line === '') continue;
    const bare = line
      .split(REMARK, 1)[0]!
      .trim()
      .replace(/^(?:[-*•]|\d+[.)])\s+/, '');
    yield { written: /^["'<](.*)["'>],?$/.exec(bare)?.[1]?.trim() ?? bare, line: index + 1 };
  }
}

async function* cellsOf(
  lines: readonly string[],
  table: Table,
): AsyncGenerator<{ written: string; line: number }> {
  for await (const { cells, line } of rowsOf(lines, table.delimiter)) {
    if (line > table.headLength) yield { written: cells[table.column] ?? '', line };
  }
}

async function* rowsOf(lines: readonly string[], delimiter: string, more: Options = {}): AsyncGenerator<Row> {
  const lenient = { relax_column_count: true, relax_quotes: true, skip_empty_lines: true };
  const parser = parse({ ...lenient, ...more, delimiter, info: true });
  const rows: AsyncIterable<{ record: string[]; info: Info }> = Readable.from(chunksOf(lines)).pipe(parser);
  try {
    for await (const { record, info } of rows) {
      yield { cells: record.map((cell) => cell.trim()), line: info.lines, text: lines[info.lines - 1] ?? '' };
    }
  } catch {
    throw new Problem(
      'invalid',
      'The index is a table that is cut off or damaged: a double quote has no partner.',
    );
  }
}

function* chunksOf(lines: readonly string[]): Generator<string> {
  for (let start = 0; start < lines.length; start += LINES_BETWEEN_YIELDS) {
    yield `${lines.slice(start, start + LINES_BETWEEN_YIELDS).join('\n')}\n`;
  }
}

async function findTable(lines: readonly string[], indexUrl: string): Promise<Table | undefined> {
  const first = lines.findIndex((line) => line !== '');
  const head = lines.slice(0, first + LINES_TO_JUDGE_BY);
  for (const delimiter of DELIMITERS.filter((candidate) => head.some((line) => line.includes(candidate)))) {
    const table = tableIn(await leadingRowsOf(head, delimiter), delimiter, indexUrl);
    if (table) return table;
  }
  return undefined;
}

/** A quote that is still open at the end tells of another delimiter, or of a cell that goes on. */
async function leadingRowsOf(head: readonly string[], delimiter: string): Promise<Row[]> {
  const rows: Row[] = [];
  for await (const row of rowsOf(head, delimiter, { skip_records_with_error: true })) rows.push(row);
  return rows;
}

/**
 * A header names the column. With none, it is the one that holds URLs, provided that the rows agree and
 * cannot be URLs that merely contain the delimiter.
 */
function tableIn(rows: readonly Row[], delimiter: string, indexUrl: string): Table | undefined {
  const firstData = rows.findIndex(({ cells }) => cells.some((cell) => ABSOLUTE.test(cell)));
  const top = rows.slice(0, firstData === -1 ? undefined : firstData).filter(({ cells }) => cells.length > 1);
  for (const name of URL_HEADERS) {
    const header = top.findLast(({ cells }) => cells.some((cell) => name.test(cell)));
    if (header) {
      return {
        delimiter,
        column: header.cells.findIndex((cell) => name.test(cell)),
        headLength: header.line,
      };
    }
  }

  const data = rows.slice(Math.max(firstData, 0));
  const width = data[0]?.cells.length ?? 0;
  const isAddressLike = (cell = ''): boolean => (firstData === -1 ? PATH : ABSOLUTE).test(cell);
  const holdsMost = (test: (cells: string[]) => boolean): boolean =>
    data.filter(({ cells }) => test(cells)).length > data.length / 2;
  if (width < 2 || !holdsMost((cells) => cells.length === width)) return undefined;
  const columns = [...Array(width).keys()].filter((column) =>
    holdsMost((cells) => isAddressLike(cells[column])),
  );
  const [column, other] = columns;
  if (column === undefined) return undefined;

  const header = top.findLast(({ cells }) => cells.length === width);
  const mayBeWholeUrls =
    column === 0 && !header && delimiter !== '\t' && data.every(({ text }) => !/[\s"]/.test(text));
  if (mayBeWholeUrls && data.some(({ cells }) => cells.length !== width)) return undefined;
  if (other !== undefined || (mayBeWholeUrls && !data.every(({ cells }) => endsLikeUrl(cells[0]!)))) {
    if (data.length === 1 && other === undefined) return undefined;
    const remedy = 'Add a first line that names the columns, with "url" above the pages.';
    throw new Problem(
      'invalid',
      `It is not clear which part of each line in ${indexUrl} is the page's URL. ${remedy}`,
    );
  }
  return { delimiter, column, headLength: firstData > 0 ? (header?.line ?? 0) : 0 };
}

function endsLikeUrl(cell: string): boolean {
  return /\/$|\.[a-z]{2,5}$/i.test(cell);
}
