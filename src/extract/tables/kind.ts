/**
 * Tells data from layout, with the signs that WebTables (Cafarella and others) and Crestan and Pantel use:
 * headers, forms, links, and whether a column's cells are alike.
 */

import type { Element } from 'domhandler';
import { likelyNameOf, sureNameOf } from '../grids/column-names.js';
import { isFigure, meanOf, sampleOf, shareOf, textsIn } from '../grids/grid.js';
import { isNavigation } from '../page-model/furniture.js';
import type { TableCell } from './cell.js';
import type { Structure } from './structure.js';
import { isLabel } from './structure.js';

/** `relational` has a thing in each row. `vertical` has an attribute in each row, and a thing in each later column. */
export type TableKind = 'relational' | 'vertical' | 'layout';

const NAVIGATION_WORD = /^\W*(?:prev(?:ious)?|next|preceded by|succeeded by|followed by)\b/i;
/** An attribute's name is seldom longer, and a cell that is holds a part of the page. */
const MAX_LABEL_LENGTH = 50;
const MAX_MEAN_CELL_LENGTH = 200;
/** No thing has more, so a longer table is a list of things. */
const MAX_ATTRIBUTES = 300;
/** With fewer, the cells may be in order by chance. */
const MIN_WRAPPED_ROWS = 4;
/** Of the cells, those that may hold a table or a heading; of the rows, those that may hold a form's field. */
const MAX_LAYOUT_SHARE = { withHeader: 0.5, without: 0.2 };
const MAX_FIELD_SHARE = 0.3;
/** Two values may be of one sort by chance. */
const MIN_LISTED_THINGS = 3;
const THING_COLUMNS = new Set(['Person', 'Place', 'Country', 'Role']);
const DAYS_IN_WEEK = 7;
const MIN_WIDE_COLUMNS = 4;
const MIN_ROWS_WITHOUT_HEADER = 3;
/** In a calendar, more of the cells than this count on from the one before. */
const NEXT_DAY_SHARE = 0.7;
const PAGER = { maxRows: 3, maxColumns: 5 };
const MENU = { minLinkedShare: 0.8, fewRows: 4, fewDistinctShare: 0.3, manyLinksInCell: 3 };
/** Shares of the first column's cells, where they are labels. */
const LABELS = { minShortShare: 0.7, minDistinctShare: 0.7, markedShare: 0.6 };
/** More values than this, with a greater share of figures, are of one sort. */
const UNIFORM = { values: 5, figureShare: 0.9 };
const MAX_LINK_OR_EMPTY_SHARE = 0.9;

export function hasLayoutRole({ attribs }: Element): boolean {
  return attribs.role === 'presentation' || attribs.role === 'none';
}

export function isDeclaredLayout(table: Element): boolean {
  return hasLayoutRole(table) || isNavigation(table);
}

export function kindOf(structure: Structure): TableKind {
  const { header, hasHeader } = structure;
  const rows = sampleOf(structure.rows);
  if (header.length < 2 || rows.length < (hasHeader ? 1 : 2)) return 'layout';
  const filled = rows.flat().filter((cell) => cell.text);
  if (isForm(structure, rows) || isCalendar(header, filled) || isPager(structure, filled)) return 'layout';

  const layoutShare = shareOf(filled, (cell) => cell.hasLayout);
  if (hasHeader) {
    return layoutShare < MAX_LAYOUT_SHARE.withHeader && shareOf(header, Boolean) >= 0.5
      ? 'relational'
      : 'layout';
  }
  if (layoutShare > MAX_LAYOUT_SHARE.without || isMenu(rows, filled) || isWrappedList(rows)) return 'layout';
  if (isVertical(structure)) return 'vertical';
  return looksLikeData(rows, filled) ? 'relational' : 'layout';
}

/** A wide table with a header may have a field in each row, as a cart does. */
function isForm({ header, hasHeader }: Structure, rows: Structure['rows']): boolean {
  const fieldShare = shareOf(rows, (row) => row.some((cell) => cell.hasField));
  return fieldShare > MAX_FIELD_SHARE && (header.length < MIN_WIDE_COLUMNS || !hasHeader);
}

/** With no header to vouch for it, a table must be a mostly filled grid of short values. */
function looksLikeData(rows: Structure['rows'], filled: readonly TableCell[]): boolean {
  const areLabelled = shareOf(filled, ({ text }) => text.includes(': ')) > 0.5;
  const isBulky = meanOf(filled, (cell) => cell.text.length) > MAX_MEAN_CELL_LENGTH;
  const isSparse = 2 * filled.length < rows.length * rows[0]!.length;
  return (
    rows.length >= MIN_ROWS_WITHOUT_HEADER &&
    !areLabelled &&
    !isBulky &&
    !isSparse &&
    hasDistinctColumns(rows)
  );
}

function isCalendar(header: readonly string[], filled: readonly TableCell[]): boolean {
  const isNextDay = (index: number): boolean =>
    Number(filled[index]!.text) === Number(filled[index - 1]?.text) + 1;
  return (
    Math.abs(header.length - DAYS_IN_WEEK) <= 1 && shareOf([...filled.keys()], isNextDay) > NEXT_DAY_SHARE
  );
}

function isPager({ header, rows }: Structure, filled: readonly TableCell[]): boolean {
  if (rows.length > PAGER.maxRows || header.length > PAGER.maxColumns) return false;
  const texts = [...header, ...filled.map((cell) => cell.text)];
  return texts.some((text) => NAVIGATION_WORD.test(text)) && filled.some((cell) => cell.links > 0);
}

/** Lists of links beside their headings, or the same few links in every row. */
function isMenu(rows: Structure['rows'], filled: readonly TableCell[]): boolean {
  const values = rows.flatMap((row) => row.slice(1)).filter((cell) => cell.text);
  if (shareOf(values, (cell) => cell.isLinked) < MENU.minLinkedShare) return false;
  const distinctShare = new Set(values.map((cell) => cell.text)).size / values.length;
  const isAllLinks = rows.length < MENU.fewRows && filled.every((cell) => cell.isLinked);
  return (
    isAllLinks ||
    distinctShare < MENU.fewDistinctShare ||
    meanOf(values, (cell) => cell.links) > MENU.manyLinksInCell
  );
}

/** One list that runs on from column to column or from row to row, as its alphabetical order shows. */
function isWrappedList(rows: Structure['rows']): boolean {
  if (rows.length < MIN_WRAPPED_ROWS || rows.some((row) => isLabel(row[0]!))) return false;
  const columns = rows[0]!.map((_, column) => textsIn(rows, column));
  const texts = columns.flat();
  if (new Set(texts).size < texts.length || texts.some(isFigure)) return false;
  const isSorted = (list: readonly string[]): boolean =>
    list.every((text, index) => index === 0 || list[index - 1]!.toLowerCase() < text.toLowerCase());
  const across = rows.flatMap((row) => row.map(({ text }) => text).filter(Boolean));
  return isSorted(texts) || isSorted(across);
}

/** The first column holds labels: marked as such, or short and plain beside values of mixed sorts. */
function isVertical({ rows, header }: Structure): boolean {
  if (rows.length > MAX_ATTRIBUTES) return false;
  const labels = rows.map((row) => row[0]!).filter((cell) => cell.text);
  const isShortText = ({ text }: TableCell): boolean => text.length <= MAX_LABEL_LENGTH && !isFigure(text);
  if (
    shareOf(labels, isShortText) < LABELS.minShortShare ||
    new Set(labels.map(({ text }) => text)).size < LABELS.minDistinctShare * labels.length
  ) {
    return false;
  }
  const isMarked = (cell: TableCell): boolean => isLabel(cell) && (header.length === 2 || !cell.isLinked);
  if (shareOf(labels, isMarked) > LABELS.markedShare) return true;
  if (header.length > 2 || shareOf(labels, (cell) => cell.isLinked) > 0.5) return false;
  if (meanOf(labels, ({ text }) => text.length) > MAX_LABEL_LENGTH / 2) return false;
  const values = textsIn(rows, 1);
  const isUniform = values.length > UNIFORM.values && shareOf(values, isFigure) > UNIFORM.figureShare;
  return (
    !isUniform &&
    !listsThings(
      labels.map(({ text }) => text),
      values,
    )
  );
}

/** Attributes are no people or places, and each has a value of its own sort. */
function listsThings(names: readonly string[], values: readonly string[]): boolean {
  if (names.length < MIN_LISTED_THINGS) return false;
  const areAlike = sureNameOf(values) !== undefined || THING_COLUMNS.has(likelyNameOf(values));
  return areAlike || THING_COLUMNS.has(likelyNameOf(names));
}

/** Where a list is only wrapped into columns, every cell is a link like the others. */
function hasDistinctColumns(rows: Structure['rows']): boolean {
  return (
    rows[0]!.length === 2 ||
    shareOf(rows.flat(), (cell) => cell.isLinked || !cell.text) < MAX_LINK_OR_EMPTY_SHARE
  );
}
