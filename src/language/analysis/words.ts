/** Everything that the models read about a spelling, worked out once and kept as numbers. */

import { BoundedMap } from '../../collections/bounded-map.js';
import { hashText } from '../../text/hashing.js';
import { baseOf } from '../lemmas.js';
import type { LexiconEntry } from '../models/lexicon.js';
import { lookUp } from '../models/lexicon.js';
import { OPEN_TAGS, tagNumber } from './tags.js';

export interface Word {
  /** In lower case, with plain quotes and dashes. */
  readonly plain: string;
  readonly entry: LexiconEntry;
  readonly hasCapital: boolean;
  readonly hasDigit: boolean;
  /** Whether the lexicon knows it as a name and as nothing else. */
  readonly isOnlyName: boolean;
  readonly possibleTags: readonly number[];
  /** The rest are hashes. */
  readonly id: number;
  /** The same as `id` for a frequent word; for a rare one, what it has in common with others. */
  readonly frequentId: number;
  readonly shape: number;
  readonly prefix: number;
  readonly suffix2: number;
  readonly suffix3: number;
  readonly suffix4: number;
  readonly listedTags: number;
  readonly likeliestTag: number;
  readonly forms: number;
  readonly nounField: number;
  readonly verbField: number;
  readonly category: number;
  readonly nameLists: number;
  /** Whether it is known as a common word, as a name, as both or as neither. */
  readonly commonness: number;
  /** The best single guess at what it names. */
  readonly nameKind: number;
}

/** Bounds the memory that a long crawl's rare words take. */
const MOST_KEPT_WORDS = 40_000;
/** From this length on, V8 makes a substring point into its text, which a cache would then keep alive. */
const SLICED_LENGTH = 13;

const PLAIN_FORMS = new Map([
  ...['“', '”', '``', "''", '„', '«', '»'].map((quote) => [quote, '"'] as const),
  ...['‘', '`'].map((quote) => [quote, "'"] as const),
  ...['—', '–', '―'].map((dash) => [dash, '--'] as const),
  ...['‐', '‑'].map((hyphen) => [hyphen, '-'] as const),
  ...['€', '£', '¥', '₹'].map((currency) => [currency, '$'] as const),
  ['…', '...'],
]);
const NAME_TAGS = ['NNP', 'NNPS'].map(tagNumber);
/** The models were trained on the shapes of this many characters. */
const SHAPE_LENGTH = 16;

const words = new BoundedMap<string, Word>(MOST_KEPT_WORDS);

export function wordOf(text: string): Word {
  const known = words.get(text);
  if (known) return known;
  const copy = text.length < SLICED_LENGTH ? text : structuredClone(text);
  const word = describe(copy);
  words.set(copy, word);
  return word;
}

/** Whether a noun names a role that a person has: "chemist", "CEO". */
export function isRole({ plain, entry }: Word): boolean {
  return entry.nounField === 'person' || /^(?:ceo|cto|cfo|coo|co-founder|head|chair)$/.test(plain);
}

export function isFirstName({ category }: LexiconEntry): boolean {
  return /aleName|FirstName/.test(category);
}

function describe(text: string): Word {
  const lowerCase = text.toLowerCase();
  const plain = PLAIN_FORMS.get(text) ?? lowerCase.replaceAll('’', "'");
  const entry = lookUp(plain);
  const hasCapital = lowerCase !== text;
  const hasDigit = /\d/.test(text);
  const noun = baseOf(plain, 'n');
  const verb = baseOf(plain, 'v');
  const nounField = entry.nounField || (noun ? lookUp(noun).nounField : '');
  const verbField = entry.verbField || (verb ? lookUp(verb).verbField : '');
  const isCommon = entry.baseForms !== '' || noun !== undefined || verb !== undefined;
  const likeliestTag = entry.lowerCaseTags.split(' ', 1)[0]!;
  const nameKind = nameKindOf(entry);
  const shape = shapeOf(text);
  const id = hashText(hasDigit ? plain.replace(/\d/g, '0') : plain);
  return {
    plain,
    entry,
    hasCapital,
    hasDigit,
    isOnlyName: !isCommon && likeliestTag === '' && nameKind !== '',
    possibleTags: possibleTags(entry, hasCapital),
    id,
    frequentId: entry.treebankTags || hasDigit ? id : hashText(`${nounField} ${hasCapital}`),
    shape: hashText(shape),
    prefix: hashText(plain.slice(0, 3)),
    suffix2: hashText(plain.slice(-2)),
    suffix3: hashText(plain.slice(-3)),
    suffix4: hashText(plain.slice(-4)),
    listedTags: hashText(entry.lowerCaseTags || shape),
    likeliestTag: hashText(hasCapital ? `${likeliestTag} ${entry.capitalizedTag}` : likeliestTag),
    forms: hashText(`${entry.baseForms} ${noun !== undefined} ${verb !== undefined}`),
    nounField: hashText(nounField),
    verbField: hashText(verbField),
    category: hashText(entry.category),
    nameLists: hashText(`${entry.nameLists} ${entry.nameField}`),
    commonness: hashText(`${isCommon} ${likeliestTag !== ''} ${entry.capitalizedTag.startsWith('NNP')}`),
    nameKind: hashText(nameKind || (isCommon || likeliestTag ? 'common' : '')),
  };
}

const NAME_CATEGORIES =
  /Name|Person|Honorific|Demonym|Country|City|Region|Place|Org|SportsTeam|Month|WeekDay/;

function nameKindOf({ category, nameField, nameLists, lowerCaseTags }: LexiconEntry): string {
  if (NAME_CATEGORIES.test(category)) return category.replace(/(?:Male|Female)Name/, 'FirstName');
  return lowerCaseTags === '' ? nameField || nameLists : '';
}

function possibleTags(entry: LexiconEntry, hasCapital: boolean): readonly number[] {
  if (entry.treebankTags === '') return OPEN_TAGS;
  const listed = `${entry.treebankTags} ${entry.lowerCaseTags}`.split(' ').map(tagNumber);
  return [...new Set([...listed, ...(hasCapital ? NAME_TAGS : [])])].filter((tag) => tag >= 0);
}

/** "McDonald" gives "XxXx", and "1984" gives "dddd". */
function shapeOf(text: string): string {
  return text
    .slice(0, SHAPE_LENGTH)
    .replace(/[\p{Ll}\p{M}]+/gu, 'x')
    .replace(/\p{Lu}/gu, 'X')
    .replace(/\d/g, 'd')
    .replace(/(.)\1{4,}/g, '$1$1$1$1$1');
}
