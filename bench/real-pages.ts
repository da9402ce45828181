import { readdirSync, readFileSync } from 'node:fs';
import { dataSetPath } from './data-sets.js';

/** The saved pages of some data sets, by the path under which a loopback site serves them. */
export function realPages(sets: readonly string[] = ['aeb', 'wcxb']): Record<string, Buffer> {
  return Object.fromEntries(
    sets.flatMap((set) =>
      readdirSync(dataSetPath(set, 'pages')).map((file) => [
        `/${set}/${file}`,
        readFileSync(dataSetPath(set, 'pages', file)),
      ]),
    ),
  );
}
