/** Pages' bodies as they were fetched, and what was read from them besides facts. Both are kept compressed. */
import { promisify } from 'node:util';
import { brotliCompressSync, brotliDecompress, constants } from 'node:zlib';
import type { SelectQueryBuilder } from 'kysely';
import type { Database } from './database.js';
import type { PageKey } from './pages.js';
import { inKeyOrder, ROWS_AT_ONCE } from './pages.js';
import type { Tables } from './tables.js';

export type BodyRow = Tables['pageBodies'];
export type BodyInfo = Omit<BodyRow, 'body'>;

/** Has the shape of the extractors' `PageInput`. */
export interface KeptBody {
  /** The address after redirects. */
  readonly url: string;
  readonly body: Uint8Array;
  readonly contentType?: string;
}

export interface Reading {
  readonly text: string;
  /** By extractor. */
  readonly views: Readonly<Record<string, unknown>>;
  readonly links: readonly string[];
}

export interface KeptPage extends PageKey {
  readonly finalUrl: string;
  readonly title: string;
}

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
  'digest',
] as const;

/** Brotli's second lowest quality packs HTML as well as gzip's lowest, in less time than a trip to another thread takes. */
const FAST = { params: { [constants.BROTLI_PARAM_QUALITY]: 1 } };

const decompress = promisify(brotliDecompress);

export function compress(content: Uint8Array | string): Uint8Array {
  return brotliCompressSync(content, FAST);
}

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
    .where('noindex', '=', 0);
}

/** A provider's harvested pages in URL order. */
export function keptPages(database: Database, providerId: string): AsyncGenerator<KeptPage> {
  return inKeyOrder('url', (after) =>
    harvestedPages(database, providerId)
      .where('pageBodies.url', '>', after)
      .orderBy('pageBodies.url')
      .limit(ROWS_AT_ONCE)
      .execute(),
  );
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

export async function readBody(
  database: Database,
  { providerId, url }: PageKey,
  state: BodyRow['state'] = 'kept',
): Promise<KeptBody | undefined> {
  const row = await database
    .selectFrom('pageBodies')
    .select(['finalUrl', 'contentType', 'body'])
    .where((body) => body.and({ providerId, url, state }))
    .executeTakeFirst();
  return (
    row && { url: row.finalUrl, contentType: row.contentType ?? undefined, body: await decompress(row.body) }
  );
}

/** A page's main text, views and links. */
export async function readReading(
  database: Database,
  { providerId, url }: PageKey,
): Promise<Reading | undefined> {
  const row = await database
    .selectFrom('pageReadings')
    .select('reading')
    .where((reading) => reading.and({ providerId, url }))
    .executeTakeFirst();
  return row && (JSON.parse((await decompress(row.reading)).toString()) as Reading);
}

export async function bodiesOf(
  database: Database,
  { providerId, url }: PageKey,
): Promise<Partial<Record<BodyRow['state'], BodyInfo>>> {
  const rows = await database
    .selectFrom('pageBodies')
    .select(BODY_INFO_COLUMNS)
    .where((body) => body.and({ providerId, url }))
    .execute();
  return Object.fromEntries(rows.map((row) => [row.state, row]));
}

/** The first bodies of a site, in the order of rank, whose final URL is like a pattern. */
export function firstBodies(
  database: Database,
  filter: Pick<BodyRow, 'providerId' | 'site' | 'state'> & Partial<BodyInfo>,
  { like, size }: { like: string; size: number },
): Promise<BodyInfo[]> {
  return database
    .selectFrom('pageBodies')
    .select(BODY_INFO_COLUMNS)
    .where((body) => body.and(filter))
    .where('finalUrl', 'like', like)
    .orderBy('rank')
    .limit(size)
    .execute();
}

export async function putBody(database: Database, row: BodyRow): Promise<void> {
  await deleteBody(database, row, row.state);
  await database.insertInto('pageBodies').values(row).execute();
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
  await deleteBody(database, page, 'kept');
  await changeBody(database, staged, { state: 'kept' });
}

/** Deletes both bodies unless a state is given. */
export async function deleteBody(
  database: Database,
  { providerId, url }: PageKey,
  state?: BodyRow['state'],
): Promise<void> {
  await database
    .deleteFrom('pageBodies')
    .where((body) => body.and({ providerId, url, state }))
    .execute();
}

export async function putReading(database: Database, row: Tables['pageReadings']): Promise<void> {
  await deleteReading(database, row);
  await database.insertInto('pageReadings').values(row).execute();
}

export async function deleteReading(database: Database, { providerId, url }: PageKey): Promise<void> {
  await database
    .deleteFrom('pageReadings')
    .where((reading) => reading.and({ providerId, url }))
    .execute();
}

export async function readSummaries(
  database: Database,
  { providerId, url }: PageKey,
): Promise<Uint8Array | undefined> {
  const row = await database
    .selectFrom('pageReadings')
    .select('summaries')
    .where((reading) => reading.and({ providerId, url }))
    .executeTakeFirst();
  return row?.summaries ?? undefined;
}
