/** Reads a page with a wrapper. */

import type { Mapping } from '../definition/mapping.js';
import { fitsUrl } from '../definition/url-pattern.js';
import type { Field, Fields, Wrapper } from '../definition/wrapper.js';
import { isRecordField, mapFields } from '../definition/wrapper.js';
import type { Facts } from './facts.js';
import { factsOf } from './facts.js';
import type { Item } from './item.js';
import { filledCount } from './item.js';
import { applyRules } from './rule.js';
import type { Scope } from './scope.js';
import { readingWithinTime } from './time-limit.js';

export interface PageReading extends Facts {
  /** The things found, as the page writes them; none if the page does not fit. */
  readonly items: readonly Item[];
}

/** Throws if the wrapper takes too long. */
export function readPage(wrapper: Wrapper, mapping: Mapping, scope: Scope): PageReading {
  const items = readingWithinTime(wrapper, () => itemsOn(scope, wrapper));
  return { items, ...factsOf(wrapper, mapping, items, scope) };
}

function itemsOn(scope: Scope, wrapper: Wrapper): Item[] {
  if (!fitsUrl(wrapper, scope.page.url) || !hasLandmark(wrapper, scope)) return [];
  const scopes = wrapper.each === undefined ? [scope] : scope.records(wrapper.each);
  const items = scopes.map((record) => readItem(wrapper.fields, record));
  const minFields = Math.min(wrapper.pages?.minFields ?? 1, Object.keys(wrapper.fields).length);
  return items.filter((item) => filledCount(item) >= Math.max(minFields, 1));
}

export function readItem(fields: Fields, scope: Scope): Item {
  return mapFields(fields, (field) => readField(field, scope));
}

export function readField(field: Field, scope: Scope): (string | Item)[] {
  if (!isRecordField(field)) return applyRules(field, scope);
  return scope
    .records(field.each)
    .map((record) => readItem(field.fields, record))
    .filter((item) => filledCount(item) > 0);
}

export function hasLandmark({ pages }: Wrapper, scope: Scope): boolean {
  return pages?.has === undefined || scope.select(pages.has).length > 0;
}
