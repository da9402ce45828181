/** Finds the elements of some example records, and a selector for all the records of their list. */

import type { Element } from 'domhandler';
import { isTag } from 'domhandler';
import { getOrInsert } from '../../../collections/get-or-insert.js';
import { ancestorsOf, contains, elementsAround } from '../read/ancestors.js';
import type { Scope } from '../read/scope.js';
import type { Example, ExampleFields } from './example.js';
import { leavesOf } from './example.js';
import { locate } from './locate.js';
import { selectorCost } from './priors.js';
import { classesOf, selectorsFor } from './selectors.js';
import { mean, spaced } from './statistics.js';
import { likeness } from './template.js';

interface FoundRecord {
  readonly scope: Scope;
  readonly element: Element;
  readonly fields: ExampleFields;
}

/** An element that shares this much structure with an example record is one too. */
const MIN_RECORD_LIKENESS = 0.3;
/** Neighbours must be more alike than that to show where a record ends. */
const MIN_TWIN_LIKENESS = 0.5;
const MAX_PLACES_PER_VALUE = 30;
const MAX_RECORDS_CHECKED = 200;
/** Keeps the logarithm defined. */
const LEAST_WORTH = 0.1;

/** A record is the smallest repeated element round its values, or else just what holds them. */
export function findRecords(records: readonly ExampleFields[], scope: Scope): FoundRecord[] {
  const cores = records.flatMap((fields) => {
    const element = smallestHolder(fields, scope);
    return element && element !== scope.root ? [{ element, fields }] : [];
  });
  return cores.map(({ element, fields }) => {
    if (leavesOf(fields).length === 1) return { scope, fields, element };
    const others = cores.filter((other) => other.element !== element);
    const repeated = elementsAround(element)
      .filter((outer) => outer !== scope.root && contains(scope.root, outer))
      .find((outer) => !others.some((other) => contains(outer, other.element)) && hasTwin(outer, scope));
    return { scope, fields, element: repeated ?? element };
  });
}

/** The element with the fewest levels between itself and a place of each value. */
function smallestHolder(fields: ExampleFields, scope: Scope): Element | undefined {
  const places = leavesOf(fields)
    .map(({ text, clicked }) => {
      const { whole, partial } = clicked ? { whole: [clicked], partial: [] } : locate(text, scope);
      return [...whole, ...partial].map(({ node }) => node);
    })
    .filter((nodes) => nodes.length > 0)
    .sort((first, second) => first.length - second.length);
  const [rarest = [], ...others] = places;
  const holders = rarest.slice(0, MAX_PLACES_PER_VALUE).flatMap((start) => {
    const upwards = elementsAround(start);
    const level = upwards.findIndex((outer) =>
      others.every((nodes) => nodes.some((node) => contains(outer, node))),
    );
    return upwards[level] ? [{ element: upwards[level], level }] : [];
  });
  return holders.sort((first, second) => first.level - second.level)[0]?.element;
}

function hasTwin(element: Element, scope: Scope): boolean {
  const [role] = classesOf(element);
  const siblings = (element.parent?.children.filter(isTag) ?? []).filter(
    (other) => other !== element && other.name === element.name && classesOf(other)[0] === role,
  );
  const record = scope.within(element);
  return spaced(siblings, 4).some((sibling) => likeness(record, scope.within(sibling)) >= MIN_TWIN_LIKENESS);
}

/** The selector that takes in the examples and the most elements like them, and little else. */
export function chooseSelector(
  found: readonly FoundRecord[],
  examples: readonly Example[],
  scopes: readonly Scope[],
): string | undefined {
  const settings = new Set(found.map(({ element }) => settingOf(element)));
  const verdicts = new Map<Element, boolean>();
  const isRecordLike = (element: Element, scope: Scope): boolean =>
    getOrInsert(verdicts, element, () => {
      if (!settings.has(settingOf(element))) return false;
      const record = scope.within(element);
      return examples.some((example) => likeness(record, example.scope) >= MIN_RECORD_LIKENESS);
    });
  const selectors = new Set(spaced(found, 3).flatMap(({ element, scope }) => selectorsFor(element, scope)));
  const scored = [...selectors].map((selector) => {
    const covered = mean(found.map(({ element, scope }) => Number(scope.select(selector).includes(element))));
    const selected = scopes.flatMap((scope) => scope.select(selector).map((element) => ({ element, scope })));
    const purity = mean(
      spaced(selected, MAX_RECORDS_CHECKED).map(({ element, scope }) => Number(isRecordLike(element, scope))),
    );
    const worth = selected.length * (2 * purity - 1);
    return { selector, covered, score: Math.log(Math.max(worth, LEAST_WORTH)) - selectorCost(selector) };
  });
  return scored.sort((first, second) => second.covered - first.covered || second.score - first.score)[0]
    ?.selector;
}

/** Records of one list stand in the same kind of place, such as `ul.staff > li`. */
function settingOf(element: Element): string {
  const [parent, ...above] = ancestorsOf(element);
  return [
    element.name,
    parent?.name,
    parent && classesOf(parent)[0],
    ...above.map(({ name }) => name),
  ].join();
}
