/** Tells which pages are about the same kind of thing as the examples, by the taught fields that they have. */

import type { Fields } from '../definition/wrapper.js';
import { isRecordField } from '../definition/wrapper.js';
import { elementsAround } from '../read/ancestors.js';
import { filledCount } from '../read/item.js';
import { readItem } from '../read/read-page.js';
import { applyRule } from '../read/rule.js';
import type { Scope } from '../read/scope.js';
import { commonFolders, pathOf } from './folders.js';
import { classesOf } from './selectors.js';

/**
 * On a plain site all pages share one template, and "Delivery" has a heading just as a product has. A page is
 * of the examples' kind if it has half of their fields and two at least, or lies in the folder of those that do.
 */
export function ofSameKind(
  fields: Fields,
  examples: readonly Scope[],
  lookalikes: readonly Scope[],
): Scope[] {
  const countOn = (scope: Scope): number => filledCount(readItem(fields, scope));
  const shown = Math.min(...examples.map(countOn));
  const least = Math.min(shown, Math.max(2, shown / 2));
  const full = lookalikes.filter((scope) => countOn(scope) >= least);
  const folder = commonFolders(full.map(pathOf)).at(-1);
  const isInFolder = (path: string): boolean => !!folder && path.startsWith(folder) && path !== folder;
  return lookalikes.filter((scope) => full.includes(scope) || isInFolder(pathOf(scope)));
}

/**
 * A long page and a short one of one template may share little of their structure. They are still akin if they
 * show all the fields, and two at least, in just the same places.
 */
export function showsFieldsAlike(fields: Fields, example: Scope, other: Scope): boolean {
  const rules = Object.values(fields);
  return (
    rules.length > 1 &&
    rules.every((field) => {
      const [here, there] = [example, other].map((scope) => {
        const node = isRecordField(field) ? scope.select(field.each)[0] : applyRule(field, scope)[0]?.node;
        return node && elementsAround(node).map((outer) => `${outer.name}.${classesOf(outer)[0]}`);
      });
      return here !== undefined && here.join() === there?.join();
    })
  );
}
