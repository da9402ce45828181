/** Tells the pages that list things from the pages of those things, whose frame, heading and fields they share. */

import { getOrInsert } from '../../../collections/get-or-insert.js';
import type { Field, Fields } from '../definition/wrapper.js';
import { isRecordField } from '../definition/wrapper.js';
import { ancestorsOf } from '../read/ancestors.js';
import { applyRule } from '../read/rule.js';
import type { Scope } from '../read/scope.js';
import { commonFolders, pathOf } from './folders.js';
import { classesOf, placeOf, stepOf } from './selectors.js';

/** A page that has a part this many times, where an example has it once and elsewhere, lists such things. */
const MIN_LISTED = 3;
/** A page with this many fields just where the example has them is a thing's own, whatever else it lists. */
const MIN_FIELDS_IN_PLACE = 2;

export function withoutLists(fields: Fields, examples: readonly Scope[], pages: readonly Scope[]): Scope[] {
  const isList = (page: Scope): boolean =>
    examples.length > 0 && examples.every((example) => listsThingsLike(example, page, Object.values(fields)));
  const lists = pages.filter((page) => !examples.includes(page) && isList(page));
  // A list of one thing shows it where the longer lists do.
  const placesOn = (page: Scope): (string | undefined)[] =>
    Object.values(fields).map((field) => placeOf(field, page));
  const own = new Set(examples.flatMap(placesOn));
  const listed = new Set(lists.flatMap(placesOn).filter((place) => place !== undefined && !own.has(place)));
  return pages.filter((page) => !lists.includes(page) && !placesOn(page).some((place) => listed.has(place)));
}

function listsThingsLike(example: Scope, page: Scope, fields: readonly Field[]): boolean {
  // A wrapper for records is meant for lists, and those often stand at the top of a folder.
  if (fields.every(isRecordField)) return false;
  if (commonFolders([pathOf(example)]).includes(pathOf(page).replace(/index\.\w+$/, ''))) return true;
  const found = fields.filter((field) => placeOf(field, page) !== undefined);
  const moved = found.filter((field) => placeOf(field, page) !== placeOf(field, example));
  if (found.length - moved.length >= MIN_FIELDS_IN_PLACE) return false;
  const repeated = moved.filter(
    (field) => holderCount(field, example) <= 1 && holderCount(field, page) >= MIN_LISTED,
  );
  return (repeated.length > 0 && repeated.length >= found.length / 2) || repeatsPartOf(example, page);
}

/** The members of one list, such as a paper's authors, have one holder. */
function holderCount(field: Field, page: Scope): number {
  if (isRecordField(field)) return 0;
  return new Set(applyRule({ ...field, pick: undefined }, page).map(({ node }) => node.parent?.parent)).size;
}

function repeatsPartOf(example: Scope, page: Scope): boolean {
  const there = parentsByStep(page);
  return [...parentsByStep(example)].some(([step, [parent = '', ...others]]) => {
    const parents = there.get(step) ?? [];
    return others.length === 0 && parents.length >= MIN_LISTED && !parents.includes(parent);
  });
}

/** For each element that has a class, where the page has it. */
function parentsByStep({ elements }: Scope): Map<string, string[]> {
  const parents = new Map<string, string[]>();
  for (const element of elements.filter((candidate) => classesOf(candidate).length > 0)) {
    getOrInsert(parents, stepOf(element), () => []).push(ancestorsOf(element).slice(0, 1).map(stepOf).join());
  }
  return parents;
}
