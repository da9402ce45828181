/** Where on their site pages lie. */

import { getOrInsert } from '../../../collections/get-or-insert.js';
import type { Scope } from '../read/scope.js';

const paths = new WeakMap<Scope, string>();

/** A local file has lost its address, unless it names it. */
export function pathOf(scope: Scope): string {
  return getOrInsert(paths, scope, () => {
    const { url } = scope.page;
    if (!url.startsWith('file:')) return new URL(url).pathname;
    const [own] = scope.select('link[rel="canonical"], meta[property="og:url"]');
    return URL.parse(own?.attribs.href ?? own?.attribs.content ?? '')?.pathname ?? '/';
  });
}

/** The folders that hold all the paths, from the outermost in. One with a digit is likely a date or one item's own. */
export function commonFolders(all: readonly string[]): string[] {
  const segments = (all[0] ?? '')
    .replace(/\/(?:index\.\w+)?$/, '')
    .split('/')
    .slice(1, -1);
  return segments
    .map((_, index) => `/${segments.slice(0, index + 1).join('/')}/`)
    .filter((folder) => !/[\d*]/.test(folder) && all.every((path) => path.startsWith(folder)));
}

/** A folder's own page is not among those inside it. */
export function liesIn(folder: string, scope: Scope): boolean {
  const path = pathOf(scope).replace(/(?<=\/)index\.\w+$/, '');
  return path.startsWith(folder) && path !== folder;
}
