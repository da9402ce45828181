/** An item's or a page's cells by field. A field is a label or, without one, a slot, a shape and a place among its likes. */

import { getOrInsert } from '../../collections/get-or-insert.js';
import { readBiography } from './biography.js';
import { startsWithWeekday } from './calendar.js';
import type { Cell } from './cells.js';
import { BYLINE, cellsOf, CITATION, labelIn } from './cells.js';
import { folderPhraseOf, phraseOf } from './cues.js';
import type { Item, Line, Outline, PageName } from './outline.js';
import { BOLD_LEVEL, tagOf } from './outline.js';
import { readAuthors } from './people.js';
import { shapeOf } from './shapes.js';
import { meaningsOf, plainOf, withoutBrackets, wordsOf } from './words.js';

export interface PlacedCell extends Cell {
  readonly line: number;
  readonly level: number | undefined;
}

/** In the order of the page. */
export type Fields = ReadonlyMap<string, readonly PlacedCell[]>;

/** The field of a date that the heading above an item gives. */
export const HEADING_DATE = 'heading|date';

export const PAGE_NAME = 'page name';

/** The slot of what the first sentence of a biography says. */
export const BIOGRAPHY = 'biography';

/** Further cells of one slot share a field. */
const MOST_ORDINALS = 8;
/** On a page, what has no label belongs to its subject only near the name. */
const LINES_BEFORE_NAME = 3;
const LINES_AFTER_NAME = 40;
/** Far from the name, a line is read if a colon or an @ comes this early. */
const LABEL_REACH = 40;
const MOST_PAGE_LINES = 400;
const SHORT_LINE = 40;
const FEWEST_TITLE_WORDS = 3;
const STYLING = />(?:a|b|strong|span|u|font)(?=>|$)/g;
const LABELS_OF_PEOPLE = /^(?:author|speaker|member|leader|editor|translator|illustrator|organizer|advisor)$/;
const LABELS_OF_PASSAGES = /^(?:ingredients|steps)$/;
const PRONOUN = /^(?:I|He|She)$/;
const CONTACT_SHAPES = /^(?:email|phone|orcid)$/;

export function fieldsOfItem({ lines }: Outline, { start, end, heading }: Item): Fields {
  const cells = labelledCells(lines, start, end, start);
  const name = readBiography(lines[start]!.text)?.name;
  if (name !== undefined && cells[0]?.text !== name) {
    cells.unshift({ text: name, slot: BIOGRAPHY, shape: 'text', line: start, level: undefined });
  }
  const fields = gather([
    ...cells.map((cell) => (isUnderTitle(cell, cells) ? { ...cell, meaning: 'venue' } : cell)),
    ...postInBiography(cells, cells[0]?.text ?? '', lines),
  ]);
  for (let at = heading; at !== undefined; at = lines[at]!.parent) {
    const { text } = lines[at]!;
    if (shapeOf(text, undefined) !== 'date' && !startsWithWeekday(text)) continue;
    fields.set(HEADING_DATE, [{ text, slot: 'heading', shape: 'date', line: at, level: undefined }]);
    break;
  }
  return fields;
}

/** What follows the authors is where a work appeared, if its title has the line before and nothing else follows. */
function isUnderTitle({ slot, meaning, line }: PlacedCell, cells: readonly PlacedCell[]): boolean {
  if (slot !== CITATION || meaning !== 'name') return false;
  const [title] = cells as [PlacedCell];
  const isTitled =
    title.line === line - 1 && !isCited(title) && title.text.split(' ').length >= FEWEST_TITLE_WORDS;
  return isTitled && !cells.some((cell) => cell.line === line && cell.meaning === 'venue');
}

/** `isForeign` tells the lines that are the site's, or another thing's. */
export function fieldsOfPage(
  { lines }: Outline,
  { line: nameAt, text: written }: PageName,
  isForeign: (line: Line) => boolean,
): Fields {
  const end = Math.min(lines.length, nameAt + MOST_PAGE_LINES);
  // A heading such as "Publications" starts the other things of the page.
  let nearEnd = nameAt + 1;
  const startsOthers = ({ level, text }: Line): boolean =>
    level !== undefined && phraseOf(text).names.length > 0 && meaningsOf(text).length === 0;
  while (nearEnd < Math.min(end, nameAt + LINES_AFTER_NAME) && !startsOthers(lines[nearEnd]!)) nearEnd++;
  const isNear = (line: number): boolean => line >= nameAt - LINES_BEFORE_NAME && line < nearEnd;
  const isWanted = (line: number): boolean =>
    isNear(line) || /[:：@]/.test(lines[line]!.text.slice(0, LABEL_REACH)) || lines[line]!.text === '';
  const name = plainOf(written);
  const cells = labelledCells(lines, Math.max(0, nameAt - LINES_AFTER_NAME), end, nameAt, isWanted);
  const citesOthers = new Set(
    cells
      .filter(
        (cell) =>
          isCited(cell) && cell.meaning === 'name' && cell.line !== nameAt && plainOf(cell.text) !== name,
      )
      .map(({ line }) => line),
  );
  const { slot, level } = lines[nameAt]!;
  const own = cells.filter((cell) => {
    if (cell.line === nameAt && cell.meaning !== 'author' && written.includes(cell.text)) return false;
    if (citesOthers.has(cell.line) || isForeign(lines[cell.line]!)) return false;
    return cell.label !== undefined || isNear(cell.line) || CONTACT_SHAPES.test(cell.shape);
  });
  const others = gather([...own, ...postInBiography(own, written, lines)]);
  return new Map([[PAGE_NAME, [{ text: written, slot, level, line: nameAt, shape: 'text' }]], ...others]);
}

/** From the first line that opens a biography of the one named. */
function postInBiography(cells: readonly PlacedCell[], name: string, lines: readonly Line[]): PlacedCell[] {
  for (const { line } of cells) {
    const { subject, post } = readBiography(lines[line]!.text) ?? {};
    if (!subject || !post) continue;
    const isOwn = PRONOUN.test(subject) || wordsOf(subject).some((word) => wordsOf(name).includes(word));
    return isOwn
      ? [{ text: post, slot: BIOGRAPHY, shape: 'text', meaning: 'role', line, level: undefined }]
      : [];
  }
  return [];
}

export function isCited({ slot }: Cell): boolean {
  return slot === CITATION || slot.startsWith(BYLINE);
}

interface Scope {
  readonly label: string;
  readonly line: Line;
  /** That of its first value, which the others share. */
  slot?: string;
}

function labelledCells(
  lines: readonly Line[],
  start: number,
  end: number,
  nameAt: number,
  isWanted?: (line: number) => boolean,
): PlacedCell[] {
  const cells: PlacedCell[] = [];
  let scope: Scope | undefined;
  for (let index = start; index < end; index++) {
    const line = lines[index]!;
    const label = index + 1 < end ? labelAt(line, lines[index + 1]!, index === nameAt) : undefined;
    const isPassage =
      scope !== undefined && meaningsOf(scope.label).some((meaning) => LABELS_OF_PASSAGES.test(meaning));
    // "For the sauce:" parts the ingredients, and does not end them.
    const isPart =
      isPassage &&
      (label !== undefined || line.level !== undefined) &&
      meaningsOf(label ?? '').length === 0 &&
      (line.level ?? Infinity) > (scope!.line.level ?? BOLD_LEVEL - 1);
    const isLabelled =
      isPassage &&
      line.text.length < SHORT_LINE &&
      cellsOf(line).some((cell) => meaningsOf(cell.label ?? '').length > 0);
    if (isLabelled) for (const cell of cellsOf(line)) cells.push(placed(cell, index, line.level));
    if (isPart || isLabelled) continue;
    if (label !== undefined) {
      scope = { label, line };
      continue;
    }
    if (scope && !reaches(scope, line, isPassage)) scope = undefined;
    if (scope) scope.slot ??= line.slot;
    if (!scope && line.label === undefined && isWanted && !isWanted(index)) continue;
    const own =
      scope && isPassage
        ? [{ text: line.text, slot: line.slot, shape: 'text', label: scope.label } as const]
        : cellsOf(scope ? { ...line, label: scope.label } : line);
    for (const cell of own) {
      cells.push(placed(cell, index, line.level, 'label' in cell ? cell.label : scope?.label));
    }
  }
  return cells;
}

/** Spelt out, since a spread of cells that differ in their keys is many times slower. */
function placed(cell: Cell, line: number, level: number | undefined, label = cell.label): PlacedCell {
  const { text, href, slot, shape, meaning, parts } = cell;
  return { text, href, slot, shape, label, meaning, parts, line, level };
}

/** "Director" is a label before a name, and otherwise a role. */
function labelAt(line: Line, next: Line, mayBeName: boolean): string | undefined {
  const label = labelIn(line);
  if (label === undefined) return undefined;
  const meanings = meaningsOf(label);
  if (mayBeName && meanings.length === 0) return undefined;
  const isOfPeople = meanings.length > 0 && meanings.every((meaning) => LABELS_OF_PEOPLE.test(meaning));
  // A badge such as "Publication" may stand above a card's title.
  const isBadge = !line.level && next.level! < BOLD_LEVEL && label === line.text;
  if (isBadge && folderPhraseOf(label).names.includes('publication')) return undefined;
  return isOfPeople && label === line.text && tagOf(line.slot) !== 'th' && !readAuthors(next.text)
    ? undefined
    : label;
}

function reaches(scope: Scope, line: Line, isPassage: boolean): boolean {
  if (
    line.level !== undefined &&
    line.level <= (scope.line.level ?? 0) &&
    line.level <= BOLD_LEVEL &&
    line.slot !== scope.slot &&
    tagOf(line.slot) !== 'td'
  ) {
    return false;
  }
  if (scope.slot === undefined) return true;
  const tag = tagOf(line.slot);
  if (isPassage) return line.slot === scope.slot || (tag === 'li' && /^(?:p|li)$/.test(tagOf(scope.slot)));
  if (line.slot !== scope.slot || /^[^:]{1,30}: /.test(line.text)) return false;
  return (
    tag === 'li' ||
    tag === 'dd' ||
    tag === 'td' ||
    (scope.line.level !== undefined && scope.line.slot !== line.slot)
  );
}

/** "Preparation" may stand before the steps, and before the time that they take. */
export function isTimeOfSteps({ label, text }: Cell): boolean {
  return meaningsOf(label ?? '').includes('steps') && /^\D{0,6}\d.{0,12}$/.test(text);
}

function gather(cells: readonly PlacedCell[]): Map<string, PlacedCell[]> {
  const fields = new Map<string, PlacedCell[]>();
  const counts = new Map<string, number>();
  for (const cell of cells) {
    let key: string;
    if (cell.label !== undefined) {
      const label = meaningsOf(cell.label).length > 0 ? withoutBrackets(cell.label) : cell.label;
      key = `${plainOf(label)}:${isTimeOfSteps(cell) ? 'time' : ''}`;
    } else {
      const kin = `${cell.slot.replace(STYLING, '')}|${cell.meaning ?? cell.shape}`;
      const ordinal = Math.min(counts.get(kin) ?? 0, MOST_ORDINALS);
      counts.set(kin, ordinal + 1);
      key = `${kin}|${ordinal}`;
    }
    getOrInsert(fields, key, () => []).push(cell);
  }
  return fields;
}

/** The fields that differ only in their place, as the entries of a short list do, have the same. */
export function kinOf(key: string): string {
  return key.replace(/\|\d$/, '');
}
