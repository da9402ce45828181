/** A post or a comment has free text, but always a date, which anchors it (MiBAT, by Song and others). */

import { isDate } from '../grids/column-names.js';
import { shareOf } from '../grids/grid.js';
import type { Field } from './alignment.js';

const MIN_DATED_SHARE = 0.8;

export function isAnchor({ element, cells, count, isRepeat }: Field): boolean {
  if (isRepeat || count < MIN_DATED_SHARE * cells.length) return false;
  return element.name === 'time' || shareOf(cells, ({ text }) => isDate(text)) >= MIN_DATED_SHARE;
}
