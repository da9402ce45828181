/** Says what a field of a group means: by its label, else by the shape of its values, their links, markup and words. */

import { getOrInsert } from '../../collections/get-or-insert.js';
import { readPersonName } from '../../language/people/index.js';
import { shareOf } from '../grids/grid.js';
import { resolve, stepsOf } from './addresses.js';
import { startsWithWeekday } from './calendar.js';
import type { Value } from './cells.js';
import { folderPhraseOf } from './cues.js';
import type { Fields, PlacedCell } from './entries.js';
import { BIOGRAPHY, isTimeOfSteps } from './entries.js';
import type { Source } from './groups.js';
import { tagOf, TIMETABLE } from './outline.js';
import { likenessToPerson, readAuthors } from './people.js';
import { remembered } from './remembered.js';
import { MOST, RARE, SOME } from './shares.js';
import type { WordList } from './words.js';
import { hasWord, isListed, listsWith, meaningsOf, wordsOf } from './words.js';

export interface Entry extends Source {
  readonly fields: Fields;
}

export interface Seen extends PlacedCell {
  readonly source: Source;
}

/** How sure a meaning is. Of two fields for one property, the surer is read first. */
export const BY_LABEL = 3;
export const BY_FORM = 2;
export const BY_WORDS = 1;

export interface Field {
  readonly key: string;
  readonly label: string | undefined;
  /** The first cell of each entry that has the field. */
  readonly cells: readonly Seen[];
  readonly coverage: number;
  /** The share of its values that differ. */
  readonly variety: number;
  /** The mean number of fields before it. */
  readonly place: number;
}

export interface Meaning {
  readonly name: string;
  readonly sureness: number;
}

/** The kind of the thing that a link leads to, or that has a name. */
export type KindAt = (value: Value, source: Source) => string | undefined;

const FEW = 1 / 16;
/** In a rare field, a telling word in one value or two is chance. */
const FEWEST_TELLING = 3;
const CELLS_TRIED = 32;
const LONGEST_SHORT_TEXT = 120;
const LONGEST_ROLE = 60;
const SHORTEST_PERSON_NAME = 4;
const POSTCODE =
  /\b(?:[A-Z]{1,2}\d[A-Z\d]? \d[A-Z]{2}|\d{4} ?[A-Z]{2}|[A-Z]{2} \d{5}|\d{5}(?:-\d{3})? \p{Lu}\p{L}+)\b|〒/u;
const QUANTITY =
  /^(?:\d+(?:[.,/-]\d+)?|[½¼¾⅓⅔])\s?(?:[½¼¾] ?)?(?:[mkcd]?[gl]|cups?|tb?sp|oz|lbs?|tablespoons?|teaspoons?|[et]l|c\.)(?!\p{L})/iu;
const OF_TIME = /^(?:date|start|end|time|published|modified|deadline)$/;
const SHAPE_MEANINGS: Readonly<Record<string, string>> = { url: 'website', prose: 'description' };

export function fieldsOf(entries: readonly Entry[]): Field[] {
  const seen = new Map<string, { cells: Seen[]; places: number }>();
  for (const entry of entries) {
    let place = 0;
    for (const [key, [cell]] of entry.fields) {
      const field = getOrInsert(seen, key, () => ({ cells: [], places: 0 }));
      const { text, href, slot, shape, label, meaning, parts, line, level } = cell!;
      field.cells.push({ text, href, slot, shape, label, meaning, parts, line, level, source: entry });
      field.places += place++;
    }
  }
  const fields = [...seen].map(([key, { cells, places }]) => ({
    key,
    label: cells[0]!.label,
    cells,
    coverage: cells.length / entries.length,
    variety:
      new Set(cells.map(({ text, href, shape }) => (shape === 'text' ? text : (href ?? text)))).size /
      cells.length,
    place: places / cells.length,
  }));
  return fields.sort((one, other) => one.place - other.place);
}

export function triedOf({ cells }: Field): Seen[] {
  const stride = Math.ceil(cells.length / CELLS_TRIED);
  return cells.filter((_, index) => index % stride === 0);
}

/** The likeliest first. */
export function meaningsOfField(field: Field, kindAt: KindAt): Meaning[] {
  const cells = triedOf(field);
  // Whatever its label or class says, a field without a digit or a weekday holds no dates.
  const mayBeDated = cells.some(({ text }) => /\d/.test(text) || startsWithWeekday(text));
  return claimedMeanings(field, cells, kindAt).filter(({ name }) => mayBeDated || !OF_TIME.test(name));
}

function claimedMeanings(field: Field, cells: readonly Seen[], kindAt: KindAt): Meaning[] {
  const [first] = cells as [Seen];
  const as = (sureness: number, names: readonly (string | false | undefined)[]): Meaning[] =>
    names.flatMap((name) => (name ? { name, sureness } : []));
  const shape =
    cells.find((cell) => shareOf(cells, (other) => other.shape === cell.shape) >= MOST)?.shape ?? 'text';
  const byShape = shape !== 'text' && shape !== 'number' && (SHAPE_MEANINGS[shape] ?? shape);
  if (field.label !== undefined) {
    const known = isTimeOfSteps(first) ? ['prepTime'] : meaningsOf(field.label);
    if (known.length > 0) return as(BY_LABEL, known);
    const words = wordsOf(field.label);
    const byWord = [words.at(-1), words[0]]
      .flatMap((word) => meaningsOf(word ?? ''))
      .filter((name) => name !== 'name');
    return as(BY_WORDS - 1, [...byWord, /^(?:email|phone|doi|isbn|orcid)$/.test(shape) && shape]);
  }
  if (first.slot === BIOGRAPHY && first.meaning) return as(BY_WORDS, [first.meaning]);
  if (first.slot === TIMETABLE.time) return as(BY_LABEL, ['time']);
  if (first.slot === TIMETABLE.column) {
    const isDay = shape === 'date' || cells.some(({ text }) => startsWithWeekday(text) || text.length === 1);
    return as(BY_LABEL, [isDay ? 'date' : 'place']);
  }
  const marked = first.meaning ?? markupMeaningOf(first.slot);
  if (byShape) {
    const isAmount = shape === 'price' && marked === 'salary';
    return as(shape === 'prose' ? BY_WORDS : BY_FORM, [
      isAmount && marked,
      shape === 'prose' && marked !== 'name' && marked,
      byShape,
    ]);
  }
  if (shape === 'number') return as(BY_FORM, [/^(?:price|sku|yield)$/.test(marked ?? '') && marked]);
  if (shareOf(cells, ({ text }) => isListed('generic', text)) >= MOST) return [];
  const has = (share: number, test: (cell: Seen) => unknown): boolean => shareOf(cells, test) >= share;
  const says = (list: WordList, share = SOME): boolean =>
    has(
      field.coverage < RARE ? Math.max(share, FEWEST_TELLING / cells.length) : share,
      ({ text }) =>
        text.length <= LONGEST_SHORT_TEXT * (list === 'venue' ? 2 : 1) &&
        !isSentence(text) &&
        hasWord(list, text),
    );
  const linked = ['person', 'organization', 'place', 'keywords', 'section'].find((kind) =>
    has(MOST, (cell) => (kindAt(cell.parts?.[0] ?? cell, cell.source) ?? taxonomyAt(cell)) === kind),
  );
  return [
    ...as(BY_FORM, [
      linked === 'person' ? 'people' : linked,
      marked !== 'name' && (marked !== 'description' || !(says('role') || says('organization'))) && marked,
    ]),
    ...as(BY_FORM, [
      linked !== 'place' && holdsPeople(cells) && 'people',
      has(MOST, ({ text }) => isListed('cart', text)) && 'cart',
    ]),
    ...as(BY_WORDS, [
      has(MOST, ({ text }) => isListed('employment', text)) && 'employment',
      has(SOME, ({ text }) => tagOf(first.slot) === 'li' && QUANTITY.test(text)) && 'ingredients',
      says('role') && 'role',
      has(
        MOST,
        ({ text }) =>
          text.length <= LONGEST_SHORT_TEXT &&
          !isSentence(text) &&
          (POSTCODE.test(text) || (/[\d,]/.test(text) && hasWord('street', text))),
      ) && 'address',
      says('venue') && 'venue',
      says('organization') && 'organization',
      says('place') && 'place',
      has(MOST, ({ text }) => text.length > LONGEST_SHORT_TEXT / 2 && /[.…。!]$/.test(text)) && 'description',
      has(
        MOST,
        ({ text }) =>
          text.length <= LONGEST_SHORT_TEXT && !isSentence(text) && /\b(?:19|20)\d\d\b/.test(text),
      ) && 'date',
    ]),
    // One known post among short texts makes the others posts too, if no other field holds any.
    ...as(BY_WORDS - 1, [
      has(MOST, ({ text }) => text.length <= LONGEST_ROLE) && says('role', FEW) && 'role',
    ]),
  ];
}

export function isSentence(text: string): boolean {
  return /(?: \p{Ll}\S*){3}/u.test(text) && /\p{L}[.:?!]$|。$/u.test(text);
}

/** The innermost class word that says what a value is. */
export const markupMeaningOf = remembered((slot): string | undefined => {
  for (const step of slot.split('>').toReversed()) {
    const [tag, ...words] = step.split('.');
    if (tag === 'time') return 'date';
    if (tag === 'address') return 'address';
    const meanings = words.flatMap((word) => listsWith('markup', word));
    if (meanings.length > 0) return meanings.find((meaning) => meaning !== 'name') ?? 'name';
  }
  return undefined;
});

/** Links into a folder of tags or categories. */
function taxonomyAt({ href, parts, source }: Seen): string | undefined {
  const target = resolve(href ?? parts?.[0]?.href, source.url);
  if (!target || !target.startsWith(new URL(source.url).origin)) return undefined;
  const folder = stepsOf(target).at(target.includes('#') ? -1 : -2) ?? '';
  if (folderPhraseOf(folder).names.includes('person')) return 'person';
  const meanings = meaningsOf(folder);
  return meanings.includes('category') && folder !== 'course'
    ? 'section'
    : meanings.find((each) => each === 'keywords');
}

/** Most values are names by their form, and the lexicon knows some. It knows none in a script without capitals. */
export function holdsPeople(cells: readonly Value[], shareOfNames = MOST): boolean {
  const runs = cells.map(({ text }) => {
    const whole = /^\p{Lo}/u.test(text) ? readPersonName(text) : undefined;
    if (whole) return [{ text, name: whole.name }];
    const run = text.length >= SHORTEST_PERSON_NAME ? readAuthors(text) : undefined;
    return run && /^\W*$|^ ?[(（]|^,/.test(text.slice(run.end)) ? run.authors : undefined;
  });
  if (shareOf(runs, Boolean) < shareOfNames) return false;
  const isSure = ({ text, name }: { text: string; name: string }): boolean =>
    /^\p{Lo}{1,3} \p{Lo}{1,3}$/u.test(name) || likenessToPerson(text) === 'likely';
  return shareOf(runs, (authors) => authors?.some(isSure)) >= SOME;
}
