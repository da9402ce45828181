/** Where on their site pages lie. */

import type { Scope } from '../read/scope.js';

export function pathOf({ page }: Scope): string {
  return page.url.startsWith('file:') ? '/' : new URL(page.url).pathname;
}

/** The folders that hold all the paths, from the outermost in. One with a digit is likely a date or one item's own. */
export function commonFolders(paths: readonly string[]): string[] {
  const segments = (paths[0] ?? '').replace(/\/$/, '').split('/').slice(1, -1);
  return segments
    .map((_, index) => `/${segments.slice(0, index + 1).join('/')}/`)
    .filter((folder) => !/[\d*]/.test(folder) && paths.every((path) => path.startsWith(folder)));
}
