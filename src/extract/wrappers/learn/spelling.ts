/** Finds how a page writes a value that is known in another form: `1299.00` as `1.299 €`, `2010-06` as `June 2010`. */
import { isText } from 'domhandler';
import { valueOf } from '../../../rdf/term.js';
import type { Reading } from '../../values/index.js';
import { readValue } from '../../values/index.js';
import { contentOf } from '../rule.js';
import type { Scope } from '../scope.js';
import { keyOf, tidy } from '../text.js';
import { locate, placesIn } from './locate.js';

/** "Tuesday, 3 March 2020 at 2:30 pm" has seven. */
const MAX_WORDS_IN_VALUE = 7;
const MAX_TEXT_SEARCHED = 400;

/** Nothing when the page does not show the value. */
export function spellingOf(value: string, scope: Scope): string | undefined {
  const { whole, partial } = locate(value, scope);
  if (whole.some((place) => !place.attribute)) return value;
  const known = readValue(value, 'en');
  const written = known.kind === 'text' ? [] : readingsIn(scope);
  const same = written.find(({ reading }) => isSame(reading, known));
  if (same) return same.text;
  if (partial.some((place) => !place.attribute)) return value;
  const similar = written.find(({ reading }) => isSameDateRoughly(reading, known));
  return similar?.text ?? (whole.length + partial.length > 0 ? value : linkTo(value, scope));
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

const readingsByScope = new WeakMap<Scope, { text: string; reading: Reading }[]>();

/** Every longest run of words that reads as a number or a date. */
function readingsIn(scope: Scope): readonly { text: string; reading: Reading }[] {
  let readings = readingsByScope.get(scope);
  if (readings) return readings;
  readings = [];
  for (const { node, key } of placesIn(scope)) {
    if (!isText(node) || key.length > MAX_TEXT_SEARCHED || !/\d/.test(key)) continue;
    const words = contentOf(node, undefined).split(' ');
    for (let start = 0; start < words.length; start++) {
      for (let end = Math.min(start + MAX_WORDS_IN_VALUE, words.length); end > start; end--) {
        const text = tidy(words.slice(start, end).join(' ')).replace(/^\(|[.)]+$/g, '');
        const reading = readValue(text, scope.locale);
        if (reading.kind === 'text') continue;
        readings.push({ text, reading });
        start = end - 1;
        break;
      }
    }
  }
  readingsByScope.set(scope, readings);
  return readings;
}
