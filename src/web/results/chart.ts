/** Which chart suits an answer: a line for amounts over time, and bars for amounts by category. */

import type { Term } from '../../rdf/term.js';
import { datatypeOf, isLiteral, valueOf } from '../../rdf/term.js';
import { isDate } from '../format.js';
import type { Row, Rows } from './answer.js';

/** With more columns than an amount and these, an answer is a list and not a count. */
const MAX_LABEL_COLUMNS = 3;
/** More lines cannot be told apart. */
const MAX_LINES = 6;
const YEAR_MS = 365.25 * 86_400_000;

export interface Bar {
  readonly names: Row;
  readonly amount: number;
}

export interface Point {
  readonly name: string;
  /** In years. */
  readonly time: number;
  readonly amount: number;
}

export interface Line {
  readonly names: Row;
  readonly points: readonly Point[];
}

export type Chart = { readonly title: string } & (
  | { readonly kind: 'bars'; readonly bars: readonly Bar[] }
  | { readonly kind: 'lines'; readonly lines: readonly Line[]; readonly undated: number }
);

export function numberOf(term: Term | undefined): number {
  const isNumber =
    term && isLiteral(term) && /#(?:\w*(?:integer|int|long)|decimal|double|float)>$/i.test(datatypeOf(term));
  return isNumber ? Number(valueOf(term)) : Number.NaN;
}

export function chartOf({ columns, rows, part }: Rows): Chart | undefined {
  if (part || rows.length < 2 || columns.length < 2 || columns.length > MAX_LABEL_COLUMNS + 1) {
    return undefined;
  }
  const places = [...columns.keys()];
  const amounts = places.filter((place) => rows.every((row) => numberOf(row[place]) >= 0));
  const times = places.filter((place) => holdsTimes(rows, place));
  // Counts in the thousands look like years, so a column's name, and then its place, decides between them.
  const isNamedAsTime = (place: number): boolean => /year|date|month|day|time|decade/i.test(columns[place]!);
  const amount =
    amounts.findLast((place) => !times.includes(place)) ?? amounts.findLast((place) => !isNamedAsTime(place));
  if (amount === undefined) return undefined;

  const labels = places.filter((place) => place !== amount);
  const title = `${columns[amount]} by ${labels.map((place) => columns[place]).join(' and ')}`;
  const time = times.find((place) => place !== amount);
  const lines =
    time === undefined
      ? undefined
      : linesOf(
          rows,
          amount,
          time,
          labels.filter((place) => place !== time),
        );
  if (lines) return { kind: 'lines', title, lines, undated: rows.filter((row) => !row[time!]).length };
  const bars = rows.map((row) => ({
    names: labels.map((place) => row[place]),
    amount: numberOf(row[amount]),
  }));
  return { kind: 'bars', title, bars };
}

function holdsTimes(rows: readonly Row[], place: number): boolean {
  return rows.some((row) => row[place]) && rows.every((row) => !row[place] || timeOf(row[place]) >= 0);
}

function timeOf(term: Term): number {
  const text = valueOf(term);
  if (/^(?:1\d|2[01])\d\d$/.test(text)) return Number(text);
  return isDate(term) || /^\d{4}-\d\d(?:-\d\d)?$/.test(text) ? 1970 + Date.parse(text) / YEAR_MS : Number.NaN;
}

/** Nothing if they would be too many, or if one would have two amounts at one time. */
function linesOf(rows: readonly Row[], amount: number, time: number, others: number[]): Line[] | undefined {
  const dated = rows.filter((row) => row[time]);
  const groups = Map.groupBy(dated, (row) => others.map((place) => row[place]).join(' '));
  const lines = Array.from(groups.values(), (members) => ({
    names: others.map((place) => members[0]![place]),
    points: members
      .map((row) => ({ name: valueOf(row[time]!), time: timeOf(row[time]!), amount: numberOf(row[amount]) }))
      .sort((one, other) => one.time - other.time),
  }));
  const isDrawable = lines.every(
    ({ points }) => new Set(points.map((point) => point.time)).size === points.length,
  );
  return isDrawable && lines.length <= MAX_LINES && lines.some(({ points }) => points.length > 1)
    ? lines
    : undefined;
}
