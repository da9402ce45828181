import { getOrInsert } from '../../collections/get-or-insert.js';
import type { Page } from '../page.js';

/** Keeps what is computed from a page for as long as the page lives, so that all extractors share it. */
export function onceAPage<Value>(compute: (page: Page) => Value): (page: Page) => Value {
  const values = new WeakMap<Page, Value>();
  return (page) => getOrInsert(values, page, () => compute(page));
}
