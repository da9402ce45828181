/**
 * How alike two providers' entities are. Names compare by the cosine of their words, of which the rare ones weigh most.
 * A name alone never makes a pair sure: that takes a second fact, such as an author, an address or a model's code.
 */

import { distance } from 'fastest-levenshtein';
import type { Marks } from './marks.js';
import { differenceOf, FIRM, sharedValue, valuesOf } from './marks.js';
import { hasOnlyInitials, isWholeName } from './names.js';

export interface Likeness {
  /** Orders the candidates of one entity. */
  readonly score: number;
  /** Enough for a link, unless another candidate comes close. */
  readonly isSure: boolean;
  readonly evidence: string;
}

type Family = 'person' | 'place' | 'event' | 'work' | 'product';

export interface Description {
  readonly marks: Marks;
  readonly family: Family | undefined;
  /** The longest. */
  readonly name: string;
  readonly words: ReadonlySet<string>;
  /** What it is filed under: its words, and whatever else may find its like. */
  readonly tokens: readonly string[];
}

export interface Weighed extends Description {
  /** For each of its words. */
  readonly weights: readonly number[];
}

const FAMILIES: Readonly<Record<string, Family>> = {
  person: 'person',
  organization: 'place',
  place: 'place',
  event: 'event',
  work: 'work',
  product: 'product',
};

const MAX_WORDS = 40;
/** With a close title and the same year, this share of common authors is a sign of one work. */
const MIN_AUTHOR_SHARE = 0.5;

export function describe(marks: Marks): Description {
  const family = [...valuesOf(marks, 'kind')].map((kind) => FAMILIES[kind]).find(Boolean);
  const names = [...valuesOf(marks, 'name')].sort(
    (one, other) => other.length - one.length || (one < other ? -1 : 1),
  );
  const name = names[0] ?? '';
  if (!family || !name) return { marks, family: undefined, name, words: new Set(), tokens: [] };
  if (family === 'person') {
    const tokens = names.filter((each) => isWholeName(each) && !hasOnlyInitials(each));
    return { marks, family, name, words: new Set(), tokens };
  }
  const words = new Set(name.split(' ').slice(0, MAX_WORDS));
  const more = family === 'product' ? codesOf(words).map(stemOfCode) : valuesOf(marks, 'phone');
  return { marks, family, name, words, tokens: [...new Set([...words, name.replaceAll(' ', ''), ...more])] };
}

/** Nothing for two that are not worth a person's look. */
export function likenessOf(one: Weighed, other: Weighed): Likeness | undefined {
  if (one.family !== other.family || differenceOf(one.marks, other.marks, FIRM, true)) return undefined;
  if (one.family === 'person') return ofPeople(one.marks, other.marks);
  const names = cosineOf(one, other);
  const judge = { work: ofWorks, place: ofPlaces, event: ofEvents, product: ofProducts }[one.family!];
  const verdict = judge(one, other, names);
  if (!verdict) return undefined;
  const ofNames = names === 1 ? 'the same name' : `names that are ${Math.round(100 * names)}% alike`;
  const isOtherEdition = one.marks.has('isbn') && other.marks.has('isbn');
  const evidence = [ofNames, ...verdict.shared.map((fact) => `the same ${fact}`)].join(', ');
  return { score: verdict.score, isSure: verdict.isSure && !isOtherEdition, evidence };
}

interface Verdict {
  readonly score: number;
  readonly isSure: boolean;
  readonly shared: readonly string[];
}

/** How alike two names are. */
const NEARLY_EQUAL = 0.9;
const CLOSE = 0.7;
const SIMILAR = 0.5;
const RELATED = 0.3;
const FAINT = 0.1;
/** Shorter names, such as "Editorial" or "Open Day", come up everywhere. */
const MIN_TELLING_WORDS = 4;
/** From this length on, two words that differ in one letter are one word misspelt. */
const MIN_MISSPELT_LENGTH = 5;
const MIN_MISSPELT_NAME_LENGTH = 4;

function cosineOf(one: Weighed, other: Weighed): number {
  if (one.name.replaceAll(' ', '') === other.name.replaceAll(' ', '')) return 1;
  const sums = (of: Weighed, against: Weighed): [shared: number, all: number] => {
    let [shared, all, place] = [0, 0, 0];
    for (const word of of.words) {
      const square = of.weights[place++]! ** 2;
      all += square;
      if (against.words.has(word) || hasNearly(against.words, word)) shared += square;
    }
    return [shared, all];
  };
  const [[sharedByOne, allOfOne], [sharedByOther, allOfOther]] = [sums(one, other), sums(other, one)];
  return Math.sqrt((sharedByOne / allOfOne) * (sharedByOther / allOfOther));
}

function hasNearly(words: ReadonlySet<string>, word: string, minLength = MIN_MISSPELT_LENGTH): boolean {
  if (word.length < minLength || /\d/.test(word)) return false;
  for (const each of words) {
    const isNear = each.length >= minLength && Math.abs(each.length - word.length) <= 1;
    if (isNear && (each[0] === word[0] || each[1] === word[1]) && distance(each, word) <= 1) return true;
  }
  return false;
}

/** The facts in which both agree, in words. */
function sharedFacts(one: Description, other: Description, facts: Record<string, string>): string[] {
  return Object.keys(facts).flatMap((scheme) =>
    sharedValue(one.marks, other.marks, scheme) ? facts[scheme]! : [],
  );
}

function ofPeople(one: Marks, other: Marks): Likeness {
  const hasWork = sharedValue(one, other, 'wrote') !== undefined;
  const hasColleague = sharedValue(one, other, 'with') !== undefined;
  const evidence = hasColleague ? 'the same name, and a co-author in common' : 'the same name';
  return { score: Number(hasWork) + Number(hasColleague), isSure: hasColleague, evidence };
}

function ofWorks(one: Description, other: Description, names: number): Verdict | undefined {
  if (names < RELATED) return undefined;
  const [authors, others] = [valuesOf(one.marks, 'author'), valuesOf(other.marks, 'author')];
  const common = [...authors].filter(
    (author) => others.has(author) || hasNearly(others, author, MIN_MISSPELT_NAME_LENGTH),
  ).length;
  const authorShare = common && common / Math.max(authors.size, others.size);
  const hasYear = sharedValue(one.marks, other.marks, 'year') !== undefined;
  const wordCount = Math.min(one.words.size, other.words.size);
  const isLong = wordCount >= MIN_TELLING_WORDS;
  if (common === 0 && names < (isLong ? CLOSE : 1)) return undefined;

  const isOtherYear = !hasYear && one.marks.has('year') && other.marks.has('year');
  const isWithin = wordCount >= MIN_TELLING_WORDS - 1 && hasAllWordsOfOne(one, other);
  const arePapers = [one, other].every(({ marks }) => valuesOf(marks, 'form').has('paper'));
  const lacksAuthors = authors.size === 0 || others.size === 0;
  const signs = [
    names >= NEARLY_EQUAL && common > 0 && (hasYear || isLong),
    names === 1 && arePapers && lacksAuthors && wordCount >= (hasYear ? 1 : 2) * MIN_TELLING_WORDS,
    names >= CLOSE && hasYear && authorShare >= MIN_AUTHOR_SHARE,
    names >= SIMILAR && hasYear && authorShare === 1 && (common > 1 || isWithin),
  ];
  return {
    score: names + authorShare / 2 - Number(isOtherYear),
    isSure: signs.includes(true) && !isOtherYear && !differIn(NUMBER, one, other),
    shared: [...(common > 0 ? ['authors'] : []), ...(hasYear ? ['year'] : [])],
  };
}

const NUMBER = /^(?:\d+|[ivx]{1,4})$/;

/** Each has a word of this sort that the other lacks, as "Part I" and "Part II" do. */
function differIn(sort: RegExp, one: Description, other: Description): boolean {
  const hasOwn = (of: Description, against: Description): boolean =>
    [...of.words].some((word) => sort.test(word) && !against.words.has(word));
  return hasOwn(one, other) && hasOwn(other, one);
}

function hasAllWordsOfOne(one: Description, other: Description): boolean {
  const [few, many] = one.words.size < other.words.size ? [one, other] : [other, one];
  return [...few.words].every((word) => many.words.has(word));
}

/** Organisations too. The shops of a chain share a name, and those of a mall an address. */
function ofPlaces(one: Description, other: Description, names: number): Verdict | undefined {
  const shared = sharedFacts(one, other, { phone: 'telephone number', street: 'address' });
  const hasPhone = shared.includes('telephone number');
  if (names < (hasPhone ? 0 : shared.length > 0 ? RELATED : NEARLY_EQUAL)) return undefined;
  const least = shared.length === 2 ? RELATED : hasPhone ? SIMILAR : NEARLY_EQUAL;
  const isSure = shared.length > 0 && (names >= least || (hasPhone && hasAllWordsOfOne(one, other)));
  return { score: names + shared.length / 2, isSure, shared };
}

function ofEvents(one: Description, other: Description, names: number): Verdict | undefined {
  const shared = sharedFacts(one, other, { day: 'date', venue: 'place' });
  if (names < (shared.length === 2 ? SIMILAR : NEARLY_EQUAL)) return undefined;
  const isTelling = one.words.size >= MIN_TELLING_WORDS && other.words.size >= MIN_TELLING_WORDS;
  const isElsewhere = one.marks.has('venue') && other.marks.has('venue') && !shared.includes('place');
  const isSure = shared.length === 2 ? names >= CLOSE : shared.includes('date') && isTelling && !isElsewhere;
  return { score: names + shared.length / 2, isSure: isSure && !differIn(NUMBER, one, other), shared };
}

/** Shorter ones are sizes and counts. */
const MIN_CODE_LENGTH = 4;
const MEASURE =
  /^\d+(?:x\d+)?(?:[kmgt]b|[kmg]?hz|[cm]m|ml|kg|mp|mah|in|inch|ft|oz|lbs?|th|way|port|pack|piece|[gpiwvx])$|^\d+in1$|^(?:19|20)\d\d$/;

function codesOf(words: Iterable<string>): string[] {
  return [...words].filter(
    (word) => word.length >= MIN_CODE_LENGTH && /\d/.test(word) && !MEASURE.test(word),
  );
}

/** Letters after the last digit mostly name a colour or a market. */
function stemOfCode(code: string): string {
  return code.replace(/\D+$/, '');
}

function ofProducts(one: Description, other: Description, names: number): Verdict | undefined {
  const match = Math.max(codeMatchOf(one, other), codeMatchOf(other, one));
  if (names < (match > 0 ? FAINT : RELATED)) return undefined;
  const isVariant = match < 1 && differIn(COLOUR, one, other);
  const isSure = match > 0 && !isVariant && (match === 1 || names >= RELATED);
  return { score: names + match, isSure, shared: match > 0 ? ["model's code"] : [] };
}

const COLOUR = /^(?:black|white|silver|gr[ae]y|red|green|blue|yellow|pink|purple|orange|brown|gold)$/;
/** What a code counts for that only begins the other, as a model's code does that of one of its colours. */
const PART_OF_CODE = 0.6;

/** How well the other's name bears out the codes that are one's own. */
function codeMatchOf(one: Description, other: Description): number {
  const [codes, others] = [ownCodesOf(one), ownCodesOf(other)];
  const longestOf = (all: readonly string[], code: string): string =>
    all.reduce((longest, each) => (each.startsWith(longest) ? each : longest), code);
  let best = 0;
  for (const code of codes) {
    const [fullest, counterpart] = [longestOf(codes, code), longestOf(others, stemOfCode(code))];
    if (others.includes(fullest) && longestOf(others, fullest) === fullest) return 1;
    // "DMC-FS3A" and "DMC-FS3K" are siblings.
    if (!fullest.startsWith(counterpart) && !counterpart.startsWith(fullest)) continue;
    const isBegun = others.some((each) => each.startsWith(code));
    const isSpeltApart = /\D/.test(code) && !others.includes(code) && hasRun([...other.words], code);
    if (isBegun || isSpeltApart) best = PART_OF_CODE;
  }
  return best;
}

/** An accessory names the model that it is for, and its own code before that or at the end. */
function ownCodesOf({ name }: Description): string[] {
  const [head, ...fitted] = name.split(' for ') as [string, ...string[]];
  const own = codesOf(head.split(' '));
  const last = fitted.at(-1)?.split(' ') ?? [];
  return last.length > 2 ? [...own, ...codesOf(last.slice(-1))] : own;
}

/** Whether some words in a row spell a code. */
function hasRun(words: readonly string[], code: string): boolean {
  return words.some((_word, start) =>
    [2, 3, 4].some(
      (length) => code.startsWith(words[start]!) && words.slice(start, start + length).join('') === code,
    ),
  );
}
