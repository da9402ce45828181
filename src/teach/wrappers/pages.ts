/** The kept pages from which a provider teaches. Nothing is fetched for it. */

import type { PageInput } from '../../extract/page.js';
import { Problem } from '../../problems/problem.js';
import { findKeptPage, readBody, sampleKeptPages } from '../../store/bodies.js';
import type { Database } from '../../store/database.js';

/** Learning compares its pages with each other, while a test only reads each once. */
const NEAR_PAGES = { learn: 28, test: 200 } as const;
/** Pages from anywhere show what the wrapper must not fit. */
const FAR_PAGES = 24;
const MAX_SAMPLE_BYTES = 12_000_000;
const MAX_FOLDER_DEPTH = 8;

export type Purpose = keyof typeof NEAR_PAGES;

export async function keptPageAt(
  database: Database,
  providerId: string,
  address: string,
): Promise<PageInput> {
  const url = URL.parse(address)?.href.replace(/#.*/, '') ?? address;
  const kept = await findKeptPage(database, { providerId, url });
  const page = kept && (await readBody(database, kept));
  if (!page) {
    throw new Problem(
      'not-found',
      `No crawl has kept ${address}. Add it to the provider's index, and crawl.`,
    );
  }
  return page;
}

/** A fixed sample, mostly from the deepest folders of `near`, which is an address, a path or a pattern of them. */
export async function keptSample(
  database: Database,
  providerId: string,
  near: string,
  purpose: Purpose,
): Promise<PageInput[]> {
  const most = NEAR_PAGES[purpose];
  const far = await sampleKeptPages(database, providerId, FAR_PAGES);
  if (!far[0]) throw new Problem('conflict', 'No page of this provider is kept yet. Crawl it first.');
  const stem = URL.parse(near.replace(/[*?].*/, '') || '/', far[0].finalUrl)?.href ?? '';
  const folders = [...stem.matchAll(/\//g)]
    .map(({ index }) => stem.slice(0, index + 1))
    .slice(0, MAX_FOLDER_DEPTH);

  const urls = new Set<string>();
  for (const prefix of [stem, ...folders.reverse()]) {
    // A page's next neighbours may all be of one year or brand, so a folder with a number gets only some of the places.
    const room = /\d[^/]*\/?$/.test(URL.parse(prefix)?.pathname ?? '') ? most / 2 : most;
    const kept = urls.size < room ? await sampleKeptPages(database, providerId, most, prefix) : [];
    for (const { url } of kept) if (urls.size < room) urls.add(url);
  }
  // A folder's own page lists the others, and shows the same fields.
  for (const folder of folders) {
    for (const url of [folder, `${folder}index.html`, folder.slice(0, -1)]) {
      const index = await findKeptPage(database, { providerId, url });
      if (index) urls.add(index.url);
    }
  }
  for (const { url } of far) urls.add(url);

  const pages: PageInput[] = [];
  let bytes = 0;
  for (const url of urls) {
    const page = await readBody(database, { providerId, url });
    bytes += page?.body.length ?? 0;
    if (bytes > MAX_SAMPLE_BYTES && pages.length > 1) break;
    if (page) pages.push(page);
  }
  return pages;
}
