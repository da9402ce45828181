/**
 * Finds the column that names a grid's rows. The leftmost column of distinct names is usually it (Venetis and
 * others, "Recovering Semantics of Tables on the Web"); codes, prose and the header's own words adjust that.
 */

import { findDates } from '../../language/dates/index.js';
import type { Grid } from './grid.js';
import { isFigure, meanOf, sampleOf, shareOf, textsIn } from './grid.js';

const NAMING_HEADER = /\b(?:name|title|titel|titre|titulo|nom|nombre|nome|naam)\b/i;
const DETAIL_HEADER =
  /\b(?:alternat|previous|former|full|other|native|scientific|latin|note|comment|remark|descr|abbr|code|symbol)/i;
const CODE = /^[^\p{Ll}\s]{1,4}$|^[\p{Lu}\d_-]*\d[\p{Lu}\d_-]*$|^https?:|@/u;

/** Names are seldom longer. */
const MAX_NAME_LENGTH = 60;
/** What is left of a column's score for each column of names to its left. */
const STEP_TO_THE_RIGHT = 0.7;
/** Columns that score less hold figures, or few different values. */
const MIN_SCORE = 0.15;
const CUE_BONUS = 1.35;
/** Lets "29 February" count as a date. */
const ANY_YEAR = 2000;
/** Below 1, so that a column of names may repeat a few. */
const DISTINCTNESS_POWER = 0.8;
/** Codes can name rows, but a column of names is better. */
const CODE_PENALTY = 0.6;

/** `context` is the title of the table or its page, which often says what the rows are. */
export function keyColumnOf(header: Grid['header'], rows: Grid['rows'], context: string): number | undefined {
  const sample = sampleOf(rows).filter((row) => row.some((cell) => cell.text));
  const topic = context.toLowerCase();
  let best: { column: number | undefined; score: number } = { column: undefined, score: 0 };
  let weight = 1;
  for (const [column, name] of header.entries()) {
    const fitness = fitnessOf(textsIn(sample, column), sample.length);
    if (fitness < MIN_SCORE) continue;
    const score = weight * fitness * cueOf(name, topic);
    if (score > best.score) best = { column, score };
    weight *= STEP_TO_THE_RIGHT;
  }
  return best.column;
}

function fitnessOf(texts: readonly string[], rowCount: number): number {
  if (texts.length === 0) return 0;
  const distinctShare = new Set(texts).size / rowCount;
  const nameShare =
    1 - shareOf(texts, (text) => isFigure(text) || startsWithDate(text) || !/\p{L}/u.test(text));
  const codeShare = shareOf(texts, (text) => CODE.test(text));
  const length = meanOf(texts, (text) => text.length);
  return (
    distinctShare ** DISTINCTNESS_POWER *
    nameShare *
    (1 - CODE_PENALTY * codeShare) *
    Math.min(1, MAX_NAME_LENGTH / length)
  );
}

function startsWithDate(text: string): boolean {
  return findDates(text.slice(0, MAX_NAME_LENGTH), { year: ANY_YEAR })[0]?.index === 0;
}

function cueOf(name: string, topic: string): number {
  if (DETAIL_HEADER.test(name)) return 1 / CUE_BONUS ** 2;
  // Without its last letter, "country" is found in "countries".
  const stem = /\p{L}{4,}/u.exec(name)?.[0].toLowerCase().slice(0, -1);
  return (NAMING_HEADER.test(name) ? CUE_BONUS : 1) * (stem && topic.includes(stem) ? CUE_BONUS ** 2 : 1);
}
