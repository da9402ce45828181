/** Tells the people in a list of authors from the organisations, and mends lists that are parted by commas. */

import {
  isGiven,
  isInitials,
  likenessToPerson,
  readPeople,
  readPersonName,
} from '../../language/people/index.js';
import { plainText } from './plain-text.js';
import type { Contributor } from './publication.js';

const OTHERS = /^(?:others|et\.? al\.?|anon(?:ymous|\.)?|\.\.\.|…)$/i;
const TRAILING_OTHERS = /,? et\.? al\.?$/i;
const GENERATION = /^(?:[JS]n?r\.?|[IVX]+|\d(?:st|nd|rd|th))$/i;
/** These make an organisation even of a name that the file does not mark as one. */
const GROUP =
  /\b(?:association|collaboration|commission|committee|consortium|council|foundation|group|initiative|institute|organi[sz]ation|society|team|university)\b/i;

/**
 * Reads one name as both formats write it: "Family, Given" or "Family, Jr., Given" in parts, or whole.
 * Gives none for "others", and several where the commas part people.
 */
export function contributorsIn(written: readonly string[]): Contributor[] {
  const parts = written
    .map((part) => plainText(part).replace(TRAILING_OTHERS, ''))
    .filter((part) => part !== '' && !OTHERS.test(part));
  const text = parts.join(', ');
  if (parts.length === 0) return [];
  if (parts.length === 1) return [wholeName(text)];
  if (GROUP.test(text)) {
    // BibTeX takes "The ATLAS Collaboration" for "Collaboration, The ATLAS".
    const isTurned = parts.length === 2 && /^(?:\p{Ll}+ )*\S+$/u.test(parts[0]!);
    return [{ type: 'Organization', name: isTurned ? parts.toReversed().join(' ') : text }];
  }

  const generation = parts.slice(1).find((part) => parts.length === 3 && GENERATION.test(part));
  const [family, given, ...more] = parts.filter((part) => part !== generation) as [
    string,
    string,
    ...string[],
  ];
  if (more.length > 0 || text.includes(';') || (isFullName(family) && !isGivenNames(given))) {
    const people = readPeople(text);
    if (people && people.length > 1) return people.map(({ text: name }) => wholeName(name));
    if (more.length > 0) return parts.map(wholeName);
  }
  const name = [given, family, generation].filter(Boolean).join(' ');
  return [{ type: 'Person', name, givenName: given, familyName: family }];
}

/** Braces or a closing comma mark an organisation, but are also put around people's names. */
export function markedAsOrganization(written: string): Contributor[] {
  const name = plainText(written);
  if (name === '' || OTHERS.test(name)) return [];
  return [likenessToPerson(name) === 'likely' ? wholeName(name) : { type: 'Organization', name }];
}

function wholeName(text: string): Contributor {
  if (GROUP.test(text)) return { type: 'Organization', name: text };
  const { name = text, givenName, familyName } = readPersonName(text) ?? {};
  return { type: 'Person', name, givenName, familyName };
}

function isFullName(text: string): boolean {
  const [first = '', second] = text.split(' ');
  return second !== undefined && isGiven(first);
}

function isGivenNames(text: string): boolean {
  const words = text.split(' ');
  return words.length === 1 || (isGiven(words.at(-1)!) && !isInitials(words[0]!)) || words.every(isInitials);
}
