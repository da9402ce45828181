/** Pages' bodies as they were fetched. */

import type { SelectQueryBuilder } from 'kysely';
import { compress, decompress } from './compression.js';
import { orReport } from './damage.js';
import type { Database } from './database.js';
import { digestOf } from './digest.js';
import { keepFormerBody } from './former-bodies.js';
import type { PageKey } from './pages.js';
import { keyOf, rankOf } from './pages.js';
import { statement } from './statement.js';
import type { Tables } from './tables.js';

export type BodyRow = Tables['pageBodies'];
export type BodyInfo = Omit<BodyRow, 'body'>;

/** Has the shape of the extractors' `PageInput`. */
export interface KeptBody {
  /** The address after redirects. */
  readonly url: string;
  readonly body: Uint8Array;
  readonly contentType?: string;
  /** JSON: the metadata files that its `Link` header named. */
  readonly headerLinks?: string;
}

export interface KeptPage extends PageKey {
  readonly finalUrl: string;
  readonly title: string;
}

/** Takes a damaged body's place. Its page keeps its facts, and the next fetch finds it changed. */
export const LOST_BODY = { digest: '', etag: null, lastModified: null, body: Buffer.alloc(0) } as const;

type PagesWithBodies<Row> = SelectQueryBuilder<Tables, 'pages' | 'pageBodies', Row>;

const BODY_INFO_COLUMNS = [
  'providerId',
  'url',
  'state',
  'fetchedIn',
  'finalUrl',
  'site',
  'rank',
  'contentType',
  'etag',
  'lastModified',
  'headerLinks',
  'digest',
] as const;

const selectBodies = statement((database, key: PageKey) =>
  database
    .selectFrom('pageBodies')
    .select(BODY_INFO_COLUMNS)
    .where((body) => body.and(key)),
);

const insertBody = statement((database, row: BodyRow) => database.insertInto('pageBodies').values(row));

const deleteBodies = statement((database, match: PageKey & Partial<Pick<BodyRow, 'state'>>) =>
  database.deleteFrom('pageBodies').where((body) => body.and(match)),
);

/** Each page with its kept body for a query to narrow down. */
export function pagesWithBodies(database: Database, providerId: string): PagesWithBodies<object> {
  return database
    .selectFrom('pageBodies')
    .innerJoin('pages', (join) =>
      join.onRef('pageBodies.providerId', '=', 'pages.providerId').onRef('pageBodies.url', '=', 'pages.url'),
    )
    .where((row) => row.and({ 'pageBodies.providerId': providerId, state: 'kept' }));
}

function harvestedPages(database: Database, providerId: string): PagesWithBodies<KeptPage> {
  return pagesWithBodies(database, providerId)
    .select(['pages.providerId', 'pages.url', 'finalUrl', 'title'])
    .where((row) => row.and({ noindex: 0, role: 'listed' }));
}

/** A harvested page by its listed or final URL. */
export async function findKeptPage(
  database: Database,
  { providerId, url }: PageKey,
): Promise<KeptPage | undefined> {
  const by = (column: 'pages.url' | 'finalUrl'): Promise<KeptPage | undefined> =>
    harvestedPages(database, providerId).where(column, '=', url).executeTakeFirst();
  return (await by('pages.url')) ?? by('finalUrl');
}

/** A fixed sample of the harvested pages whose final URL starts with a prefix. */
export function sampleKeptPages(
  database: Database,
  providerId: string,
  limit: number,
  prefix = '',
): Promise<KeptPage[]> {
  return harvestedPages(database, providerId)
    .where((row) => row(row.fn('substr', ['finalUrl', row.lit(1), row.lit(prefix.length)]), '=', prefix))
    .orderBy('pageBodies.rank')
    .limit(limit)
    .execute();
}

/** Nothing for a body that is damaged or lost. */
export async function readBody(
  database: Database,
  { providerId, url }: PageKey,
  state: BodyRow['state'] = 'kept',
): Promise<KeptBody | undefined> {
  const row = await database
    .selectFrom('pageBodies')
    .select(['finalUrl', 'contentType', 'headerLinks', 'body', 'digest'])
    .where((body) => body.and({ providerId, url, state }))
    .executeTakeFirst();
  if (!row || row.digest === LOST_BODY.digest) return undefined;
  return orReport(await unpackBody(row), { providerId, url });
}

export function digestOfBody({ url, contentType = '', body, headerLinks }: KeptBody): string {
  return digestOf([url, contentType, body, ...(headerLinks ? [headerLinks] : [])]);
}

/** The row of a body that has just been fetched, with no validators. */
export function stagedRowOf(
  { providerId, url }: PageKey,
  input: KeptBody,
  fetchedIn: string,
  digest = digestOfBody(input),
): BodyRow {
  const { url: finalUrl, contentType = null, headerLinks = null } = input;
  const place = { providerId, url, rank: rankOf(url), finalUrl, site: new URL(finalUrl).origin };
  const content = { contentType, headerLinks, digest, body: compress(input.body) };
  return { ...place, ...content, etag: null, lastModified: null, state: 'staged', fetchedIn };
}

/** Nothing if it is damaged. */
export async function unpackBody(
  row: Pick<BodyRow, 'finalUrl' | 'contentType' | 'headerLinks' | 'body' | 'digest'>,
): Promise<KeptBody | undefined> {
  const body = await decompress(row.body).catch(() => undefined);
  const headers = { contentType: row.contentType ?? undefined, headerLinks: row.headerLinks ?? undefined };
  const kept = body && { url: row.finalUrl, ...headers, body };
  return kept && digestOfBody(kept) === row.digest ? kept : undefined;
}

export async function bodiesOf(
  database: Database,
  { providerId, url }: PageKey,
): Promise<Partial<Record<BodyRow['state'], BodyInfo>>> {
  const rows = await selectBodies(database, { providerId, url });
  return Object.fromEntries(rows.map((row) => [row.state, row]));
}

/** The first bodies of a site's listed pages, in the order of rank, whose final URL is like a pattern. */
export function firstBodies(
  database: Database,
  filter: Pick<BodyRow, 'providerId' | 'site' | 'state'> & Partial<BodyInfo>,
  { like, size }: { like: string; size: number },
  skipsNewcomers = false,
): Promise<BodyInfo[]> {
  const newcomers = database
    .selectFrom('pages')
    .select('url')
    .where((page) => page.and({ providerId: filter.providerId, newcomer: 1 }));
  return database
    .selectFrom('pageBodies')
    .select(BODY_INFO_COLUMNS)
    .where((body) => body.and(filter))
    .$if(skipsNewcomers, (query) => query.where('url', 'not in', newcomers))
    .where('finalUrl', 'like', like)
    .where((row) =>
      row(
        row
          .selectFrom('pages')
          .select('role')
          .whereRef('pages.providerId', '=', 'pageBodies.providerId')
          .whereRef('pages.url', '=', 'pageBodies.url'),
        '=',
        'listed',
      ),
    )
    .orderBy('rank')
    .limit(size)
    .execute();
}

export async function putBody(database: Database, row: BodyRow): Promise<void> {
  if (row.state === 'kept') await keepFormerBody(database, keyOf(row));
  await deleteBody(database, row, row.state);
  await insertBody(database, row);
}

export async function changeBody(
  database: Database,
  { providerId, url, state }: PageKey & Pick<BodyRow, 'state'>,
  change: Partial<BodyInfo>,
): Promise<void> {
  await database
    .updateTable('pageBodies')
    .set(change)
    .where((body) => body.and({ providerId, url, state }))
    .execute();
}

/** Makes the staged body, if there is one, the kept one. */
export async function keepStagedBody(database: Database, page: PageKey): Promise<void> {
  const { staged } = await bodiesOf(database, page);
  if (!staged) return;
  await keepFormerBody(database, keyOf(page));
  await deleteBody(database, page, 'kept');
  await changeBody(database, staged, { state: 'kept' });
}

/** Deletes both bodies unless a state is given. */
export async function deleteBody(
  database: Database,
  { providerId, url }: PageKey,
  state?: BodyRow['state'],
): Promise<void> {
  await deleteBodies(database, { providerId, url, state });
}
