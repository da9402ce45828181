/** Whether a short text is a person's name, by its form and by what the lexicon knows of its words. */

import { isFirstName } from '../analysis/words.js';
import type { LexiconEntry } from '../models/lexicon.js';
import { lookUp } from '../models/lexicon.js';
import { NOT_IN_NAMES } from './name-words.js';
import type { PersonName } from './person-name.js';
import { entryOf, foldedWord, isInitials, isParticle, readPersonName } from './person-name.js';

/**
 * `possible` has the form of a name and no word against it, as with most names that no list has. Pool it with
 * other evidence: a column whose names are all possible and many likely holds people.
 */
export type Likeness = 'likely' | 'possible' | 'unlikely';

const OTHER_NAMES = /Place|City|Country|Region|Organization|SportsTeam|Holiday/;

export function likenessToPerson(text: string): Likeness {
  const person = readPersonName(text);
  return person ? likenessOf(person) : 'unlikely';
}

export function likenessOf(person: PersonName): Likeness {
  if (!/\p{Lu}/u.test(person.name)) return 'possible';
  const all = person.name.replace(/ (?:Jr|Sr)\.?$/, '').split(' ');
  const words = all.filter((word, place) => {
    const isJoining = place > 0 && place < all.length - 1 && (isParticle(word) || word.length === 1);
    return !isInitials(word) && !isJoining;
  });
  if (words.some((word) => NOT_IN_NAMES.test(foldedWord(word)))) return 'unlikely';
  if (person.honorificPrefix || person.honorificSuffix) return 'likely';
  const whole = lookUp(foldedWord(person.name));
  const isOtherName = OTHER_NAMES.test(whole.category) || /[23c]/.test(whole.nameLists);
  if (all.length === 1 || (isOtherName && whole.nameField !== 'person')) return 'unlikely';

  const entries = words.map(entryOf);
  const plainWords = entries.filter((entry) => isOrdinary(entry) && !isBorne(entry)).length;
  const startsWithGivenName = !isInitials(all[0]!) && isFirstName(entries[0]!);
  if (startsWithGivenName) return plainWords === 0 ? 'likely' : plainWords === 1 ? 'possible' : 'unlikely';
  if (plainWords > 0) return 'unlikely';
  if (all.some(isInitials)) return 'likely';
  if (entries.every((entry) => isOrdinary(entry) && entry.category !== 'LastName')) return 'unlikely';
  const hasFamilyName = entries.at(-1)!.category === 'LastName';
  return !isOrdinary(entries[0]!) && (hasFamilyName || entries.every(isBorne)) ? 'likely' : 'possible';
}

/** An English word. */
function isOrdinary({ lowerCaseTags, baseForms }: LexiconEntry): boolean {
  return baseForms !== '' || /^(?!NNP|FW)./.test(lowerCaseTags);
}

/** Some person has it as a name. */
function isBorne({ nameLists, category, nameField }: LexiconEntry): boolean {
  return nameLists.includes('h') || category.endsWith('Name') || nameField === 'person';
}
