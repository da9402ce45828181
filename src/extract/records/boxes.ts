/**
 * Lists that only show on a rendered page, from the alignment of boxes: tiles of one size whatever their markup
 * (HyLiEn, by Fumarola and others), and loose cells that line up as a table (VENTex, by Gatterbauer and others).
 */

import { shareOf } from '../grids/grid.js';
import type { Box } from '../page-model/boxes.js';
import { boxOf } from '../page-model/boxes.js';
import type { Candidate, Part } from './parts.js';

/** Edges this close, in pixels, count as aligned. */
const TOLERANCE = 2;
/** More boxes on a line are words or icons. */
const MAX_COLUMNS = 30;
const MIN_BOXES = 3;
/** Of the boxes, those that must stand under one of the first line. */
const MIN_IN_COLUMN_SHARE = 0.9;
/** Where more of the boxes hold one line, they are cells and not tiles. */
const ONE_LINE_SHARE = 0.7;

export function drawnBoxOf({ element }: Part): Box | undefined {
  const box = boxOf(element);
  return box === 'unseen' ? undefined : box;
}

export function areAligned(edge: number, other: number): boolean {
  return Math.abs(edge - other) <= TOLERANCE;
}

export function drawnLists(siblings: readonly Part[]): Candidate[] {
  if (siblings.length < MIN_BOXES || !drawnBoxOf(siblings[0]!)) return [];
  const lines: { part: Part; box: Box }[][] = [];
  for (const part of siblings) {
    const box = drawnBoxOf(part);
    if (!box) return [];
    const line = lines.at(-1);
    if (line && areAligned(line[0]!.box.top, box.top)) line.push({ part, box });
    else lines.push([{ part, box }]);
  }
  const first = lines[0]!;
  if (first.length < 2 || first.length > MAX_COLUMNS) return [];
  const isInColumn = ({ box }: { box: Box }): boolean =>
    first.some((top) => areAligned(top.box.left, box.left));
  if (shareOf(lines.flat(), isInColumn) < MIN_IN_COLUMN_SHARE) return [];

  const areCells = shareOf(siblings, (part) => part.isOneLine) > ONE_LINE_SHARE;
  if (areCells) return [lines.map((line) => line.map(({ part }) => part))];
  const tiles = lines.flat().filter(({ box }) => areAligned(box.width, first[0]!.box.width));
  return [tiles.map(({ part }) => [part])];
}
