/** Cuts lines into cells, each with one value or one list of values, and finds the label of each. */

import type { Citation } from './citation.js';
import { readByline, readCitation } from './citation.js';
import type { Piece } from './cutter.js';
import { Cutter, LABEL, LONGEST_GAP, MOST_LABEL_WORDS, outermost, within } from './cutter.js';
import { isProse } from './outline-reader.js';
import type { Line, Mark } from './outline.js';
import { tagOf, TERM_LEVEL } from './outline.js';
import type { Shape } from './shapes.js';
import { shapeOf } from './shapes.js';
import { isButton, meaningsOf, withoutBrackets } from './words.js';

export interface Value {
  readonly text: string;
  readonly href?: string | undefined;
}

export interface Cell extends Value {
  /** The line's slot, and the inline elements that hold all of the cell. */
  readonly slot: string;
  readonly shape: Shape;
  readonly label?: string | undefined;
  /** What an icon, or its place in a citation, says that it is. */
  readonly meaning?: string | undefined;
  /** The inline elements in it. */
  readonly parts?: readonly Value[] | undefined;
}

export const CITATION = 'citation';
export const BYLINE = 'byline';

/** Longer prose without markup or a label is not cut. */
const LONGEST_CUT_PROSE = 200;

const cellsByLine = new WeakMap<Line, readonly Cell[]>();

/** A heading or a link is one title, whatever dashes and colons it has. */
export function cellsOf(line: Line): readonly Cell[] {
  let cells = cellsByLine.get(line);
  if (!cells) cellsByLine.set(line, (cells = read(line)));
  return cells;
}

function read(line: Line): Cell[] {
  const { text, slot, marks = [], label } = line;
  const icons = marks.filter(({ start, end }) => start === end);
  const cells = icons.map(({ href }): Cell => ({ text: '', href, slot: 'icon', shape: shapeOf('', href) }));
  if (text === '') return cells;
  const isLabelled = label !== undefined || meaningsOf(LABEL.exec(text)?.[1] ?? '').length > 0;
  const citation = isLabelled || (isProse(line) && marks[0]?.start !== 0) ? undefined : readCitation(line);
  if (citation) return cellsOfCitation(citation, CITATION);
  const byline = isLabelled ? undefined : readByline(line);
  if (byline && !meaningsOf(`${byline.title} by`).length) {
    return cellsOfCitation(byline, byline.isMarked ? `${BYLINE}>cite` : BYLINE);
  }
  if (marks.length === 0 && text.length > LONGEST_CUT_PROSE && isProse(line) && !isLabelled) {
    return [{ text, slot, shape: 'prose' }];
  }
  const inner = marks.filter(({ start, end }) => start < end);
  const pieces = new Cutter(line).cut({ start: 0, end: text.length, slot, label }, inner);
  return [...pieces.map((piece, index) => cellOf(line, piece, inner, index === 0)), ...cells];
}

function cellOf(line: Line, piece: Piece, marks: readonly Mark[], isFirst: boolean): Cell {
  const { start, end, slot, href, label } = piece;
  const text = line.text.slice(start, end);
  const parts = outermost(within(marks, piece).filter((mark) => mark.end - mark.start < text.length)).map(
    (mark) => ({ text: line.text.slice(mark.start, mark.end), href: mark.href ?? linkOver(marks, mark) }),
  );
  const meaning = isFirst ? line.icon : undefined;
  return {
    text,
    href,
    slot,
    label,
    meaning,
    shape: shapeOf(text, href),
    parts: parts.length > 0 ? parts : undefined,
  };
}

function cellsOfCitation({ title, href, authors, year, venue, doi }: Citation, slot: string): Cell[] {
  const cell = (meaning: string, text: string | undefined, shape: Shape = 'text'): Cell[] =>
    text === undefined ? [] : [{ text, slot, meaning, shape, href: meaning === 'name' ? href : undefined }];
  return [
    cell('name', title),
    cell('author', authors),
    cell('date', year, 'date'),
    cell('venue', venue),
    cell('doi', doi, 'doi'),
  ].flat();
}

function linkOver(marks: readonly Mark[], { start, end }: Mark): string | undefined {
  return marks.find((mark) => mark.href && mark.start === start && mark.end === end)?.href;
}

/** A line that is nothing but a label, for the lines after it. */
export function labelIn({ text, level, slot, marks, label }: Line): string | undefined {
  if (text.length > LONGEST_GAP || text === '' || label !== undefined) return undefined;
  if (marks?.some(({ href, start, end }) => href && !href.startsWith('#') && end > start)) return undefined;
  if (tagOf(slot) === 'button' && isButton(text)) return undefined;
  const bare = text.replace(/\s?[:：]$|\s?[¶#]$/, '');
  const isMarkedAsLabel = /[:：]$/.test(text) || level === TERM_LEVEL || tagOf(slot) === 'th';
  if (meaningsOf(bare).length > 0) return /[:：]/.test(withoutBrackets(bare)) ? undefined : bare;
  if (level && meaningsOf(bare.split(' ')[0]!).includes('ingredients')) return bare.split(' ')[0];
  return isMarkedAsLabel && bare.split(' ').length <= MOST_LABEL_WORDS ? bare : undefined;
}
