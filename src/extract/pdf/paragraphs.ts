/** Joins a PDF's lines into paragraphs, so that a sentence is whole again. A PDF knows only where its letters stand. */

import { likenessToPerson, readPeople } from '../../language/people/index.js';
import type { Line } from './pdf-file.js';

export interface Paragraph {
  readonly text: string;
  readonly lines: readonly string[];
  readonly size: number;
  /** Counting from 0, where it starts. */
  readonly sheet: number;
  readonly isHeading: boolean;
}

/** Letters that differ by less are of one size. */
const SIZE_TOLERANCE = 1.1;
/** A gap this much wider than the usual one between lines parts two paragraphs. */
const PARAGRAPH_GAP = 1.25;
/** In sizes of the letters: between single and double spacing. */
const LINE_SPACING = { least: 1.2, most: 2.4 };
/** A line at the head or foot of this many sheets is a running title. */
const LEAST_REPEATS = 3;
/** A line with less of the usual length, or of the next line's, was ended on purpose. */
const FULL_LINE = 0.6;
const MOST_BYLINE_LINES = 4;
const SENTENCE_END = /[.!?:。]["”’)]?$/;

export function paragraphsOf(sheets: readonly (readonly Line[])[]): Paragraph[] {
  const lines = withoutRunningTitles(sheets).flatMap((all, sheet) => all.map((line) => ({ ...line, sheet })));
  const bodySize = bodySizeOf(lines);
  const gaps = lines.slice(1).map((line, index) => (lines[index]!.height - line.height) / line.size);
  const usualGap = median(gaps.filter((gap) => gap > 0 && gap < LINE_SPACING.most));
  const widestGap = PARAGRAPH_GAP * Math.max(usualGap, LINE_SPACING.least);
  const usualLength = median(lines.map(({ text }) => text.length));
  const isHeading = ({ size }: Line): boolean => size > bodySize * SIZE_TOLERANCE;

  const groups: (typeof lines)[] = [];
  for (const [index, line] of lines.entries()) {
    const before = lines[index - 1];
    const gap = gaps[index - 1]!;
    const isAlike = before && Math.max(before.size / line.size, line.size / before.size) < SIZE_TOLERANCE;
    const isNewColumn = before?.sheet !== line.sheet || gap < 0;
    const isBroken = (): boolean =>
      before!.text.length < FULL_LINE * Math.max(usualLength, line.text.length) ||
      (line.sheet === 0 && endsByline(groups.at(-1)!, line));
    const goesOn =
      isAlike &&
      (isNewColumn ? !SENTENCE_END.test(before.text) && !isHeading(line) : gap <= widestGap) &&
      (isHeading(line) || /^\p{Ll}/u.test(line.text) || !isBroken());
    if (goesOn) groups.at(-1)!.push(line);
    else groups.push([line]);
  }
  return groups.map((group) => {
    const [first, texts] = [group[0]!, group.map(({ text }) => text)];
    return {
      text: joined(texts),
      lines: texts,
      size: first.size,
      sheet: first.sheet,
      isHeading: isHeading(first),
    };
  });
}

/** A paragraph that is nothing but names ends with them, even if they fill their line. */
function endsByline(paragraph: readonly Line[], next: Line): boolean {
  if (paragraph.length > MOST_BYLINE_LINES) return false;
  const text = joined(paragraph.map((line) => line.text)).replace(/^by /i, '');
  if (/(?:[,;&]| and)$/.test(text)) return false;
  const areNames = readPeople(text)?.some(({ name }) => likenessToPerson(name) === 'likely') ?? false;
  return areNames && !readPeople(`${text} ${next.text}`);
}

/** Page numbers too, which would otherwise stand in the middle of a sentence. */
function withoutRunningTitles(sheets: readonly (readonly Line[])[]): Line[][] {
  const formOf = ({ text, size }: Line): string => `${Math.round(size)} ${text.replace(/\d+/g, '0')}`;
  const counts = new Map<string, number>();
  for (const lines of sheets) {
    const edges = [...lines.slice(0, 1), ...lines.slice(-1)];
    for (const form of new Set(edges.map(formOf))) counts.set(form, (counts.get(form) ?? 0) + 1);
  }
  const isRunning = (line: Line): boolean =>
    /^\d+$/.test(line.text) || counts.get(formOf(line))! >= LEAST_REPEATS;
  return sheets.map((lines) =>
    lines.filter(
      (line, index) => lines.length === 1 || (index > 0 && index < lines.length - 1) || !isRunning(line),
    ),
  );
}

/** The size that most of the text has. */
function bodySizeOf(lines: readonly Line[]): number {
  let left = lines.reduce((sum, { text }) => sum + text.length, 0) / 2;
  const bySize = lines.toSorted((one, other) => one.size - other.size);
  return bySize.find(({ text }) => (left -= text.length) <= 0)?.size ?? 0;
}

function median(values: readonly number[]): number {
  return values.toSorted((one, other) => one - other)[values.length >> 1] ?? 0;
}

/** Mends words that were broken at a line's end. Chinese and Japanese take no space there. */
function joined(lines: readonly string[]): string {
  return lines
    .join('\n')
    .replace(
      /(?<=\p{Ll})[-\u00AD]\n(?=\p{Ll})|(?<=\p{L}-)\n|(?<=[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}。、])\n/gu,
      '',
    )
    .replaceAll('\n', ' ');
}
