/**
 * Notices that a field has broken, after Kushmerick's RAPTURE and Lerman, Minton and Knoblock's wrapper
 * maintenance. Values change all the time, so a change proves nothing. A field is broken when its values vanish,
 * when they stop looking like the old ones, or when the old ones are still on the pages and it no longer finds them.
 */

import type { Field, ValueField } from '../definition/wrapper.js';
import { isRecordField } from '../definition/wrapper.js';
import { shapeLikeness, shapeOf } from '../learn/shape.js';
import { spellingOf } from '../learn/spelling.js';
import { mean, spaced } from '../learn/statistics.js';
import type { Item } from '../read/item.js';
import { valuesOf } from '../read/item.js';
import type { Scope } from '../read/scope.js';
import { keyOf, textOf } from '../read/text.js';

type Values = readonly (string | Item)[];

/** One field on one page, as the facts spell it. */
export interface Comparison {
  readonly scope: Scope;
  readonly before: Values;
  readonly now: Values;
}

interface TextComparison extends Comparison {
  readonly before: readonly string[];
  readonly now: readonly string[];
}

/** Below this likeness to all of the old values, a value is of another kind. */
const MIN_LIKENESS = 0.6;
/** A redesign may reach only some pages, but one page alone may just have been edited. */
const DISPLACED_SHARE = 0.1;
const MIN_DISPLACED = 2;
/** Samples of this size keep the cost of a long list down. */
const MAX_COMPARED = { known: 40, found: 10, located: 20 };
/** Fewer pages than this may all change in one way by chance. */
export const MIN_PAGES_FOR_TREND = 3;
/** Enough of a value for its owner to know it again. */
export const QUOTED_LENGTH = 60;

/** What is wrong with a field, as the end of a sentence; nothing if it works. */
export function faultOf(field: Field, comparisons: readonly Comparison[]): string | undefined {
  const known = comparisons.filter(({ before }) => before.length > 0);
  const lost = known.filter(({ now }) => now.length === 0);
  if (known.length === 0) return undefined;
  if (lost.length > known.length / 2) {
    return `finds nothing on ${lost.length} of ${known.length} pages that had it`;
  }
  if (!isRecordField(field)) return faultOfValues(field, known as TextComparison[]);

  for (const [name, inner] of Object.entries(field.fields)) {
    const fault = faultOf(
      inner,
      known.map((comparison) => within(comparison, name)),
    );
    if (fault) return `${fault} (its ${name})`;
  }
  return undefined;
}

/** What one page alone can prove: its old values are still shown, and the field finds nothing like them. */
export function isPlainlyBroken(field: Field, comparison: Comparison): boolean {
  if (isRecordField(field)) {
    return Object.entries(field.fields).some(([name, inner]) =>
      isPlainlyBroken(inner, within(comparison, name)),
    );
  }
  const page = comparison as TextComparison;
  return !sameValues(page.before, page.now) && !resemblanceTo(page.before)(page.now) && isDisplaced(page);
}

/** One field of all the records. */
function within({ scope, before, now }: Comparison, name: string): Comparison {
  const flatten = (records: Values): Values => records.flatMap((record) => valuesOf(record as Item, name));
  return { scope, before: flatten(before), now: flatten(now) };
}

function faultOfValues(field: ValueField, known: readonly TextComparison[]): string | undefined {
  const changed = known.filter(({ before, now }) => !sameValues(before, now));
  const onPages = (pages: readonly unknown[]): string => `on ${pages.length} of ${known.length} pages`;
  const looksRight = resemblanceTo(known.flatMap(({ before }) => before));

  const displaced = changed.filter(
    (page) => isDisplaced(page) && !(isSelfEvident(field, page) && looksRight(page.now)),
  );
  // A short old value may be on the page by chance, so a likely new one needs most pages against it.
  const plainly = displaced.filter(({ now }) => now.length === 0 || !looksRight(now));
  const isWidespread =
    displaced.length > known.length / 2 ||
    plainly.length >= Math.max(MIN_DISPLACED, DISPLACED_SHARE * known.length);
  if (displaced.length >= MIN_DISPLACED && isWidespread) {
    return `misses values that are still shown ${onPages(displaced)}`;
  }

  const strange = changed.filter(({ now }) => now.length > 0 && !looksRight(now));
  const isTrend = known.length >= MIN_PAGES_FOR_TREND;
  if (strange.length > known.length / 2 && (isTrend || strange.every(isDisplaced))) {
    return `finds values of another kind, such as "${strange[0]?.now[0]?.slice(0, QUOTED_LENGTH)}", ${onPages(strange)}`;
  }
  if (!isTrend || changed.length <= known.length / 2) return undefined;

  const variety = (side: 'before' | 'now'): number => new Set(changed.map((page) => page[side].join())).size;
  if (variety('now') === 1 && variety('before') > Math.max(changed.length / 2, 2)) {
    return `finds the same value ${onPages(changed)}`;
  }
  const grown = changed.filter(({ now }) => now.length > 1);
  const wasSingle = known.every(({ before }) => before.length === 1);
  return wasSingle && grown.length > known.length / 2
    ? `finds several values in place of one ${onPages(grown)}`
    : undefined;
}

function sameValues(first: readonly string[], second: readonly string[]): boolean {
  const keys = (texts: readonly string[]): string =>
    [...new Set(texts.map(keyOf))].filter(Boolean).sort().join();
  return keys(first) === keys(second);
}

/** Tests whether values look like the known ones. */
export function resemblanceTo(known: readonly string[]): (values: readonly string[]) => boolean {
  const shapes = spaced([...new Set(known)], MAX_COMPARED.known).map(shapeOf);
  return (values) => {
    const likenesses = spaced(values, MAX_COMPARED.found)
      .map(shapeOf)
      .map((shape) => Math.max(...shapes.map((old) => shapeLikeness(shape, old))));
    return mean(likenesses) >= MIN_LIKENESS;
  };
}

/** At least half of the page's old values are missed, though the page still shows them. */
export function isDisplaced({ scope, before, now }: TextComparison): boolean {
  const found = new Set(now.map(keyOf));
  const sample = spaced(before, MAX_COMPARED.located);
  const missed = sample.filter((text) => {
    const spelling = found.has(keyOf(text)) ? undefined : spellingOf(text, scope);
    return spelling !== undefined && !found.has(keyOf(spelling)) && !isStruckOut(spelling, scope);
  });
  return missed.length > 0 && missed.length >= sample.length / 2;
}

function isStruckOut(text: string, scope: Scope): boolean {
  return scope.select('del, s, strike').some((element) => keyOf(textOf(element)).includes(keyOf(text)));
}

/** A label vouches for a new value. So does a named element for an amount or a date, whose old one often stays on show. */
function isSelfEvident(
  { after, pick, select = '', type }: ValueField,
  { before, now }: TextComparison,
): boolean {
  if (now.length === 0 || now.length < before.length / 2 || (pick ?? 1) !== 1 || select.includes(':nth-')) {
    return false;
  }
  const isAmount = type !== undefined && type !== 'text' && type !== 'link';
  return after !== undefined || (isAmount && /[.#[][^ ]*$/.test(select));
}
