/** Finds how a page writes a value that is known in another form: `1299.00` as `1.299 €`, `2010-06` as `June 2010`. */

import { isText } from 'domhandler';
import { getOrInsert } from '../../../collections/get-or-insert.js';
import { valueOf } from '../../../rdf/term.js';
import type { Reading } from '../../values/index.js';
import { readValue } from '../../values/index.js';
import type { Scope } from '../read/scope.js';
import { keyOf, tidy, wordsOf } from '../read/text.js';
import { locate, placesIn } from './locate.js';

/** "Tuesday, 3 March 2020 at 2:30 pm" has seven. */
const MAX_WORDS_IN_VALUE = 7;
const MAX_TEXT_SEARCHED = 400;
/** A name may stand in a line among others. */
const NAME = /\p{Lu}[\p{L}.'’-]*(?: \p{Lu}[\p{L}.'’-]*)+/gu;
const MAX_WORDS_IN_NAME = 4;
/** Two names that share only the surname stay below it. */
const MIN_REWORDING_LIKENESS = 0.65;

interface WrittenValue {
  readonly text: string;
  readonly reading: Reading;
}

const readingsByScope = new WeakMap<Scope, readonly WrittenValue[]>();

/** Nothing when the page does not show the value. */
export function spellingOf(value: string, scope: Scope): string | undefined {
  const { whole, partial } = locate(value, scope);
  if (whole.some((place) => !place.attribute)) return value;
  const known = readValue(value, 'en');
  const written = known.kind === 'text' ? [] : getOrInsert(readingsByScope, scope, () => readingsIn(scope));
  const same = written.find(({ reading }) => isSame(reading, known));
  if (same) return same.text;
  if (partial.some((place) => !place.attribute)) return value;
  const similar = written.find(({ reading }) => isSameDateRoughly(reading, known));
  return similar?.text ?? (whole.length + partial.length > 0 ? value : linkTo(value, scope));
}

/** Also accepts a rewording, as a redesign may bring: `J. Smith` for `John Smith`, a year for a date. */
export function looseSpellingOf(value: string, scope: Scope): string | undefined {
  const exact = spellingOf(value, scope);
  if (exact !== undefined) return exact;
  const known = readValue(value, 'en');
  if (known.kind !== 'text') {
    return known.kind === 'date'
      ? spellingOf(valueOf(known.literal).slice(0, 'yyyy'.length), scope)
      : undefined;
  }

  const words = wordsOf(value);
  let best = { text: undefined as string | undefined, likeness: MIN_REWORDING_LIKENESS };
  for (const { node, key } of placesIn(scope)) {
    if (!isText(node) || key.length > MAX_TEXT_SEARCHED) continue;
    const content = scope.contentOf(node);
    for (const text of [content, ...(words.length <= MAX_WORDS_IN_NAME ? (content.match(NAME) ?? []) : [])]) {
      const likeness = wordLikeness(words, wordsOf(text));
      if (likeness > best.likeness) best = { text, likeness };
    }
  }
  return best.text;
}

/** Dice's coefficient, in which an initial stands for its word. */
function wordLikeness(first: readonly string[], second: readonly string[]): number {
  if (!first.some((word) => word.length > 1 && second.includes(word))) return 0;
  const matched = (words: readonly string[], others: readonly string[]): number =>
    words.filter((word) => others.some((other) => other === word || other === word[0] || other[0] === word))
      .length;
  return (matched(first, second) + matched(second, first)) / (first.length + second.length);
}

function isSame(first: Reading, second: Reading): boolean {
  if (first.kind === 'date' || second.kind === 'date') return first.literal === second.literal;
  return Number(valueOf(first.literal)) === Number(valueOf(second.literal));
}

/** One is the other's month or day. */
function isSameDateRoughly(first: Reading, second: Reading): boolean {
  const [one, other] = [valueOf(first.literal), valueOf(second.literal)];
  return first.kind === 'date' && second.kind === 'date' && (one.startsWith(other) || other.startsWith(one));
}

function linkTo(address: string, scope: Scope): string | undefined {
  if (!URL.canParse(address)) return undefined;
  const links = scope.elements.flatMap(({ attribs }) => attribs.href ?? attribs.src ?? []);
  return links.find((link) => keyOf(link) && URL.parse(link, scope.page.baseUrl)?.href === address);
}

/** Every longest run of words that reads as a number or a date. */
function readingsIn(scope: Scope): WrittenValue[] {
  const { locale } = scope;
  const readings: WrittenValue[] = [];
  for (const { node, key } of placesIn(scope)) {
    if (!isText(node) || key.length > MAX_TEXT_SEARCHED || !/\d/.test(key)) continue;
    const words = scope.contentOf(node).split(' ');
    for (let start = 0; start < words.length; start++) {
      for (let end = Math.min(start + MAX_WORDS_IN_VALUE, words.length); end > start; end--) {
        const text = tidy(words.slice(start, end).join(' ')).replace(/^\(|[.)]+$/g, '');
        const reading = readValue(text, locale);
        if (reading.kind === 'text') continue;
        readings.push({ text, reading });
        start = end - 1;
        break;
      }
    }
  }
  return readings;
}
