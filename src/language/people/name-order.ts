/** Some lists put the family name first without a comma, as in "Weaver Ann". Only several names together show that. */

import { isGiven } from './person-name.js';

/** Many family names are given names too, so one or two prove nothing. */
const FEWEST_TURNED = 3;
const TURNED_PER_PLAIN = 3;
/** The lexicon knows few names of some languages, and then a long list has some chance hits. */
const MOST_NAMES_PER_TURNED = 4;

export function areTurned(names: readonly string[]): boolean {
  const parted = names.map((name) => name.split(' '));
  // "Lin" is a given name too, but not after "Po-Chang".
  const turned = parted.filter((words) => !words[0]!.includes('-') && looksPlain(words.toReversed())).length;
  const plain = parted.filter(looksPlain).length;
  return turned >= Math.max(FEWEST_TURNED, TURNED_PER_PLAIN * plain, names.length / MOST_NAMES_PER_TURNED);
}

/** A name from such a list, as a sentence would have it. */
export function givenNameFirst(name: string): string {
  const words = name.split(' ');
  if (looksPlain(words)) return name;
  const familyEnd = words.findLastIndex((word, place) => place === 0 || !isGiven(word)) + 1;
  const start = Math.min(familyEnd, words.length - 1);
  return [...words.slice(start), ...words.slice(0, start)].join(' ');
}

function looksPlain(words: readonly string[]): boolean {
  return isGiven(words[0]!) && !isGiven(words.at(-1)!);
}
