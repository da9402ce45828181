/** Reads a run of people's names, as a citation or a byline starts with. Each style is tried, and the longest reading wins. */

import { likenessOf } from './likeness.js';
import { AND_OTHERS, CONJUNCTION, LONG_DEGREE, GENERATION, PARTICLE } from './name-words.js';
import type { PersonName } from './person-name.js';
import { INITIAL, NAME_WORD, readPersonName, titlesOf } from './person-name.js';

export interface Author extends PersonName {
  /** The name as written, and where it starts. */
  readonly text: string;
  readonly index: number;
}

export interface AuthorRun {
  readonly authors: readonly Author[];
  /** Where the rest of the line starts. */
  readonly end: number;
  /** It ends in "et al.". */
  readonly hasOthers: boolean;
}

const sticky = (source: string): RegExp => new RegExp(source, 'uy');

const FAMILY = String.raw`(?:${PARTICLE}\s){0,3}${NAME_WORD}(?:\s(?:${PARTICLE}\s){0,2}${NAME_WORD})?`;
const INITIALS = String.raw`${INITIAL}(?:\s?${INITIAL}){0,3}`;
const LATE_PARTICLES = String.raw`(?:\s${PARTICLE}(?=[\s,;.]|$)){0,2}`;
const NICKNAME = String.raw`[("“]${NAME_WORD}[)"”]`;

/** "Ann B. Weaver" */
const IN_ORDER = sticky(
  String.raw`(?:${INITIAL}\s?|(?:${NAME_WORD}|${PARTICLE}|${NICKNAME})\s){1,6}${NAME_WORD}(?:${GENERATION})?(?:${LONG_DEGREE})*`,
);
/** "Weaver, A. B." */
const WITH_INITIALS = sticky(String.raw`${FAMILY},\s?${INITIALS}${LATE_PARTICLES}(?:${GENERATION})?`);
/** "Weaver AB" and "Weaver A.B." */
const WITHOUT_COMMA = sticky(String.raw`${FAMILY}\s(?:\p{Lu}{1,3}(?![\p{L}-]|\.\s?\p{Lu}\.)|${INITIALS})`);
/** "Weaver, A. B., Miller C., Rossi, D.", as lists that are typed by hand come out. */
const WITH_ANY_COMMA = sticky(String.raw`${FAMILY}(?:,\s?|\s)${INITIALS}`);
/** "Weaver, Ann B." */
const TURNED = sticky(
  String.raw`${FAMILY}(?<!\p{Lu}{2}),\s${NAME_WORD}(?:\s${NAME_WORD})?(?:\s${INITIALS})?${LATE_PARTICLES}`,
);
const IN_CHARACTERS = sticky(String.raw`\p{Lo}{1,4}\s?\p{Lo}{1,4}(?!\p{L})`);

/** The form of the first name, and of those after it. Some styles turn only the first. */
const STYLES = [
  { first: IN_ORDER, others: [IN_ORDER] },
  { first: WITH_INITIALS, others: [WITH_INITIALS, IN_ORDER] },
  { first: WITHOUT_COMMA, others: [WITHOUT_COMMA] },
  { first: WITH_ANY_COMMA, others: [WITH_ANY_COMMA] },
  { first: TURNED, others: [TURNED, IN_ORDER] },
  { first: IN_CHARACTERS, others: [IN_CHARACTERS] },
];

const MARKS = sticky(String.raw`(?:\s?[*†‡§¶✉#\p{No}]+|\d(?:,\d)*(?!\d))*`);
/** A remark on one name, such as an affiliation, may come before it. */
const SEPARATOR = sticky(
  String.raw`(?:\s\((?:[^()\d]|(?<=\p{L})\d|\([^()]{1,20}\)){1,200}\))?(?:\.?\s?[,;]?\s(?<last>${CONJUNCTION})\s|\.?\s?[,;、，·•/]\s?(?:(?:…|\.\.\.)\s?&?\s?)?)`,
);
const OTHERS = sticky(AND_OTHERS);
const MOST_TITLE_CHARACTERS = 60;
/** A doubtful first name needs two more behind it: "Deep Learning, Ann Weaver" has a title. */
const FEWEST_IF_DOUBTFUL = 3;

/** The names that a text starts with, whose white space is collapsed. Nothing unless it starts with one. */
export function readAuthors(text: string): AuthorRun | undefined {
  const titles = titlesAt(text, 0);
  const runs = STYLES.flatMap(({ first, others }) => {
    const opening = authorAt(text, 0, first, titles);
    return opening ? others.flatMap((form) => runIn(text, opening, first, form) ?? []) : [];
  });
  // "Weaver A., Miller B." is read to its end with either of two commas' meanings; more names make more sense.
  return runs.sort((one, other) => other.end - one.end || other.authors.length - one.authors.length)[0];
}

/** The names of a text that holds nothing else, such as a table's cell. */
export function readPeople(text: string): readonly Author[] | undefined {
  const run = readAuthors(text);
  return run && /^[\s.,;]*$/.test(text.slice(run.end)) ? run.authors : undefined;
}

function runIn(text: string, opening: Author, first: RegExp, others: RegExp): AuthorRun | undefined {
  const authors: Author[] = [];
  let [index, end, count, doubts] = [0, 0, 0, 0];
  let isClosing = false;
  for (;;) {
    const author = authors.length === 0 ? opening : authorAt(text, index, others, titlesAt(text, index));
    if (!author) break;
    authors.push(author);
    index += author.text.length;
    index += matchAt(MARKS, text, index)![0].length;
    // One name of ordinary words, such as "Young Park", is believed between two others or after their "and".
    const isBelieved = likenessOf(author) !== 'unlikely' || (isClosing && count > 1);
    if (first === TURNED && count === 0 && mayBeTitleAndName(author)) break;
    if (isBelieved) [end, count, doubts] = [index, authors.length, 0];
    else if (++doubts > 1 || (count === 0 && first !== IN_ORDER)) break;

    const separator = matchAt(SEPARATOR, text, index);
    if (!separator || (isClosing && !separator.groups!.last)) break;
    // With semicolons between the names, every comma is inside one.
    if (first !== others && separator[0].includes(';')) break;
    isClosing = separator.groups!.last !== undefined;
    index += separator[0].length;
  }
  if (count === 0 || (count < FEWEST_IF_DOUBTFUL && likenessOf(opening) === 'unlikely')) return undefined;
  const rest = matchAt(OTHERS, text, end)?.[0] ?? '';
  return { authors: authors.slice(0, count), end: end + rest.length, hasOthers: rest !== '' };
}

/** "Deep Learning, Ann Weaver" has the form of "García López, Ana María". */
function mayBeTitleAndName(author: Author): boolean {
  return (author.familyName?.includes(' ') ?? false) && likenessOf(author) !== 'likely';
}

function titlesAt(text: string, index: number): string {
  return titlesOf(text.slice(index, index + MOST_TITLE_CHARACTERS));
}

function authorAt(text: string, index: number, form: RegExp, titles: string): Author | undefined {
  const name = matchAt(form, text, index + titles.length)?.[0];
  const person = name && readPersonName(titles + name);
  return person ? { ...person, text: titles + name, index } : undefined;
}

function matchAt(pattern: RegExp, text: string, index: number): RegExpExecArray | null {
  pattern.lastIndex = index;
  return pattern.exec(text);
}
