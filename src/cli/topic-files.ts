/** Reads the files that topics are trained from: a folder or a list of examples, and a dictionary. */

import { readdirSync, readFileSync, statSync } from 'node:fs';
import { dirname, resolve, sep } from 'node:path';
import { parse } from 'csv-parse/sync';
import { PAGE_FILE, parseDictionary, topicOfFile } from '../api/topic-sources.js';
import type { TopicTraining } from '../api/topics.js';
import { Problem } from '../problems/problem.js';
import { decodeText } from '../text/decode-text.js';

export interface LabelledSource {
  readonly label: string;
  /** A URL, or the absolute path of a file. */
  readonly source: string;
}

export const WEB_ADDRESS = /^https?:\/\/\S+$/i;
/** Meant as a source, and so no title or heading: another kind of file, or an address without its scheme. */
const OTHER_SOURCE = /^\S+\.[a-z]{2,4}(?:\/\S*)?$/i;
const LABEL_HEADING = /^(?:label|topic|class|category)$/i;
const DELIMITERS = ['\t', ';', ',', '|', ' '];

export function readExamples(path: string): LabelledSource[] {
  const isFolder = statSync(path, { throwIfNoEntry: false })?.isDirectory();
  const examples = isFolder ? readFolder(path) : readList(path);
  if (examples.length > 0) return examples;
  const form =
    'Give a folder with a subfolder for each topic, or a list with a topic and a URL or file on each line.';
  throw new Problem('invalid', `${path} holds no examples. ${form}`);
}

export function readTextFile(path: string): string {
  if (!statSync(path, { throwIfNoEntry: false })?.isFile()) {
    throw new Problem('not-found', `There is no file ${path}.`);
  }
  return decodeText(readFileSync(path));
}

function readFolder(folder: string): LabelledSource[] {
  return readdirSync(folder, { recursive: true, encoding: 'utf8' })
    .sort()
    .flatMap((file) => {
      const label = topicOfFile(file.split(sep));
      return label ? { label, source: resolve(folder, file) } : [];
    });
}

const isSource = (cell: string): boolean => WEB_ADDRESS.test(cell) || PAGE_FILE.test(cell);

/** Columns come in any order. The lines above the first example are a title or headings. */
function readList(file: string): LabelledSource[] {
  const rows = rowsOf(file);
  const start = rows.findIndex(({ cells }) =>
    cells.some((cell) => isSource(cell) || OTHER_SOURCE.test(cell)),
  );
  if (start < 0) return [];
  const column = rows[start - 1]?.cells.findIndex((cell) => LABEL_HEADING.test(cell)) ?? -1;
  return rows.slice(start).map(({ cells, line }) => {
    const source = cells.find(isSource);
    const [label, another] =
      column >= 0 ? [cells[column]] : cells.filter((cell) => cell !== '' && cell !== source);
    const fault = (what: string): Problem =>
      new Problem('invalid', `Line ${line} of ${file} ${what}.`, { line });
    if (!source) throw fault('names no URL and no .html, .txt or .md file');
    if (!label) throw fault('has no topic');
    if (another) throw fault('has several cells that could be the topic. Head its column "topic"');
    return { label, source: WEB_ADDRESS.test(source) ? source : resolve(dirname(file), source) };
  });
}

/** The delimiter is the one that sets a source apart from something else on the most lines. */
function rowsOf(file: string): { cells: string[]; line: number }[] {
  const text = readTextFile(file).replace(/\r\n?/g, '\n');
  const lines = text.replaceAll('"', '').split('\n');
  const fits = DELIMITERS.map((delimiter) => {
    const rows = lines.map((line) => line.trim().split(delimiter));
    return rows.filter((cells) => cells.length > 1 && cells.some((cell) => isSource(cell.trim()))).length;
  });
  const delimiter = DELIMITERS[fits.indexOf(Math.max(...fits))];
  try {
    const options = { delimiter, relax_column_count: true, relax_quotes: true, trim: true, info: true };
    return (parse(text, options) as unknown as { record: string[]; info: { lines: number } }[])
      .map(({ record, info }) => ({ cells: record.map((cell) => cell.trim()), line: info.lines }))
      .filter(({ cells }) => cells.some(Boolean) && !cells[0]!.startsWith('#'));
  } catch {
    throw new Problem('invalid', `${file} cannot be read as a list: a double quote has no partner.`);
  }
}

export function readDictionary(file: string): NonNullable<TopicTraining['dictionary']> {
  const entries = parseDictionary(readTextFile(file));
  if (entries.length === 0) throw new Problem('invalid', `The dictionary ${file} holds no terms.`);
  return entries;
}
