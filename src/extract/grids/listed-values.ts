/** Parts the cells that list several values with commas. "Lisbon, Portugal" and "Holt, Maren" are one value each. */

import { singularOf } from '../../language/lemmas.js';
import { readPeople } from '../../language/people/index.js';

const SEPARATOR = /\s?[,;] (?:and )?| [|·•] |[、，]/;
const MOST_WORDS_IN_VALUE = 4;
/** Lists have no order if more of the values that come first also come later. */
const MOVING_SHARE = 0.25;
/** Their commas part clauses or the lines of one address. */
const RUNNING_TEXT = /descri|summary|note|comment|remark|detail|address|syntax|title|hours|times/i;
const CLAUSE =
  /^(?:if|but|or|see|with|which|when|not|e\.g|i\.e|etc|including|then|from|in|at|by|for)\b|[.!?]$|[()[\]]/i;
const PEOPLE = /author|editor|speaker|person|contributor|presenter/i;

/** For each text of a column, its values. */
export function listedValuesOf(name: string, texts: readonly string[]): (readonly string[])[] {
  if (RUNNING_TEXT.test(name)) return texts.map((text) => [text]);
  const lists = texts.map(partsOf);
  const isColumnOfLists = singularOf(name) !== name || haveNoOrder(lists);
  return texts.map((text, index) => {
    const people = PEOPLE.test(name) ? readPeople(text.replace(/^by /i, '')) : undefined;
    if (people) return people.map((person) => person.text);
    const parts = lists[index]!;
    const areCommonWords = parts.every((part) => /^\p{Ll}/u.test(part));
    return isColumnOfLists || areCommonWords ? parts : [text];
  });
}

function partsOf(text: string): string[] {
  const parts = text.split(SEPARATOR);
  // A part that starts with a digit is of a date, an amount or an address.
  const isValue = (part: string): boolean =>
    /^\p{L}/u.test(part) && part.split(' ').length <= MOST_WORDS_IN_VALUE && !CLAUSE.test(part);
  return parts.length > 1 && parts.every(isValue) ? parts : [text];
}

/** A value comes first in one list and later in another, which the parts of a place or a name do not. */
function haveNoOrder(lists: readonly (readonly string[])[]): boolean {
  const several = lists.filter(({ length }) => length > 1);
  const firsts = new Set(several.filter(([first, second]) => first !== second).map(([first]) => first!));
  const later = new Set(several.flatMap((parts) => parts.slice(1)));
  return [...firsts].filter((value) => later.has(value)).length > MOVING_SHARE * firsts.size;
}
