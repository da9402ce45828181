/** What somebody may have meant by a name that nothing has. */

import { distance } from 'fastest-levenshtein';

const MAX_NEAR = 3;
/** The share of their letters that two spellings must agree in. It allows two slips in five letters. */
const LEAST_LIKENESS = 0.6;
/** A longer text is no name, and comparing takes the square of the length. */
export const MAX_NAME_LENGTH = 200;

/** Those that are spelt much like the name or have all its words, the likest first. */
export function nearestTo<Item>(
  name: string,
  items: readonly Item[],
  nameOf: (item: Item) => string,
): Item[] {
  const wanted = folded(name);
  const words = wanted.split(' ');
  const scored = items.flatMap((item) => {
    const other = folded(nameOf(item));
    const likeness = 1 - distance(wanted, other) / Math.max(wanted.length, other.length);
    const hasWords = words.every((word) => other.split(' ').includes(word));
    return hasWords || likeness >= LEAST_LIKENESS ? { item, score: likeness + Number(hasWords) } : [];
  });
  scored.sort((one, other) => other.score - one.score);
  return scored.slice(0, MAX_NEAR).map(({ item }) => item);
}

/** To be added to a sentence. Empty if there is nothing to offer. */
export function didYouMean(names: readonly string[]): string {
  return names.length > 0 ? ` Did you mean ${eitherOf([...new Set(names)])}?` : '';
}

export function eitherOf(names: readonly string[]): string {
  return new Intl.ListFormat('en', { type: 'disjunction' }).format(names);
}

export function quoted(text: string): string {
  return JSON.stringify(text.length > MAX_NAME_LENGTH ? `${text.slice(0, MAX_NAME_LENGTH)}…` : text);
}

function folded(text: string): string {
  const bare = text.slice(0, MAX_NAME_LENGTH).normalize('NFKD').replace(/\p{M}/gu, '');
  return bare
    .toLowerCase()
    .replace(/[\s\p{P}]+/gu, ' ')
    .trim();
}
