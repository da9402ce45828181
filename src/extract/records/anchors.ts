/** A post or a comment has free text, but always a date, which anchors it (MiBAT, by Song and others). */
import { shareOf } from '../grids/grid.js';
import type { Field } from './alignment.js';

const DATE =
  /\b\d{4}-\d\d-\d\d\b|\b\d\d?[./]\d\d?[./]\d{2,4}\b|\p{L}{3}\.? \d\d?(?:st|nd|rd|th)?,? \d{4}\b|\b\d\d?\.? \p{L}{3,10}\.?,? \d{4}\b|\b(?:minute|hour|day|week|month|year)s? ago\b/u;
/** Leaves room for "Posted by … on". */
const MAX_DATE_LENGTH = 70;

export function isAnchor({ element, cells, count, isRepeat }: Field): boolean {
  if (isRepeat || count < 0.8 * cells.length) return false;
  return (
    element.name === 'time' ||
    shareOf(cells, ({ text }) => text.length <= MAX_DATE_LENGTH && DATE.test(text)) >= 0.8
  );
}
