/** The part of a query's answer that an assistant gets, in the standard's formats, with notes beside it. */

import type { Emptiness } from '../../api/sparql.js';
import type { Answer, AnswerOptions, QueryOptions } from '../../index.js';
import { fromLine, toLine } from '../../rdf/lines.js';
import type { JsonResults } from '../../rdf/results-json.js';
import type { Term } from '../../rdf/term.js';
import { isLiteral, literal, valueOf } from '../../rdf/term.js';
import { reasonForNothing } from '../reason-for-nothing.js';
import type { Call } from '../route.js';
import type { Listing, Shorten } from './fit.js';

/** No row with a value takes fewer characters in SPARQL JSON results. */
const SHORTEST_ROW = 35;

interface Question {
  readonly offset: number;
  readonly options: QueryOptions;
  answer(options: AnswerOptions): Promise<Answer>;
  whyEmpty(options: QueryOptions): Promise<Emptiness>;
}

export interface Part {
  /** The rows or triples that were read, and those of the whole answer. */
  readonly length: number;
  readonly total: number;
  readonly what: 'rows' | 'triples';
  readonly whyEmpty: string | undefined;
  /** The first few as SPARQL JSON results, or as Turtle. */
  first(shown: number, shorten: Shorten): object | string;
}

export async function readPart({ loom }: Call, question: Question): Promise<Part> {
  const { offset, options } = question;
  const answer = await question.answer({
    ...options,
    format: (form) => (form === 'select' || form === 'ask' ? 'json' : 'ntriples'),
    window: { offset, limit: Math.ceil(loom.settings.maxMcpCharacters / SHORTEST_ROW) },
  });
  const total = answer.rowCount;
  const explain = async (length: number): Promise<string | undefined> => {
    if (length > 0) return undefined;
    if (total > 0) return `The offset is past the end: there are ${total} in all.`;
    return reasonForNothing(answer, options, (patient) => question.whyEmpty(patient));
  };

  if (answer.format === 'ntriples') {
    const lines = answer.body.toString().split('\n').filter(Boolean);
    const first: Part['first'] = (shown, shorten) =>
      lines
        .slice(0, shown)
        .map((line) => withShortText(line, shorten))
        .join('\n');
    return { length: lines.length, total, what: 'triples', whyEmpty: await explain(lines.length), first };
  }

  const json = JSON.parse(answer.body.toString()) as JsonResults;
  if (json.boolean !== undefined) {
    return { length: 0, total: 0, what: 'rows', whyEmpty: undefined, first: () => json };
  }
  const { bindings } = json.results;
  const addresses = bindings.flatMap(Object.values).filter(({ type }) => type === 'uri');
  const labels = await loom.search.labels(
    addresses.map(({ value }) => value),
    options,
  );
  const first: Part['first'] = (shown) => {
    const rows = bindings.slice(0, shown);
    return { head: json.head, results: { bindings: rows }, names: namesMissingIn(rows, labels) };
  };
  return { length: bindings.length, total, what: 'rows', whyEmpty: await explain(bindings.length), first };
}

/** Notes are members beside the results, or comments above the triples. */
export function withNotes(
  answer: object | string,
  notes: { more?: string; whyEmpty?: string },
): ReturnType<Listing['write']> {
  if (typeof answer !== 'string') return { ...notes, ...answer };
  const comments = [notes.more, notes.whyEmpty].flatMap((note) =>
    note ? `# ${note.replace(/\s+/g, ' ')}` : [],
  );
  return [...comments, answer].join('\n');
}

/** The names of the things that a row gives only by their IRIs. It saves a call for each. */
function namesMissingIn(
  rows: JsonResults['results']['bindings'],
  labels: Readonly<Record<string, string>>,
): Record<string, string> | undefined {
  const names = rows.flatMap((row) => {
    const values = Object.values(row).map(({ value }) => value);
    const unnamed = values.filter(
      (value) => Object.hasOwn(labels, value) && !values.includes(labels[value]!),
    );
    return unnamed.map((value) => [value, labels[value]!] as const);
  });
  return names.length > 0 ? Object.fromEntries(names) : undefined;
}

function withShortText(line: string, shorten: Shorten): string {
  const [subject, predicate, object] = fromLine(line);
  const text = isLiteral(object) ? valueOf(object) : '';
  return shorten(text) === text ? line : toLine([subject, predicate, literal(shorten(text)) as Term]);
}
