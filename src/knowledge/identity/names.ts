/** Names in a form in which they compare, and the tests of whether two may be one thing's. */

import { LRUCache } from 'lru-cache';
import { getOrInsert } from '../../collections/get-or-insert.js';
import { withoutFoldedLegalForm } from '../../language/legal-forms.js';
import { readPersonName, titlesOf } from '../../language/people/index.js';

/** Longer texts are no names. */
export const MAX_NAME_LENGTH = 400;

const UNACCENTED: Readonly<Record<string, string>> = {
  ß: 'ss',
  ø: 'o',
  ł: 'l',
  đ: 'd',
  ı: 'i',
  æ: 'ae',
  œ: 'oe',
};
const WITHOUT_SPACES = /(?<=[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}]) (?=\P{ASCII})/gu;

/** Without case, accents and punctuation. Keeps `+` and `#`, which tell "C" from "C++" and "C#". */
export function fold(text: string): string {
  let plain = text.toLowerCase();
  const isAscii = !/[^ -~]|&#/.test(plain);
  if (!isAscii) {
    plain = plain
      .replace(/&#(\d{1,5});/g, (_reference, code: string) =>
        String.fromCodePoint(Number(code)).toLowerCase(),
      )
      .normalize('NFKD')
      .replace(/(?<=\p{Script=Latin})\p{M}+/gu, '')
      .replace(/[ßøłđıæœ]/g, (letter) => UNACCENTED[letter]!);
  }
  const words = plain
    .replaceAll('&', ' and ')
    .replace(/['’]/g, '')
    .match(isAscii ? /[a-z\d][a-z\d+#]*/g : /[\p{L}\p{N}][\p{L}\p{M}\p{N}+#]*/gu);
  const folded = (words ?? []).join(' ').replace(/^the /, '');
  return isAscii ? folded : folded.replace(WITHOUT_SPACES, '');
}

const PLAIN_NAME = /^(?:[A-Z](?:[a-z]+|\.)? )*[A-Z][a-z]+$/;

/** A graph's reader asks for one name several times. Few, since a name may keep its graph's whole text alive. */
const foldedPeople = new LRUCache<string, string>({ max: 100 });

/** Given names first, without titles. The parts of a double name are tied by `-`. */
export function foldPerson(text: string): string {
  return getOrInsert<string, string>(foldedPeople, text, () => readPerson(text));
}

function readPerson(text: string): string {
  if (PLAIN_NAME.test(text) && titlesOf(text) === '') return text.toLowerCase().replaceAll('.', '');
  // A letter that was lost in a change of encoding is still a letter.
  const whole = text.replace(/(?<=\p{L})[?\uFFFD]|[?\uFFFD](?=\p{L})/gu, 'x');
  const name = (readPersonName(whole)?.name ?? whole).replace(/, (?=[JS]r\b)/, ' ');
  const words = name.split(/[\s.]+/).map((word) => fold(word).replaceAll(' ', '-'));
  return words
    .filter((word) => word !== '')
    .join(' ')
    .replace(WITHOUT_SPACES, '');
}

const SPELT_OUT: Readonly<Record<string, string>> = {
  lab: 'laboratory',
  univ: 'university',
  dept: 'department',
  inst: 'institute',
  center: 'centre',
};

export function foldOrganization(text: string): string {
  const words = withoutFoldedLegalForm(fold(text)).split(' ');
  // "ISTI-CNR" is "CNR-ISTI".
  if (/^\p{Lu}{2,}[ /-]+\p{Lu}{2,}$/u.test(text)) words.sort();
  return words.map((word) => (Object.hasOwn(SPELT_OUT, word) ? SPELT_OUT[word]! : word)).join(' ');
}

/** A model's code is one word, however it is punctuated. */
export function foldProduct(text: string): string {
  return fold(text.replace(/\S+/g, (chunk) => (/\d/.test(chunk) ? chunk.replace(/[-/.]/g, '') : chunk)));
}

/** English short forms that stand for one name, or for a man's and a woman's. */
const SHORT_GIVEN_NAMES = new Map(
  `alex:alexand andy:andrew ben:benjamin chris:christ dan:daniel dave:david doug:douglas greg:gregory jeff:jeffrey
  jen:jennifer jenny:jennifer jim:james joe:joseph jon:jonathan josh:joshua kate:katherine kathy:kath ken:kenneth
  matt:matthew mike:michael nick:nicholas phil:phil rob:robert sam:sam steve:ste tim:timothy tom:thomas
  will:william zach:zachar`
    .split(/\s+/)
    .map((pair) => pair.split(':') as [string, string]),
);

/** So many bear a short family name, such as Li or Kim, that a further word in the name makes another person. */
const MIN_TELLING_FAMILY_LENGTH = 5;

const isInitial = (word: string): boolean => /^\p{Ll}(?:-\p{Ll})*$/u.test(word);

/** A person's name that may stand for several, such as "a weaver". */
export function hasOnlyInitials(name: string): boolean {
  const words = name.split(' ');
  return words.length > 1 && words.slice(0, -1).every(isInitial);
}

/** A lone "Ann" or "admin" names nobody in particular, but a name in Chinese characters is whole. */
export function isWholeName(name: string): boolean {
  return name.includes(' ') || /^\p{Lo}{3,}$/u.test(name);
}

const GENERATION = /^(?:jr|sr|ii|iii)$/;

/** An initial and a family name. Two names of one person have one of these in common. */
export function stemsOf(name: string): string[] {
  const [first, ...rest] = name.split(' ') as [string, ...string[]];
  if (rest.length === 1 && rest[0]!.length > 1 && !rest[0]!.includes('-')) return [`${first[0]} ${rest[0]}`];
  const families = rest
    .filter((word) => !GENERATION.test(word))
    .slice(-2)
    .flatMap((word) => word.split('-'));
  return families.filter((family) => family.length > 1).map((family) => `${first[0]} ${family}`);
}

/** An initial or a short form, which may stand for other given names. */
export function isAbridged(givenName: string): boolean {
  return isInitial(givenName) || SHORT_GIVEN_NAMES.has(givenName);
}

function isFormOf(word: string, fuller: string): boolean {
  if (word.replaceAll('-', '') === fuller.replaceAll('-', '')) return true;
  if (isInitial(word)) return fuller.replace(/(?<=[^-])[^-]+/g, '').startsWith(word);
  const stem = SHORT_GIVEN_NAMES.get(word);
  return stem !== undefined && fuller.startsWith(stem);
}

function agree(word: string, other: string): boolean {
  return isFormOf(word, other) || isFormOf(other, word);
}

/** A name's words, with a double family name as one word if the model has it so. */
function wordsTiedAs(model: string, name: string): string[] {
  const family = model.slice(model.lastIndexOf(' '));
  const untied = family.replaceAll('-', ' ');
  return (name.endsWith(untied) ? name.slice(0, -untied.length) + family : name).split(' ');
}

/** Either may have initials for names, and lack middle names or the second half of a double family name. */
export function mayBeOnePerson(one: string, other: string): boolean {
  const [few, many] = [wordsTiedAs(other, one), wordsTiedAs(one, other)].sort(
    (a, b) => a.length - b.length || a.at(-1)!.length - b.at(-1)!.length,
  ) as [string[], string[]];
  if (few.at(-1) !== many.at(-1) && GENERATION.test(many.at(-1)!)) return false;
  if (few.length < 2 || !agree(few[0]!, many[0]!)) return one === other;
  const family = few.at(-1)!;
  const isTelling = family.length >= MIN_TELLING_FAMILY_LENGTH;
  const hasFamily = (word: string): boolean =>
    word === family || (isTelling && word.split('-').includes(family));
  const end = many.findLastIndex(hasFamily);
  if (end < (isTelling ? Math.max(1, many.length - 2) : many.length - 1)) return false;

  const middle = many.slice(1, end);
  if (few.length === 2) return isTelling || isInitial(few[0]!) || middle.every(isInitial);
  return few.slice(1, -1).every((word, place) => place >= middle.length || agree(word, middle[place]!));
}

/** The share of the shorter name's words that the other must have, where a key already speaks for them. */
const MIN_SHARED_WORDS = 0.6;

/** Whether two names let a shared key stand. Names in different scripts say nothing against it. */
export function areCompatible(one: string, other: string, isPerson: boolean): boolean {
  if (one.replace(/[ -]/g, '') === other.replace(/[ -]/g, '')) return true;
  if (/[a-z]/.test(one) !== /[a-z]/.test(other)) return true;
  const [few, many] = [one.split(/[ -]/), other.split(/[ -]/)].sort((a, b) => a.length - b.length) as [
    string[],
    string[],
  ];
  if (isPerson) return few.every((word) => many.includes(word)) || mayBeOnePerson(one, other);
  if (few.length === 1 && isAcronymOf(few[0]!, many)) return true;
  const numbers = (words: string[]): string[] => words.filter((word) => /^\d+$/.test(word));
  if (numbers(many).length > 0 && numbers(few).some((number) => !many.includes(number))) return false;
  const shared = few.filter((word) => many.includes(word)).length;
  // "Ipswich County Library" and "Ipswich Gainsborough Library" each have a word that the other lacks.
  return shared === few.length || shared - 1 >= MIN_SHARED_WORDS * few.length;
}

function isAcronymOf(word: string, words: readonly string[]): boolean {
  let place = 0;
  for (const each of words) if (each[0] === word[place]) place++;
  return word.length > 1 && place === word.length && word[0] === words[0]![0];
}
