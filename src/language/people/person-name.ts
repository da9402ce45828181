/** Takes a person's name apart by its form: titles, degrees, initials, particles and "Family, Given". */

import { isFirstName } from '../analysis/words.js';
import type { LexiconEntry } from '../models/lexicon.js';
import { lookUp, UNLISTED } from '../models/lexicon.js';
import { LONG_DEGREE, GENERATION, PARTICLE, DOUBTFUL_DEGREE, TITLES } from './name-words.js';

export interface PersonName {
  /** As a sentence would have it, without titles and degrees: "Maren Holt" for "Prof. Dr. Holt, Maren". */
  readonly name: string;
  /** All before the family name, which may be initials. The two are left out unless it is clear where they part. */
  readonly givenName?: string;
  /** With its particles: "van der Berg". */
  readonly familyName?: string;
  readonly honorificPrefix?: string;
  readonly honorificSuffix?: string;
}

type Parts = Pick<PersonName, 'name' | 'givenName' | 'familyName'>;

/** Sources of patterns: "O'Neil", "d'Alembert" and "Won-ki"; and "A.", "A" and "J.-P.". */
export const NAME_WORD = String.raw`(?:(?:d|l|dell)['’]|[ae]l-)?\p{Lu}(?:['’]?[\p{L}\p{M}])+(?:[-‐][\p{L}\p{M}]+)*`;
export const INITIAL = String.raw`\p{Lu}(?:\.?-\p{L})?(?:\.|(?![\p{L}\p{M}'’]))`;

const MOST_CHARACTERS = 120;
const MOST_WORDS = 7;
const MOST_INITIALS = 3;
const LEADING_TITLES = new RegExp(`^${TITLES}(?=\\p{L})`, 'iu');
const TRAILING_DEGREES = new RegExp(`(?:${LONG_DEGREE}|(?<=[^\\s,] [^\\s,]+)${DOUBTFUL_DEGREE})+$`, 'u');
const TRAILING_GENERATION = new RegExp(`${GENERATION}$`, 'u');
const IS_WORD = new RegExp(`^${NAME_WORD}$`, 'u');
const IS_INITIALS = new RegExp(`^(?:${INITIAL})+$`, 'u');
const IS_PARTICLE = new RegExp(`^${PARTICLE}$`, 'i');
/** Marks of a footnote or an affiliation, and a nickname or a remark in brackets. */
const ASIDES = /[*†‡§¶✉\p{No}]+|(?<=\p{Ll})\d(?:,\d)*$|\s[("“][^()"“”]*[)"”]/gu;
const TITLE_IN_CHARACTERS = / ?(?:特任|名誉|客員)?(?:准?教授|副教授|講師|助教|博士|先生|교수)$/;
/** Chinese, Japanese and Korean names have the family name first, and often no space. */
const IN_CHARACTERS =
  /^([\p{sc=Han}\p{sc=Hangul}]{1,4}) ?([\p{sc=Han}\p{sc=Hangul}\p{sc=Hiragana}\p{sc=Katakana}]{1,4})$/u;

/**
 * Reads a text that is known or thought to name one person. Nothing if it has not the form of a name.
 * Whether it is one is for `likenessToPerson` to say.
 */
export function readPersonName(text: string): PersonName | undefined {
  if (text.length > MOST_CHARACTERS) return undefined;
  const tidy = text.normalize('NFC').replace(/\s+/g, ' ').replace(ASIDES, '').trim();
  const degrees = (TRAILING_DEGREES.exec(tidy) ?? TITLE_IN_CHARACTERS.exec(tidy))?.[0] ?? '';
  const titled = tidy.slice(0, tidy.length - degrees.length);
  const titles = titlesOf(titled);
  const generation = TRAILING_GENERATION.exec(titled)?.[0] ?? '';
  const parts = partsOf(titled.slice(titles.length, titled.length - generation.length));
  if (!parts) return undefined;
  return {
    ...parts,
    name: parts.name + generation.replace(',', ''),
    ...(titles && { honorificPrefix: titles.trim() }),
    ...(degrees && { honorificSuffix: degrees.replace(/^,? /, '') }),
  };
}

/** The titles that a text starts with, and the space after them. */
export function titlesOf(text: string): string {
  const titles = LEADING_TITLES.exec(text)?.[0] ?? '';
  // "MS Weaver" has initials, and "Professor of Law" is a post.
  const isOther = /^\p{Lu}{2} $/u.test(titles) || /^(?:of|for|in) /.test(text.slice(titles.length));
  return isOther ? '' : titles;
}

export function isInitials(word: string): boolean {
  return IS_INITIALS.test(word);
}

export function isGiven(word: string): boolean {
  return isInitials(word) || isFirstName(entryOf(word));
}

export function isParticle(word: string): boolean {
  return IS_PARTICLE.test(word);
}

/** In lower case and without accents. */
export function foldedWord(word: string): string {
  return word.normalize('NFD').replace(/\p{M}/gu, '').toLowerCase();
}

/** What the lexicon has for a word, or else for the first part of "Jean-Luc". */
export function entryOf(word: string): LexiconEntry {
  const folded = foldedWord(word);
  const entry = lookUp(folded);
  return entry === UNLISTED && folded.includes('-') ? lookUp(folded.split('-')[0]!) : entry;
}

function partsOf(text: string): Parts | undefined {
  const [, family, given] = IN_CHARACTERS.exec(text) ?? [];
  if (family) {
    return text.includes(' ') ? { name: text, givenName: given!, familyName: family } : { name: text };
  }

  // "A.Weaver" is two words.
  const sides = text.split(/ ?, ?/).map((side) => side.split(/ |(?<=\.)(?=\p{Lu}\p{Ll})/u));
  const words = sides.flat();
  const isInName = (word: string): boolean => IS_WORD.test(word) || isInitials(word) || isParticle(word);
  const isWellFormed = words.every((word, place) => isInName(word) || (place > 1 && /^[yei]$/.test(word)));
  const hasWord = words.some((word) => IS_WORD.test(word));
  if (!isWellFormed || !hasWord || sides.length > 2 || words.length > MOST_WORDS) return undefined;
  if (!sides[1]) return partsInOrder(words);
  // "Ann Weaver, Acme" is a name and something else.
  if (sides[0]!.length > 1 && isGiven(sides[0]![0]!) && !sides[1].some(isGiven)) return undefined;
  // "Beethoven, Ludwig van"
  const end = sides[1].findLastIndex((word) => !/^[\p{Ll}']+$/u.test(word)) + 1;
  return joined(sides[1].slice(0, end).map(dotted), [...sides[1].slice(end), ...sides[0]!]);
}

function partsInOrder(words: readonly string[]): Parts | undefined {
  const [first, last] = [words[0]!, words.at(-1)!];
  if (/^\p{Ll}+$/u.test(last)) return undefined;
  if (words.length === 1) return { name: first };

  // "Weaver A. B." and "Weaver AB", but not "Jean LI".
  const endsInCapitals = /^\p{Lu}{2,3}$/u.test(last) && !isCapitals(first) && !isFirstName(entryOf(first));
  if (!isInitials(first) && (isInitials(last) || endsInCapitals)) {
    // "Ann W." keeps her family name to herself.
    if (words.length === 2 && last.endsWith('.') && isFirstName(entryOf(first))) {
      return { name: words.join(' ') };
    }
    const end = words.findIndex((word) => isInitials(word) || word === last);
    return joined(words.slice(end).map(dotted), words.slice(0, end));
  }
  // "AB Weaver", but not "XU Jing".
  if (/^\p{Lu}{2,3}$/u.test(first) && !isCapitals(last) && !isParticle(first) && !isBorneAlone(first)) {
    return partsInOrder([...dotted(first).split(' '), ...words.slice(1)]);
  }
  // "DUPONT Jean" and "Jean DUPONT"
  const capitals = words.filter((word) => isCapitals(word) && (word.length > MOST_INITIALS || word === last));
  const others = words.filter((word) => !capitals.includes(word));
  if (capitals.length > 0 && others.length > 0 && !others.some(isParticle) && !words.every(isCapitals)) {
    return joined(others, capitals.map(capitalised));
  }
  const plain = words.every(isCapitals) ? words.map(capitalised) : words;
  const start = familyStartOf(plain);
  return start ? joined(plain.slice(0, start), plain.slice(start)) : { name: plain.join(' ') };
}

/** Nothing for "Gabriel García Márquez" and "Zhang Wei", which only their bearers could take apart. */
function familyStartOf(words: readonly string[]): number | undefined {
  if (/^\p{Ll}+$/u.test(words[0]!)) return undefined;
  const particle = words.findIndex((word, place) => place > 0 && isParticle(word) && !isGiven(word));
  const afterInitials = words.findLastIndex(isInitials) + 1;
  const isLeadingInitial = afterInitials === 1 && words.length > 2 && isGiven(words[1]!);
  if (afterInitials > 0 && !isLeadingInitial) return afterInitials;
  const start = particle > 0 ? particle : words.length - 1;
  const isFamily = (word: string): boolean => entryOf(word).category === 'LastName';
  const mayBeTurned = isFamily(words[0]!) && !isFamily(words.at(-1)!);
  return !mayBeTurned && words.slice(1, start).every(isGiven) ? start : undefined;
}

function joined(given: readonly string[], family: readonly string[]): Parts | undefined {
  if (given.length === 0 || family.every(isInitials)) return undefined;
  const [givenName, familyName] = [given.join(' '), family.join(' ')];
  return { name: `${givenName} ${familyName}`, givenName, familyName };
}

function isBorneAlone(word: string): boolean {
  return /[AEIOUY]/.test(word) && entryOf(word).category.endsWith('Name');
}

function isCapitals(word: string): boolean {
  return /^\p{Lu}[\p{Lu}'’-]+$/u.test(word) && !isInitials(word);
}

function capitalised(word: string): string {
  return word.replace(/(?<=\p{L})\p{L}+/gu, (rest) => rest.toLowerCase());
}

/** "AB" gives "A. B.". */
function dotted(word: string): string {
  return /^\p{Lu}{1,3}$/u.test(word) ? word.replace(/./gu, '$&. ').trim() : word;
}
