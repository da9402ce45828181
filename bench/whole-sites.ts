/** The whole real sites of the `things` data set, served on loopback. */

import { readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { startSite } from '../test/support/site.js';
import { dataSetPath } from './data-sets.js';

export function siteNames(): string[] {
  const entries = readdirSync(dataSetPath('things'), { withFileTypes: true });
  return entries.filter((entry) => entry.isDirectory()).map(({ name }) => name);
}

export function aboutSite(
  name: string,
): Record<'origins' | 'pages' | 'complete', string[]> & { open?: string[] } {
  return JSON.parse(readFileSync(dataSetPath('things', name, 'site.json'), 'utf8'));
}

/** By their paths. They name the site's live origins, in links and in JSON, and those become `origin`. */
export function pagesOfSite(name: string, origin: string): Record<string, Buffer> {
  const { origins, pages } = aboutSite(name);
  const spellings = origins.flatMap((live) => [live, live.replaceAll('/', '\\/')]);
  const bodies: Record<string, Buffer> = {};
  for (const page of pages) {
    const { pathname, search } = new URL(page, origin);
    const stem = dataSetPath('things', name, 'www', decodeURIComponent(pathname));
    const file = [stem, join(stem, 'index.html'), `${stem}.html`].find((each) =>
      statSync(each, { throwIfNoEntry: false })?.isFile(),
    );
    if (!file) continue;
    const html = spellings.reduce(
      (text, live) => text.replaceAll(live, origin),
      readFileSync(file, 'latin1'),
    );
    bodies[pathname + search] = Buffer.from(html, 'latin1');
  }
  return bodies;
}

/** Each is served until the next is asked for. */
export async function* serveWholeSites(
  names: readonly string[] = siteNames(),
): AsyncGenerator<{ name: string; index: string }> {
  for (const name of names) {
    const site = await startSite();
    Object.assign(site.pages, pagesOfSite(name, site.origin));
    try {
      yield { name, index: site.index };
    } finally {
      await site.close();
    }
  }
}
