/** Learns which pages a wrapper fits. */

import type { Fields, PageTest } from '../definition/wrapper.js';
import { filledCount } from '../read/item.js';
import { readItem } from '../read/read-page.js';
import type { Scope } from '../read/scope.js';
import { commonFolders, pathOf } from './folders.js';
import { stepOf } from './selectors.js';

/** A field that nearly every page has helps to tell the template's pages from others. */
const USUAL_FIELD_SHARE = 0.9;
const TELLING_FIELD_COUNT = 3;

/** Asks for most of the usual fields, and narrows the address no more than the known pages call for. */
export function pageTestFor(
  fields: Fields,
  examples: readonly Scope[],
  kin: readonly Scope[],
  all: readonly Scope[],
): PageTest {
  const items = new Map(all.map((scope) => [scope, readItem(fields, scope)]));
  const countOn = (scope: Scope): number => filledCount(items.get(scope) ?? {});
  const usual = Object.keys(fields).filter(
    (name) =>
      kin.filter((scope) => items.get(scope)?.[name]?.length).length >= USUAL_FIELD_SHARE * kin.length,
  );
  const minFields = Math.max(Math.min(Math.floor(usual.length / 2) + 1, ...examples.map(countOn)), 1);

  const fitting = kin.filter((scope) => countOn(scope) >= minFields);
  const strangers = all.filter((scope) => !kin.includes(scope));
  const folder = folderFor(fitting, strangers);
  // A field or two may well be found on a page of another kind.
  const intruders = strangers.filter(
    (scope) => pathOf(scope).startsWith(folder) && countOn(scope) >= minFields,
  );
  const has =
    usual.length < TELLING_FIELD_COUNT && intruders.length > 0 ? landmarkOf(fitting, intruders) : undefined;
  return { url: `${folder}*`, ...(has && { has }), ...(minFields > 1 && { minFields }) };
}

function folderFor(fitting: readonly Scope[], strangers: readonly Scope[]): string {
  const folders = commonFolders(fitting.map(pathOf));
  const admitted = (folder: string): number =>
    strangers.filter((scope) => pathOf(scope).startsWith(folder)).length;
  return folders.find((folder) => admitted(folder) === admitted(folders.at(-1) ?? '/')) ?? '/';
}

/** An element that all the template's pages have, and none of the others. */
function landmarkOf(fitting: readonly Scope[], intruders: readonly Scope[]): string | undefined {
  const isOn = (step: string) => (scope: Scope) => scope.select(step).length > 0;
  return [...new Set(fitting[0]?.elements.map(stepOf))].find(
    (step) => fitting.every(isOn(step)) && !intruders.some(isOn(step)),
  );
}
