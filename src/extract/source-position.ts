import { getOrInsert } from '../collections/get-or-insert.js';
import type { Page } from './page.js';

export interface SourcePosition {
  readonly line: number;
  readonly column: number;
}

const lineStartLists = new WeakMap<Page, number[]>();

/** The line and column of an offset into a page's source, counting from 1. */
export function positionIn(page: Page, offset: number): SourcePosition {
  const starts = getOrInsert(lineStartLists, page, () => [
    0,
    ...Array.from(page.source.matchAll(/\n/g), ({ index }) => index + 1),
  ]);
  let low = 0;
  let high = starts.length;
  while (high - low > 1) {
    const middle = (low + high) >>> 1;
    if (starts[middle]! <= offset) low = middle;
    else high = middle;
  }
  return { line: low + 1, column: offset - starts[low]! + 1 };
}
