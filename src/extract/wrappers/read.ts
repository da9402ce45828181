/** Reads a page with a wrapper. */
import { applyRules } from './rule.js';
import type { Scope } from './scope.js';
import type { Field, Fields, Item, Wrapper } from './wrapper.js';
import { filledCount, isRecordField } from './wrapper.js';

/** The things that a wrapper finds on a page; none if the page does not fit. */
export function readPage(wrapper: Wrapper, scope: Scope): Item[] {
  if (!fitsUrl(wrapper, scope.page.url) || !hasLandmark(wrapper, scope)) return [];
  const scopes = wrapper.each === undefined ? [scope] : scope.records(wrapper.each);
  const items = scopes.map((record) => readItem(wrapper.fields, record));
  const minFields = Math.min(wrapper.pages?.minFields ?? 1, Object.keys(wrapper.fields).length);
  return items.filter((item) => filledCount(item) >= minFields);
}

export function readItem(fields: Fields, scope: Scope): Item {
  return Object.fromEntries(Object.entries(fields).map(([name, field]) => [name, readField(field, scope)]));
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

/** A local file has lost its address, so any pattern fits it. */
export function fitsUrl({ pages }: Wrapper, url: string): boolean {
  const pattern = pages?.url ?? '*';
  const { protocol, pathname, search } = new URL(url);
  if (protocol === 'file:') return true;
  const address = pattern.startsWith('/') ? pathname + search : url;
  const [first = '', ...parts] = percentEncoded(pattern).split('*');
  const last = parts.pop();
  if (last === undefined) return address === first;
  if (!address.startsWith(first)) return false;
  let position = first.length;
  for (const part of parts) {
    position = address.indexOf(part, position);
    if (position < 0) return false;
    position += part.length;
  }
  return address.slice(position).endsWith(last);
}

/** Addresses are percent-encoded, and people type patterns as they read them. */
export function percentEncoded(pattern: string): string {
  return pattern.toWellFormed().replace(/[^!-~]+/g, encodeURIComponent);
}
