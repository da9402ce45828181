/**
 * Picks a page's data regions from the candidate lists. A good region has many records, each with several
 * fields that most others have too, whose texts differ, and it lies in the main content. A cheap estimate from
 * sums picks the few candidates that are worth aligning.
 */

import type { Element } from 'domhandler';
import type { Content } from '../content/index.js';
import { meanOf, sampleOf, shareOf } from '../grids/grid.js';
import type { Page } from '../page.js';
import type { Field } from './alignment.js';
import { alignFields } from './alignment.js';
import { isAnchor } from './anchors.js';
import { candidatesIn } from './candidates.js';
import type { Candidate, Part, Run } from './parts.js';
import { branchesOf } from './parts.js';

export interface Region {
  /** The first element of each record. */
  readonly elements: readonly Element[];
  readonly fields: readonly Field[];
  /** How much of the records' text is in fields that most of them have, from 0 to 1. */
  readonly regularity: number;
  /** How much of it is main content. */
  readonly mainShare: number;
  readonly score: number;
}

interface Judged extends Pick<Region, 'regularity' | 'mainShare' | 'score'> {
  readonly records: Candidate;
}

/** Two like things are as often a coincidence as a list. */
const MIN_RECORDS = 3;
const CANDIDATES_TO_ALIGN = 8;
const RECORDS_TO_JUDGE_BY = 6;
/** Text beyond this length makes a record no more of a record. */
const FULL_RECORD_LENGTH = 250;
/** A record with fewer pieces of text is estimated lower in proportion. */
const FULL_RECORD_PIECES = 3;
/** A field that two thirds of the records have is as good as common. */
const SUPPORT_GAIN = 1.5;
/** One varying field makes a menu, and three a full record. Breadth rises from `start` over `span` fields. */
const BREADTH = { least: 0.1, start: 0.8, span: 2 };
const REGULARITY_EXPONENT = 1.5;
/** With more pieces of text, it is a part of the page. */
const MAX_PIECES_A_RECORD = 80;
/** Menus are all links, so a link's text counts for this much less. */
const LINK_DISCOUNT = 0.5;
/** The weight of a list outside the main content, which is easily missed on a listing. */
const SIDE_WEIGHT = 0.3;
export const MIN_MAIN_SHARE = 0.5;
/** A side list that is estimated lower, beside the best list, is the page's furniture. */
const MIN_RELATIVE_SCORE = 0.5;
/** Posts differ as their authors please. A date in each shows that they are records all the same. */
const ANCHORED_REGULARITY = 0.7;
/** Shares of the common fields. */
const FIELDS_TO_STAY = 0.3;
const FIELDS_TO_JOIN = 0.7;

/** The regions that do not overlap, the main one first. Nothing is sought in the tables that are `taken`. */
export function regionsOf(
  page: Page,
  content: Pick<Content, 'mainShareOf'>,
  taken?: ReadonlySet<Element>,
): Region[] {
  const chosen: Judged[] = [];
  for (const list of judgeBest(candidatesIn(branchesOf(page, taken)), content)) {
    if (list.score > 0 && !chosen.some(({ records }) => overlap(records, list.records))) chosen.push(list);
  }
  return chosen
    .map(({ records, ...measures }) => ({ ...measures, ...settle(records) }))
    .filter(({ elements }) => elements.length >= MIN_RECORDS);
}

/** The best first. A score seldom passes its estimate, so a candidate that cannot beat its rival is not aligned. */
function judgeBest(candidates: readonly Candidate[], content: Pick<Content, 'mainShareOf'>): Judged[] {
  const estimated = candidates
    .filter((records) => records.length >= MIN_RECORDS)
    .map((records) => {
      const sample = sampleOf(records, RECORDS_TO_JUDGE_BY);
      const mainShare = meanOf(sample, (run) => content.mainShareOf(run[0]!.element));
      const weight = records.length * (SIDE_WEIGHT + (1 - SIDE_WEIGHT) * mainShare);
      return { records, sample, mainShare, weight, estimate: weight * meanOf(sample, estimateOf) };
    })
    .sort((one, other) => other.estimate - one.estimate);

  const judged: Judged[] = [];
  for (const { records, sample, mainShare, weight, estimate } of estimated) {
    if (judged.length === CANDIDATES_TO_ALIGN || estimate === 0) break;
    const isBeatenBy = (rival: Judged): boolean =>
      (mainShare < MIN_MAIN_SHARE && estimate < MIN_RELATIVE_SCORE * rival.score) ||
      (estimate <= rival.score && overlap(records, rival.records));
    if (judged.some(isBeatenBy)) continue;
    const { regularity, worth } = judge(sample);
    judged.push({ records, mainShare, regularity, score: weight * worth });
  }
  return judged.sort((one, other) => other.score - one.score);
}

function estimateOf(record: Run): number {
  let length = 0;
  let pieces = 0;
  for (const part of record) {
    length += part.length - LINK_DISCOUNT * part.linkLength;
    pieces += part.pieces;
  }
  return pieces > MAX_PIECES_A_RECORD
    ? 0
    : Math.min(length, FULL_RECORD_LENGTH) * Math.min(1, pieces / FULL_RECORD_PIECES);
}

/** What one of the records is worth, on average. */
function judge(records: Candidate): { regularity: number; worth: number } {
  let common = 0;
  let varying = 0;
  let varyingFields = 0;
  const fields = alignFields(records);
  for (const { cells, count, isRepeat } of fields) {
    if (isRepeat) continue;
    const support = (count - 1) / (records.length - 1);
    const length = meanOf(cells, ({ text }) => text.length);
    const variety =
      count > 1 ? (new Set(cells.map(({ text }) => text).filter(Boolean)).size - 1) / (count - 1) : 0;
    common += Math.min(1, SUPPORT_GAIN * support) * length;
    varying += support * variety * length * (1 - LINK_DISCOUNT * shareOf(cells, ({ href }) => href));
    varyingFields += support * Math.min(1, 2 * variety);
  }
  const length = meanOf(records, (run) => run.reduce((sum, part) => sum + part.length, 0));
  const isAnchored = common / length < ANCHORED_REGULARITY && fields.some(isAnchor);
  const regularity = isAnchored ? ANCHORED_REGULARITY : Math.min(1, common / length);
  const breadth = Math.min(1, Math.max(BREADTH.least, (varyingFields - BREADTH.start) / BREADTH.span));
  const worth = Math.min(varying, FULL_RECORD_LENGTH) * regularity ** REGULARITY_EXPONENT * breadth;
  return { regularity, worth };
}

/**
 * Settles who belongs. Siblings that lack the common fields go, such as a heading or an advert, and so do copies.
 * Siblings of another class join if they have those fields, as a featured item does.
 */
function settle(records: Candidate): Pick<Region, 'elements' | 'fields'> {
  const members = new Set(records.map((run) => run[0]!));
  const all = records.every((run) => run.length === 1)
    ? siblingsLike(members).map((part) => [part])
    : records;
  const fields = alignFields(all);
  const own = sampleOf([...all.keys()].filter((index) => members.has(all[index]![0]!)));
  const common = fields.filter(({ cells }) => shareOf(own, (index) => cells[index]!.text) > 0.5);
  const seen = new Set<string>();
  const kept = [...all.keys()].filter((index) => {
    const needed = members.has(all[index]![0]!) ? FIELDS_TO_STAY : FIELDS_TO_JOIN;
    if (common.length > 0 && shareOf(common, ({ cells }) => cells[index]!.text) < needed) return false;
    const text = fields.map(({ cells }) => cells[index]!.text + (cells[index]!.href ?? '')).join('\n');
    return !seen.has(text) && seen.add(text);
  });
  return {
    elements: kept.map((index) => all[index]![0]!.element),
    fields: fields.flatMap((field) => narrowed(field, kept)),
  };
}

function narrowed(field: Field, records: readonly number[]): Field[] {
  const cells = records.map((record) => field.cells[record]!);
  const count = cells.filter(({ text }) => text).length;
  return count > 0 ? [{ ...field, cells, count }] : [];
}

/** The members, and their siblings of the same tag, in document order. */
function siblingsLike(members: ReadonlySet<Part>): Part[] {
  const { name } = [...members][0]!.element;
  const parents = new Set(Array.from(members, (member) => member.parent!));
  return [...parents].flatMap(({ children }) =>
    children.filter((child) => members.has(child) || (child.element.name === name && child.pieces > 1)),
  );
}

/** Both lists are in document order. */
function overlap(one: Candidate, other: Candidate): boolean {
  let [first, second] = [0, 0];
  while (first < one.length && second < other.length) {
    if (one[first]!.at(-1)!.end <= other[second]![0]!.start) first++;
    else if (other[second]!.at(-1)!.end <= one[first]![0]!.start) second++;
    else return true;
  }
  return false;
}
