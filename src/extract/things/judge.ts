/**
 * Decides what a group is: its kind, the field that names each thing, and the property of each other field.
 * The words around the group and the signs in its fields are added up for every kind, and the best wins if it has
 * enough. Otherwise like labels make a class of the site's own, or nothing is said.
 */

import { getOrInsert } from '../../collections/get-or-insert.js';
import { shareOf } from '../grids/grid.js';
import { resolve } from './addresses.js';
import { CITATION } from './cells.js';
import type { Cues } from './cues.js';
import { FAR, folderPhraseOf, NEAR, NONE, OTHER_WORKS, phraseOf } from './cues.js';
import { HEADING_DATE, kinOf } from './entries.js';
import type { Entry, Field, KindAt, Meaning } from './fields.js';
import {
  BY_LABEL,
  BY_WORDS,
  fieldsOf,
  holdsPeople,
  markupMeaningOf,
  meaningsOfField,
  triedOf,
} from './fields.js';
import type { Kind, KindName } from './kinds.js';
import { ENOUGH, KIND_NAMES, KINDS } from './kinds.js';
import { TIMETABLE } from './outline.js';
import { readPeople } from './people.js';
import { prominenceOf } from './prominence.js';
import { MOST, SOME } from './shares.js';
import { hasWord, isButton, isListed, meaningsOf } from './words.js';

export interface Evidence {
  readonly entries: readonly Entry[];
  readonly cues: Cues;
  /** The field that holds the names, if that is settled, as it is for pages. */
  readonly nameKey?: string | undefined;
  /** Such as `page` and `image`. */
  readonly traits: readonly string[];
}

export interface Finding {
  /** Nothing for things of a kind that schema.org lacks. */
  readonly kind: KindName | undefined;
  readonly score: number;
  readonly name: Field;
  readonly fields: readonly Field[];
}

/** A sign counts if so many of the entries have it. */
const COMMON = 0.4;
const NAME_COVERAGE = 0.6;
/** Events and jobs repeat their names. Buttons and tags repeat more. */
const NAME_VARIETY = 0.34;
/** Another field than the most prominent may name a kind's things, if it is nearly as prominent. */
const NEARLY = 2;
const SECOND_CHOICE = 0.75;
/** One or two entries may look like things by chance. */
const FEW = 3;
const MANY = 20;
/** On a page that nothing introduces, only labels and the first fields count. */
const OPENING_FIELDS = 6;
/** A name stands near the start of its entry. */
const LATEST_NAME_PLACE = 5;
/** Names of things are no sentences. Those of works may be. */
const MOST_NAME_WORDS = 12;
const WORKS: ReadonlySet<string> = new Set(['publication', 'book', 'event', 'dataset', 'project']);
const CHAPTER_SHARE = 0.2;
/** A field never changes if it has more cells than this, and fewer distinct texts. */
const CONSTANT = { cells: 3, texts: 1.5 };
/** In a group this large, a field without a label must occur twice. */
const LARGE_GROUP = 8;
/** Where more of the names are people's, the things are of no other kind. */
const PEOPLE_SHARE = 0.75;
const FEW_PAGES = 6;
/** "2.1 Usage" and "Table 2.1." */
const CHAPTER_NUMBER = /^(?:\d+|[A-Z])(?:\.\d+)+\.? |^\p{L}+\s\d+(?:\.\d+)+\.(?: |$)/u;
/** Their names start with a capital, unlike those of tags and of a program's parts. */
const TITLED: ReadonlySet<string> = new Set(['publication', 'book', 'event', 'course', 'job', 'place']);
/** What stands under "News" or in a folder of tags must show its kind all by itself. */
const AGAINST = 2.5;
/** With one of these, a word of the kind somewhere around is enough. */
const HINTED_BY = ['license', 'jobNames', 'organizationNames'];

export function judge(evidence: Evidence, kindAt: KindAt): Finding | undefined {
  const { entries, nameKey, cues } = evidence;
  if (entries.length === 0) return undefined;
  const fields = fieldsOf(entries);
  const candidates = nameKey ? fields.filter(({ key }) => key === nameKey) : nameFieldsAmong(fields);
  if (candidates.length === 0 || isRepeated(candidates[0]!, fields)) return undefined;
  // Under "Developers", many go by a handle.
  const shareOfNames = cues.get('person') === NEAR && entries.length >= MANY ? SOME : MOST;
  const ofPeople = new Set(candidates.filter((field) => holdsPeople(triedOf(field), shareOfNames)));
  let best: Finding = { kind: undefined, score: 0, name: candidates[0]!, fields };
  const isIntroduced = [...cues].some(([kind, strength]) => kind !== NONE && strength > FAR);
  if (!isIntroduced && ofPeople.size === 0 && !fields.some(isStriking)) return best;

  const meanings = new Map(fields.filter(isTelling).map((field) => [field, meaningsOfField(field, kindAt)]));
  const signs = new Map(
    candidates.map((name) => [name, signsOf(name, meanings, evidence, ofPeople.has(name))]),
  );

  for (const kind of KIND_NAMES) {
    for (const [rank, name] of candidates.entries()) {
      const score = scoreOf(kind, signs.get(name)!, evidence) - (rank > 0 ? SECOND_CHOICE : 0);
      const isBetter = score >= ENOUGH && score > best.score;
      if (isBetter && fitsAsName(name, kind, ofPeople.has(name), evidence)) {
        best = { kind, score, name, fields };
      }
    }
  }
  return best;
}

/** Entries with several such titles each are the rows or sections of a list. */
function isRepeated({ key, cells: [first] }: Field, fields: readonly Field[]): boolean {
  const isTitle = first!.meaning === 'name' || first!.level !== undefined;
  const third = fields.find((field) => field.key === `${kinOf(key)}|2`);
  return isTitle && third !== undefined && third.coverage >= COMMON && third.cells[0]!.level === first!.level;
}

/** With no word for a kind around it, a group has none unless some field is such. That spares most groups the rest. */
function isStriking({ label, coverage, cells: [first] }: Field): boolean {
  const { shape, meaning, slot } = first!;
  if (coverage < COMMON / 2) return false;
  if (label !== undefined) return meaningsOf(label).length > 0;
  return (
    !/^(?:text|prose|number|url)$/.test(shape) || (meaning ?? markupMeaningOf(slot) ?? 'name') !== 'name'
  );
}

/** What has no label and never changes belongs to the template. */
export function isTelling({ label, cells, variety, coverage, key }: Field): boolean {
  const size = cells.length / coverage;
  const isConstant = cells.length > CONSTANT.cells && variety * cells.length < CONSTANT.texts;
  const isKept =
    label !== undefined ||
    key === HEADING_DATE ||
    cells[0]!.meaning !== undefined ||
    isListed('cart', cells[0]!.text);
  const recurs = coverage * size >= Math.min(2, size) || size < LARGE_GROUP;
  return (isKept || !isConstant || cells[0]!.shape === 'price') && (label !== undefined || recurs);
}

function nameFieldsAmong(fields: readonly Field[]): Field[] {
  const scored = fields
    .filter(({ coverage, variety, place, cells: [first], label }) => {
      const isText =
        first!.shape === 'text' ||
        (first!.shape !== 'prose' &&
          first!.level !== undefined &&
          first!.shape !== 'date' &&
          first!.shape !== 'time');
      const isOwn =
        label === undefined ? isText && !first!.slot.startsWith(TIMETABLE.path) : namesThings(label);
      const marked = first!.meaning ?? markupMeaningOf(first!.slot);
      const isOther =
        label === undefined &&
        !first!.level &&
        /^(?:publisher|venue|role|place|keywords|category|description)$/.test(marked ?? '');
      return (
        isOwn &&
        !isOther &&
        (place <= LATEST_NAME_PLACE || label !== undefined) &&
        coverage >= NAME_COVERAGE &&
        variety >= NAME_VARIETY
      );
    })
    .map((field) => ({ field, score: prominenceOf(field) }))
    .sort((one, other) => other.score - one.score);
  const [best] = scored;
  if (!best || best.score <= 0) return [];
  // A talk's title need not stand out beside its speaker.
  const floor = holdsPeople(triedOf(best.field)) ? -Infinity : 0;
  return scored
    .filter(
      ({ score, field }) =>
        (score > floor && score >= best.score - NEARLY) || (score > 0 && opensWithPerson(field)),
    )
    .map(({ field }) => field);
}

/** A card may stress a person's title more than the name before it. */
function opensWithPerson(field: Field): boolean {
  return field.place === 0 && field.cells[0]!.meaning === undefined && holdsPeople(triedOf(field));
}

/** "Title", or a column headed "Project". */
function namesThings(label: string): boolean {
  return meaningsOf(label).includes('name') || kindsNamedBy(label).length > 0;
}

export function kindsNamedBy(label: string): readonly string[] {
  return folderPhraseOf(label).names.filter((kind) => kind !== NONE);
}

function fitsAsName(field: Field, kind: KindName, isOfPeople: boolean, { cues, nameKey }: Evidence): boolean {
  const cells = triedOf(field);
  const labelled =
    field.label === undefined || meaningsOf(field.label).includes('name')
      ? undefined
      : kindsNamedBy(field.label);
  if (labelled && !labelled.includes(kind)) return false;
  if (kind === 'person') return isOfPeople;
  // One name may be a person's by chance. So may those of a few pages in a folder that says what they are.
  const isExcused =
    cues.get(kind) === NEAR && !cues.has('person') && nameKey !== undefined && cells.length < FEW_PAGES;
  if (isOfPeople && !isExcused && shareOf(cells, ({ text }) => readPeople(text)) > PEOPLE_SHARE) return false;
  const isSection = (text: string): boolean =>
    isButton(text) || CHAPTER_NUMBER.test(text) || meaningsOf(text).length > 0 || phraseOf(text).isNeutral;
  if (shareOf(cells, ({ text }) => isSection(text)) > CHAPTER_SHARE) return false;
  if (TITLED.has(kind) && shareOf(cells, ({ text }) => /^\p{Ll}/u.test(text)) > NAME_COVERAGE) return false;
  const isSentence = (text: string): boolean =>
    text.split(' ').length > MOST_NAME_WORDS || /^\p{Ll}\S* .* |\p{Ll}{3}[.:?]$/u.test(text);
  return WORKS.has(kind) || shareOf(cells, ({ text }) => isSentence(text)) <= COMMON;
}

function signsOf(
  name: Field,
  meanings: ReadonlyMap<Field, readonly Meaning[]>,
  { traits, entries, nameKey, cues }: Evidence,
  isOfPeople: boolean,
): Set<string> {
  const holders = new Map<string, Set<unknown>>();
  const isIntroduced =
    nameKey === undefined || [...cues].some(([kind, strength]) => kind !== NONE && strength > FAR);
  for (const [field, all] of meanings) {
    if (
      field === name ||
      (!isIntroduced &&
        field.label === undefined &&
        field.place > OPENING_FIELDS &&
        !/^(?:ingredients|cart|price)$/.test(all[0]?.name ?? ''))
    ) {
      continue;
    }
    const signs = all
      .filter(
        ({ sureness }, index) =>
          sureness >= BY_WORDS && (index === 0 || sureness === all[0]!.sureness || sureness > BY_WORDS),
      )
      .map((meaning) => meaning.name);
    if (
      signs.includes('date') &&
      shareOf(field.cells, ({ text }) => /\d[:h時]\d\d|\d ?[ap]m/.test(text)) > COMMON
    ) {
      signs.push('time');
    }
    if (all[0] && all[0].sureness > BY_WORDS) signs.push(`sure ${all[0].name}`);
    if (all[0]?.sureness === BY_LABEL) signs.push(`labelled ${all[0].name}`);
    if (signs.includes('venue') && field.cells.some(({ text }) => hasWord('venue', text))) {
      signs.push('venueWords');
      if (signs.includes('date')) signs.push('dated venue');
    }
    for (const sign of signs) {
      for (const { source } of field.cells) getOrInsert(holders, sign, () => new Set()).add(source);
    }
  }
  const cells = triedOf(name);
  const are = (test: (cell: (typeof cells)[number]) => unknown): boolean =>
    shareOf(cells, test) >= NAME_COVERAGE;
  const leadsOut = ({ href, source }: (typeof cells)[number]): boolean => {
    const target = resolve(href, source.url);
    return target !== undefined && !target.startsWith(new URL(source.url).origin);
  };
  const isCommon = (sign: string): boolean => (holders.get(sign)?.size ?? 0) >= COMMON * entries.length;
  const own = {
    names: isOfPeople,
    // A citation laid out as a card.
    appeared:
      ['author', 'people'].some(isCommon) &&
      (holders.get('dated venue')?.size ?? 0) >= Math.max(FEW, MOST * entries.length),
    posted:
      [...meanings].some(
        ([field, [meaning]]) => meaning?.name === 'author' && field.variety < NAME_VARIETY,
      ) && holders.has('published'),
    citation: cells[0]!.slot === CITATION,
    cited: are(({ slot }) => slot.endsWith('>cite')),
    link: are(({ href }) => href !== undefined && !href.startsWith('#')),
    outsideLink: are(leadsOut),
    button: [...meanings.keys()].some(
      ({ coverage, cells: [first] }) => coverage >= COMMON && leadsOut(first!) && isButton(first!.text),
    ),
    doi: are(({ href }) => href?.includes('doi.org/') || href?.includes('arxiv.org/')),
    organizationNames: are(({ text }) => hasWord('organization', text)),
    placeNames: are(({ text }) => hasWord('place', text)),
    jobNames: are(({ text }) => hasWord('role', text)),
  };
  return new Set([
    ...traits,
    ...[...holders.keys()].filter(isCommon),
    ...Object.entries(own)
      .filter(([, holds]) => holds)
      .map(([sign]) => sign),
  ]);
}

function scoreOf(name: KindName, signs: ReadonlySet<string>, { cues, entries, nameKey }: Evidence): number {
  const kind: Kind = KINDS[name];
  const cue = cues.get(name) ?? 0;
  const isHinted = cue > 0 && HINTED_BY.some((sign) => sign in kind.signs && signs.has(sign));
  const shows = (either: string | undefined): boolean =>
    either === undefined ||
    either.split('|').some((sign) => (sign === 'hinted' ? isHinted : signs.has(sign)));
  if (!shows(kind.needs) || (cue <= FAR && !shows(kind.needsUncued))) return 0;
  if (name === 'book' && cues.has(OTHER_WORKS)) return 0;

  const isCited =
    signs.has('cited') || (signs.has('citation') && (entries.length > 1 || shows('doi|venueWords')));
  const isDoubted = cue <= FAR && cues.has(NONE) && !isCited && name !== 'recipe';
  const isLone = entries.length === 1 && nameKey === undefined;
  const fewness = isCited || entries.length >= FEW ? 0 : (cue < NEAR ? 1 : 0) + (isLone ? 1 : 0);
  const points = Object.entries(kind.signs).reduce(
    (sum, [either, each]) => sum + (shows(either) ? each : 0),
    0,
  );
  const score = cue + points - fewness - (isDoubted ? AGAINST : 0);
  // The word for a kind outweighs the signs that another kind merely has more of.
  return score >= ENOUGH && cue > FAR ? score + cue : score;
}
