/** Parts a table's slots into its title, its header and its rows of data. */

import { isFigure, meanOf, sampleOf, shareOf, textsIn } from '../grids/grid.js';
import type { Line } from './banners.js';
import { linesOf, withBanners } from './banners.js';
import type { TableCell } from './cell.js';
import type { Slots } from './slots.js';

export interface Structure {
  /** The text of a row across the top. */
  readonly title: string | undefined;
  /** Stacked headers are joined. Empty where a column has none. */
  readonly header: readonly string[];
  readonly hasHeader: boolean;
  readonly rows: Slots;
  /** Where each row and column is in the page's table, counting those that were dropped. */
  readonly rowPositions: readonly number[];
  readonly columnPositions: readonly number[];
  /** For each row, the text of the last row across the table above it, which starts a group. */
  readonly groups: readonly string[];
  /** For each row, the text of the row across the table that follows and describes it. */
  readonly descriptions: readonly string[];
  /** The header of all the page's columns, those without data too. */
  readonly fullHeader: readonly string[];
}

type Row = Slots[number];

const MAX_HEADER_LENGTH = 80;
const MAX_HEADER_ROWS = 4;
/** A row whose every cell is this many times shorter than those below is their header. */
const TERSENESS = 2.5;
const ROWS_TO_JUDGE_HEADER_BY = 30;
/** A column is one of figures, or of links, if more of its cells are such. */
const UNIFORM_SHARE = 0.7;
/** A top cell that more of the cells below repeat is one of the values. */
const MAX_REPEAT_SHARE = 0.2;
/** Column names below a column name are the labels of a vertical table. */
const MAX_COLUMN_WORD_SHARE = 0.1;
/** What a column says of its top cell being a header. */
const VOTE = { stronglyFor: 2, for: 1, none: 0, weaklyAgainst: -0.5, against: -1 };
/** Words that name columns in all sorts of tables, and are seldom values. */
const COLUMN_WORD =
  /^(?:#|no\.?|(?:\w+ )?(?:name|title|date|type|number|code)|year|rank|description|country|city|location|address|price|notes?|status|category|e-?mail|phone|company|author|value)s?:?$/i;

/** Words that stand in for a figure, and so name no column of figures. */
const STAND_IN = /^(?:closed|free|none|n\/a|tb[acd]|unknown|sold out|on request|by appointment)$/i;

export function structureOf(slots: Slots, keepsIcons = true): Structure {
  const lines = linesOf(slots);
  const rows = lines.filter(({ banner }) => !banner).map(({ row }) => row);
  const headerRows = rows.slice(0, countHeaderRows(rows));
  const header = (rows[0] ?? []).map((_, column) => [...new Set(textsIn(headerRows, column))].join(' '));
  const top = lines.findIndex(({ banner }) => !banner);
  const title = lines[top - 1]?.banner?.text;
  // A long table may repeat its header.
  const isHeader = ({ row, banner }: Line): boolean =>
    !banner && headerRows.some((other) => isCopy(row, other));
  const body = lines
    .slice(headerRows.length > 0 ? top : Math.max(top - 1, 0))
    .filter((line) => !isHeader(line));
  const data = withBanners(body);
  return {
    title,
    hasHeader: headerRows.length > 0,
    fullHeader: header,
    groups: data.map(({ group }) => (group === title ? '' : group)),
    descriptions: data.map(({ description }) => description),
    rowPositions: data.map(({ position }) => position),
    ...withoutSpareColumns(
      header,
      data.map(({ row }) => row),
      keepsIcons,
    ),
  };
}

function isCopy(row: Row, original: Row): boolean {
  return original.every(({ text }, column) => text === row[column]!.text);
}

function countHeaderRows(lines: Slots): number {
  let count = 0;
  while (count < Math.min(MAX_HEADER_ROWS, lines.length - 1) && isMarkedHeader(lines[count]!)) count++;
  if (count > 0) return count;
  const [first, second] = lines;
  if (!first || !second) return 0;
  const isStacked = lines.length > 2 && first.some((cell, column) => cell.text && cell === first[column + 1]);
  if (isStacked && isPlainHeader(second, lines.slice(2))) return 2;
  return isPlainHeader(first, lines.slice(1)) ? 1 : 0;
}

function isMarkedHeader(row: Row): boolean {
  const filled = row.filter((cell) => cell.text);
  return filled.every((cell) => cell.isHeader) && (filled.length > 1 || row.every((cell) => cell.isHeader));
}

/** Without `th`, a header shows by differing from the cells below it. Each column votes. */
function isPlainHeader(row: Row, below: Slots): boolean {
  if (row.some((cell) => cell.hasLayout || cell.hasField)) return false;
  const sample = sampleOf(below, ROWS_TO_JUDGE_HEADER_BY).filter((line) => !isCopy(line, row));
  if (
    isLabel(row[0]!) &&
    !isLabel(row.at(-1)!) &&
    shareOf(sample, (line) => isLabel(line[0]!)) > 0.5 &&
    row.length === 2
  ) {
    return false;
  }
  const isTerse = ({ text }: TableCell, column: number): boolean =>
    /\p{L}/u.test(text) && TERSENESS * text.length < meanOf(sample, (line) => line[column]!.text.length);
  if (row.every(isTerse)) return true;
  let votes = 0;
  for (const [column, cell] of row.entries()) {
    const cells = sample.map((line) => line[column]!).filter(({ text }) => text);
    if (cell.text && cells.length > 0) votes += voteOf(cell, cells);
  }
  return votes > 0;
}

/** Marked as the name of what stands beside or below it. */
export function isLabel({ isHeader, isBold, text }: TableCell): boolean {
  return isHeader || isBold || text.endsWith(':');
}

function voteOf(top: TableCell, cells: readonly TableCell[]): number {
  if (isLabel(top) && shareOf(cells, isLabel) < 0.5) return VOTE.stronglyFor;
  if (STAND_IN.test(top.text)) return VOTE.against;
  if (top.text.length > MAX_HEADER_LENGTH) return VOTE.against;
  if (shareOf(cells, ({ text }) => text === top.text) > MAX_REPEAT_SHARE) return VOTE.against;
  if (shareOf(cells, ({ text }) => isFigure(text)) > UNIFORM_SHARE) {
    return /^\D{0,4}\d/.test(top.text) ? VOTE.against : VOTE.for;
  }
  if (isFigure(top.text) || top.text.includes(', ')) return VOTE.against;
  if (shareOf(cells, (cell) => cell.isLinked) > UNIFORM_SHARE) {
    return top.isLinked ? VOTE.weaklyAgainst : VOTE.for;
  }
  const namesColumn =
    COLUMN_WORD.test(top.text) &&
    shareOf(cells, ({ text }) => COLUMN_WORD.test(text)) < MAX_COLUMN_WORD_SHARE;
  return namesColumn ? VOTE.for : VOTE.none;
}

/** Drops columns without data, and joins the neighbours that a span has made of one column. */
function withoutSpareColumns(
  names: readonly string[],
  rows: Slots,
  keepsIcons: boolean,
): Pick<Structure, 'header' | 'rows' | 'columnPositions'> {
  const columns: { name: string; position: number; cells: TableCell[] }[] = [];
  for (const [index, name] of names.entries()) {
    const cells = rows.map((row) => row[index]!);
    const hasText = cells.some((cell) => cell.text);
    const hasIcons = keepsIcons && cells.some((cell) => cell.values?.length);
    if (!hasText && !hasIcons && !(name && cells.some((cell) => cell.addresses?.length))) continue;
    const last = columns.at(-1);
    const isSameColumn =
      last &&
      hasText &&
      last.cells.some((cell) => cell.text) &&
      (name === last.name || !name || !last.name) &&
      cells.every(({ text }, row) => !text || !last.cells[row]!.text || text === last.cells[row]!.text);
    if (isSameColumn) {
      last.name ||= name;
      if (shareOf(cells, (cell) => cell.text) > shareOf(last.cells, (cell) => cell.text)) {
        last.position = index;
      }
      last.cells = last.cells.map((cell, row) => (cell.text || !cells[row]!.text ? cell : cells[row]!));
    } else columns.push({ name, position: index, cells });
  }
  const columnPositions = columns.map(({ position }) => position);
  if (columns.length === names.length) return { header: names, rows, columnPositions };
  return {
    columnPositions,
    header: columns.map(({ name }) => name),
    rows: rows.map((_, row) => columns.map(({ cells }) => cells[row]!)),
  };
}
