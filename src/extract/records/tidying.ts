/** Leaves a list with the columns that someone might ask for. */

import type { Element } from 'domhandler';
import { DESCRIPTION, DETAIL } from '../grids/column-names.js';
import type { Cell } from '../grids/grid.js';
import { sampleOf, shareOf } from '../grids/grid.js';
import { isInRunningText } from './running-text.js';

/** Enough rows to see that two columns say the same. */
const ROWS_TO_COMPARE = 10;
/** More fields of one guessed name are prose or code that the markup has cut into pieces. */
const MAX_OF_A_NAME = 3;
/** The share of a column's texts that settles what it is. */
const MOST = 0.6;
const NUMBERING = /^#?\d+[.)]?$/;
const CALL_TO_ACTION =
  /^(?:(?:learn|read|see|view|show|find out) (?:more|all|the|details|options|now)|(?:buy|shop|add|get|choose|explore|download|apply)\b)/i;
/** Starts or ends in the middle of a sentence. */
const FRAGMENT = /^[,;.)]|^\([^)]*$|^(?:and|or|to|the|of|in|is|are|that|with) |\b(?:and|or|to|the|of|by)$/;

/** A button, or the initials that stand in for a portrait. */
export function isFiller({ name, cells }: Column): boolean {
  if (/avatar/i.test(name)) return true;
  const filled = sampleOf(cells).filter(({ text }) => text);
  return shareOf(filled, ({ text, href }) => href !== undefined && CALL_TO_ACTION.test(text)) > MOST;
}

export function isFragments({ cells }: Pick<Column, 'cells'>): boolean {
  const filled = sampleOf(cells).filter(({ text }) => text);
  return shareOf(filled, ({ text }) => FRAGMENT.test(text)) > MOST / 2;
}

export function tidied(columns: readonly Column[], key: Column | undefined): Column[] {
  const kept: Column[] = [];
  for (const column of columns) {
    if (column === key || column.isLabelled) {
      kept.push(column);
      continue;
    }
    if (isCopy(column, key) || kept.some((earlier) => isCopy(column, earlier))) continue;
    if (isSectionNumbers(column)) continue;
    if (column.name === DETAIL && (isNumbering(column) || isFragments(column))) continue;
    if (column.name !== DESCRIPTION && isInRunningText(column.element)) continue;
    const place = kept.findIndex((earlier) => earlier !== key && continues(column, earlier));
    if (place >= 0) kept[place] = joined(kept[place]!, column);
    else if (kept.filter(({ name }) => name === column.name).length < MAX_OF_A_NAME) kept.push(column);
  }
  return kept;
}

/** Says what another column says: for a screen of another size, or as "Add … to cart". */
function isCopy({ name, cells }: Column, original: Column | undefined): boolean {
  if (!original) return false;
  const repeats = (row: number): boolean => {
    const [text, other] = [cells[row]!.text, original.cells[row]!.text];
    return text === other || (name === DETAIL && other.length > text.length / 2 && text.includes(other));
  };
  const rows = sampleOf([...cells.keys()], ROWS_TO_COMPARE).filter((row) => cells[row]!.text);
  return rows.length > 0 && rows.every(repeats);
}

function isNumbering({ cells }: Column): boolean {
  const numbers = cells.map(({ text }) => (NUMBERING.test(text) ? Number(text.replace(/\D/g, '')) : NaN));
  // Rooms 101, 102 and 103 are no numbering.
  const isMarked = numbers[0] === 1 || /\D/.test(cells[0]!.text);
  return (
    isMarked && shareOf([...numbers.keys()].slice(1), (row) => numbers[row] === numbers[row - 1]! + 1) > MOST
  );
}

function isSectionNumbers({ cells }: Column): boolean {
  return (
    shareOf(sampleOf(cells), ({ text }) => /^(?:\d+\.){2,}$/.test(text)) > MOST &&
    cells[0]!.text.endsWith('.1.')
  );
}

/** It is more of the same description, or a field of the same name that only other records have. */
function continues({ name, cells }: Column, earlier: Column): boolean {
  if (name !== earlier.name || name === DETAIL) return false;
  return name === DESCRIPTION || cells.every(({ text }, row) => !text || !earlier.cells[row]!.text);
}

function joined(earlier: Column, { cells }: Column): Column {
  const join = (cell: Cell, row: number): Cell =>
    cells[row]!.text ? { text: `${cell.text} ${cells[row]!.text}`.trim() } : cell;
  return { ...earlier, cells: earlier.cells.map(join) };
}

export interface Column {
  readonly name: string;
  /** The page shows the name. Otherwise it is a guess. */
  readonly isLabelled: boolean;
  readonly cells: readonly Cell[];
  readonly element: Element;
}
