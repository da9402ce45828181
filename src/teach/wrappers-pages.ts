/** The kept pages from which a provider teaches. Nothing is fetched for it. */
import type { SelectQueryBuilder } from 'kysely';
import type { PageInput } from '../extract/page.js';
import { Problem } from '../problem.js';
import type { Database } from '../store/database.js';
import { readBody } from '../store/page-contents.js';
import type { Tables } from '../store/tables.js';

const NEAR_PAGES = 28;
/** Pages from anywhere show what the wrapper must not fit. */
const FAR_PAGES = 12;
const MAX_SAMPLE_BYTES = 12_000_000;
const MAX_FOLDER_DEPTH = 8;

export async function keptPageAt(
  database: Database,
  providerId: string,
  address: string,
): Promise<PageInput> {
  const url = URL.parse(address)?.href.replace(/#.*/, '') ?? address;
  const row = await keptBodies(database, providerId)
    .where((body) => body.or([body('url', '=', url), body('finalUrl', '=', url)]))
    .executeTakeFirst();
  const page = row && (await readBody(database, { providerId, url: row.url }));
  if (!page)
    throw new Problem(
      'not-found',
      `No crawl has kept ${address}. Add it to the provider's index, and crawl.`,
    );
  return page;
}

/** A fixed sample, mostly from the deepest folders of `near`, which is an address or a pattern of them. */
export async function keptSample(database: Database, providerId: string, near: string): Promise<PageInput[]> {
  const stem = near.replace(/[*?].*/, '');
  const folders = [...stem.matchAll(/\//g)].map(({ index }) => stem.slice(0, index + 1)).reverse();
  const urls = new Set<string>();
  const add = async (folder: string, total: number): Promise<void> => {
    // A wildcard of LIKE in an address only widens the sample.
    const pattern = `${folder.startsWith('/') ? '%' : ''}${folder.replaceAll('\\', '_')}%`;
    const rows = await keptBodies(database, providerId)
      .where('finalUrl', 'like', pattern)
      .orderBy('rank')
      .limit(total)
      .execute();
    for (const { url } of rows) if (urls.size < total) urls.add(url);
  };
  for (const folder of folders.slice(-MAX_FOLDER_DEPTH))
    if (urls.size < NEAR_PAGES) await add(folder, NEAR_PAGES);
  await add('', NEAR_PAGES + FAR_PAGES);
  if (urls.size === 0) throw new Problem('conflict', 'No page of this provider is kept yet. Crawl it first.');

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

function keptBodies(
  database: Database,
  providerId: string,
): SelectQueryBuilder<Tables, 'pageBodies', { url: string }> {
  return database
    .selectFrom('pageBodies')
    .select('url')
    .where((body) => body.and({ providerId, state: 'kept' }));
}
