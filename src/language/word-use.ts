/** How a text uses a name of one word, and whether that shows it to be no short form of a longer name. */

export interface Use {
  readonly mentions: number;
  /** How many of them the name finder took for a person. */
  readonly asPerson: number;
  /** A sentence gives it a class that no person has. */
  readonly isThing: boolean;
  readonly isInTitle: boolean;
}

export const UNUSED: Use = { mentions: 0, asPerson: 0, isThing: false, isInTitle: false };

/** A word that is used this many times as often as the long name is hardly short for it. */
const FAR_MORE = 4;
/** The name finder misses many a lone surname, but seldom takes another word for one so often. */
const LEAST_PERSON_SHARE = 0.5;

export function bothUses(one: Use, other: Use): Use {
  return {
    mentions: one.mentions + other.mentions,
    asPerson: one.asPerson + other.asPerson,
    isThing: one.isThing || other.isThing,
    isInTitle: one.isInTitle || other.isInTitle,
  };
}

export function isPersonal({ mentions, asPerson, isThing }: Use): boolean {
  return !isThing && asPerson >= LEAST_PERSON_SHARE * mentions;
}

/**
 * A report on a person has the surname in its title, early and often too. So these signs count only where the word
 * is not used as a person's, and the long name is not what the text is about.
 */
export function standsAlone(word: Use, longName: Use, comesFirst: boolean): boolean {
  if (word.isThing) return true;
  if (isPersonal(word) || longName.isInTitle) return false;
  return comesFirst || word.isInTitle || word.mentions > FAR_MORE * longName.mentions;
}
