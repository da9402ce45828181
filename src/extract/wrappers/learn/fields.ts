/**
 * Learns fields and nested records. As in STALKER, a list of records is learned in two steps: a selector for the
 * records, and then each field inside one record, with the records that nobody labelled in the role of pages.
 */
import type { Element } from 'domhandler';
import { isTag } from 'domhandler';
import type { Scope } from '../scope.js';
import { ancestorsOf } from '../scope.js';
import { contains } from '../text.js';
import type { Field, Fields, RecordField } from '../wrapper.js';
import { selectorCost } from './candidates.js';
import type { Example, ExampleFields } from './example.js';
import { isRecord, isValue, leavesOf } from './example.js';
import { learnRules } from './field.js';
import { Judge } from './judge.js';
import { locate } from './locate.js';
import { classesOf, selectorsFor } from './selectors.js';
import { likeness, mean, spaced, TextCensus } from './template.js';

/** More unlabelled pages or records cost time and seldom change the choice. */
export const MAX_UNLABELLED = 24;
/** An element that shares this much structure with an example record is one too. */
const MIN_RECORD_LIKENESS = 0.3;
/** Neighbours must be more alike than that to show where a record ends. */
const MIN_TWIN_LIKENESS = 0.5;
const MAX_PLACES_PER_VALUE = 30;
const MAX_RECORDS_CHECKED = 200;

/** Leaves out the fields for which no rule is found. */
export function learnFields(examples: readonly Example[], unlabelled: readonly Scope[]): Fields {
  const labelled = examples.map(({ scope }) => scope);
  const others = unlabelled.filter((scope) => !labelled.some(({ root }) => root === scope.root));
  const scopes = [...labelled, ...spaced(others, Math.max(MAX_UNLABELLED - labelled.length, 4))];
  const judge = new Judge(new TextCensus(scopes));

  const fields: Record<string, Field> = {};
  for (const name of new Set(examples.flatMap((example) => [...example.fields.keys()]))) {
    const shown = examples.flatMap(({ scope, fields: given }) => {
      const values = given.get(name);
      return values ? [{ scope, values: values.filter(isValue), records: values.filter(isRecord) }] : [];
    });
    const field = shown.some(({ records }) => records.length > 0)
      ? learnRecords(shown, scopes)
      : learnRules(name, shown, judge);
    if (field) fields[name] = field;
  }
  return fields;
}

interface FoundRecord {
  readonly scope: Scope;
  readonly element: Element;
  readonly fields: ExampleFields;
}

/** The example records need not be all that a page has. */
function learnRecords(
  shown: readonly { scope: Scope; records: readonly ExampleFields[] }[],
  scopes: readonly Scope[],
): RecordField | undefined {
  const found = spaced(
    shown.flatMap(({ scope, records }) => findRecords(spaced(records, MAX_UNLABELLED), scope)),
    MAX_UNLABELLED / 2,
  );
  const examples = found.map(({ scope, element, fields }) => ({ scope: scope.within(element), fields }));
  const each = chooseSelector(found, examples, scopes);
  if (each === undefined) return undefined;
  const fields = learnFields(
    examples,
    scopes.flatMap((scope) => scope.records(each)),
  );
  return Object.keys(fields).length > 0 ? { each, fields } : undefined;
}

/** A record is the smallest repeated element round its values, or else just what holds them. */
function findRecords(records: readonly ExampleFields[], scope: Scope): FoundRecord[] {
  const cores = records.flatMap((fields) => {
    const element = smallestHolder(fields, scope);
    return element && element !== scope.root ? [{ element, fields }] : [];
  });
  return cores.map(({ element, fields }) => {
    if (leavesOf(fields).length === 1) return { scope, fields, element };
    const others = cores.filter((other) => other.element !== element);
    const repeated = [element, ...ancestorsOf(element)]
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
    const upwards = [...(isTag(start) ? [start] : []), ...ancestorsOf(start)];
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
function chooseSelector(
  found: readonly FoundRecord[],
  examples: readonly Example[],
  scopes: readonly Scope[],
): string | undefined {
  const settings = new Set(found.map(({ element }) => settingOf(element)));
  const verdicts = new Map<Element, boolean>();
  const isRecordLike = (element: Element, scope: Scope): boolean => {
    let verdict = verdicts.get(element);
    if (verdict === undefined) {
      const record = scope.within(element);
      verdict =
        settings.has(settingOf(element)) &&
        examples.some((example) => likeness(record, example.scope) >= MIN_RECORD_LIKENESS);
      verdicts.set(element, verdict);
    }
    return verdict;
  };
  const selectors = new Set(spaced(found, 3).flatMap(({ element, scope }) => selectorsFor(element, scope)));
  const scored = [...selectors].map((selector) => {
    const covered = mean(found.map(({ element, scope }) => Number(scope.select(selector).includes(element))));
    const selected = scopes.flatMap((scope) => scope.select(selector).map((element) => ({ element, scope })));
    const purity = mean(
      spaced(selected, MAX_RECORDS_CHECKED).map(({ element, scope }) => Number(isRecordLike(element, scope))),
    );
    const worth = selected.length * (2 * purity - 1);
    return { selector, covered, score: Math.log(Math.max(worth, 0.1)) - selectorCost(selector) };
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
