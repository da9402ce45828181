/** A banner is one cell across a table. It names the group of rows below it, or describes the row above it. */

import { shareOf } from '../grids/grid.js';
import type { TableCell } from './cell.js';
import type { Slots } from './slots.js';

type Row = Slots[number];

export interface Line {
  readonly row: Row;
  readonly position: number;
  readonly banner: TableCell | undefined;
}

interface DataLine extends Line {
  readonly group: string;
  description: string;
}

/** The name of a group is seldom longer, or a sentence. */
const PROSE = /^.{80}|\s.*\s.*\p{Ll}{3}[.!?]$/u;
/** Where this share of the rows is followed by a banner, the banners go with the rows. */
const MIN_DESCRIBED_SHARE = 0.5;
/** What more than one line in so many does is the table's pattern. */
const PATTERN_ONE_IN = 3;

/** The rows that hold any text. */
export function linesOf(slots: Slots): Line[] {
  const lines = slots.flatMap((row, position) =>
    row.some((cell) => cell.text) ? [{ row, position, banner: bannerIn(row) }] : [],
  );
  // A row's name may reach down beside its description. One such row alone is a row with a remark for its values.
  const besides = lines.map(({ row, banner }, index) => {
    const own = row.filter((cell, column) => cell !== lines[index - 1]?.row[column]);
    const isOneWideCell = own.length > 1 && own.every((cell) => cell === own[0] && !cell.isHeader);
    return !banner && isOneWideCell && own[0]!.text ? own[0] : undefined;
  });
  const isPattern = besides.filter(Boolean).length > Math.max(1, lines.length / PATTERN_ONE_IN);
  return isPattern ? lines.map((line, index) => ({ ...line, banner: line.banner ?? besides[index] })) : lines;
}

function bannerIn(row: Row): TableCell | undefined {
  const first = row.find((cell) => cell.text)!;
  if (first === row[0] && row.every((cell) => cell === first || (cell.isHeader && !cell.text))) return first;
  const isWide = shareOf(row, (cell) => cell === first) > 0.5;
  return isWide && row.every((cell) => cell === first || !cell.text) ? first : undefined;
}

/** The rows of data among the lines of a table's body, each with its group and its description. */
export function withBanners(body: readonly Line[]): DataLine[] {
  const isDescription = descriptionTestFor(body);
  const data: DataLine[] = [];
  let group = '';
  for (const [index, line] of body.entries()) {
    const above = data.at(-1);
    if (!line.banner) data.push({ ...line, group, description: '' });
    else if (above && isDescription(index)) {
      above.description = `${above.description} ${line.banner.text}`.trim();
    } else group = line.banner.text;
  }
  return data;
}

/** A group has rows below it, so banners that end runs of rows describe, and those that begin them name. */
function descriptionTestFor(body: readonly Line[]): (index: number) => boolean {
  const isMarked = ({ isHeader, isBold }: TableCell): boolean => isHeader || isBold;
  const followers = body.flatMap(({ banner }, index) =>
    banner && index > 0 && !body[index - 1]!.banner ? banner : [],
  );
  const rowCount = body.filter(({ banner }) => !banner).length;
  const plain = followers.filter((banner) => !isMarked(banner));
  const [first, last] = [body[0]?.banner, body.at(-1)?.banner];
  const startsWithGroup = first !== undefined && !isMarked(first);

  const followEveryRow = followers.length === rowCount;
  const followMostRows =
    !startsWithGroup && plain.length > 1 && plain.length >= MIN_DESCRIBED_SHARE * rowCount;
  // A single text at the foot is a note on the whole table.
  const isNote = plain.length === 1 && plain[0] === last;
  return (index) => {
    const banner = body[index]!.banner!;
    const isBeforeRow = body[index + 1] !== undefined && !body[index + 1]!.banner;
    if (body[index - 1]!.banner) {
      const continues = !isBeforeRow || (!startsWithGroup && !isMarked(banner));
      return (followEveryRow || followMostRows) && continues;
    }
    if (followEveryRow) return true;
    if (isMarked(banner) || isNote) return false;
    return (
      followMostRows ||
      (PROSE.test(banner.text) && !(startsWithGroup && PROSE.test(first.text) && isBeforeRow))
    );
  };
}
