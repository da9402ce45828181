/** What is known of each URL that a provider lists. */

import { hash } from 'node:crypto';
import type { InsertObject, SelectQueryBuilder } from 'kysely';
import type { Database } from './database.js';
import { statement } from './statement.js';
import type { Tables } from './tables.js';

export type PageRow = Tables['pages'];
export type PageKey = Pick<PageRow, 'providerId' | 'url'>;

export interface ListedUrl {
  readonly url: string;
  readonly lastmod?: string | undefined;
  readonly listedBy?: string;
  readonly role?: 'catalogue';
}

/** The columns of a page that has no facts. */
export const NOT_EXTRACTED = {
  extractedWith: null,
  aliasOf: null,
  incomplete: 0,
  noindex: 0,
  title: '',
  factCount: 0,
  statedFactCount: 0,
  textLength: 0,
  summaryDigest: null,
  metadataLinks: null,
  extractionDiagnostics: '[]',
} as const satisfies Partial<PageRow>;

export const NOT_EMPTIED = { emptied: null, emptiedAt: null, hold: null, replacement: null } as const;

/** Rows for one statement, far below either database's limit on parameters. */
export const ROWS_AT_ONCE = 500;

/** 64 bits, so that the ranks of a million URLs differ. */
const RANK_LENGTH = 16;

const selectPage = statement((database, key: PageKey) =>
  database
    .selectFrom('pages')
    .selectAll()
    .where((row) => row.and(key)),
);

const updatePage = statement((database, { providerId, url, ...change }: PageKey & Partial<PageRow>) =>
  database
    .updateTable('pages')
    .set(change)
    .where((row) => row.and({ providerId, url })),
);

export async function findPage(database: Database, page: PageKey): Promise<PageRow | undefined> {
  return (await selectPage(database, keyOf(page)))[0];
}

export async function changePage(database: Database, page: PageKey, change: Partial<PageRow>): Promise<void> {
  await updatePage(database, { ...change, ...keyOf(page) });
}

/** Leaves out the other columns of a row. */
export function keyOf({ providerId, url }: PageKey): PageKey {
  return { providerId, url };
}

/** Notes that a crawl lists some distinct URLs, and tells how many of them it had not listed yet. */
export async function listPages(
  database: Database,
  crawl: { id: string; providerId: string },
  entries: readonly ListedUrl[],
  depth = 0,
): Promise<number> {
  if (entries.length === 0) return 0;
  const rows = entries.map(({ url, lastmod = null, listedBy = null, role = 'listed' as const }) => ({
    ...newRowOf(crawl.providerId, url),
    listedIn: crawl.id,
    depth,
    lastmod,
    listedBy,
    role,
  }));
  const { numInsertedOrUpdatedRows } = await database
    .insertInto('pages')
    .values(rows)
    .onConflict((conflict) =>
      conflict
        .columns(['providerId', 'url'])
        .doUpdateSet((row) => ({
          listedIn: crawl.id,
          depth,
          lastmod: row.ref('excluded.lastmod'),
          listedBy: row.ref('excluded.listedBy'),
          role: row.ref('excluded.role'),
          // What a body yields depends on its role.
          extractedWith: row
            .case()
            .when('pages.role', '=', row.ref('excluded.role'))
            .then(row.ref('pages.extractedWith'))
            .end(),
        }))
        .where('pages.listedIn', '!=', crawl.id),
    )
    .executeTakeFirstOrThrow();
  return Number(numInsertedOrUpdatedRows);
}

/** Notes that pages link some distinct files. One that the index lists stays a page. */
export async function listLinkedFiles(
  database: Database,
  providerId: string,
  links: readonly { readonly url: string; readonly type?: string }[],
): Promise<void> {
  await database
    .insertInto('pages')
    .values(
      links.map(({ url, type = null }) => ({ ...newRowOf(providerId, url), role: 'linked', linkedAs: type })),
    )
    .onConflict((conflict) =>
      conflict
        .columns(['providerId', 'url'])
        .doUpdateSet((row) => ({ linkedAs: row.ref('excluded.linkedAs') }))
        .where('pages.role', '=', 'linked'),
    )
    .execute();
}

export function linkedFilesOf(
  database: Database,
  providerId: string,
): SelectQueryBuilder<Tables, 'pages', object> {
  return database.selectFrom('pages').where((row) => row.and({ providerId, role: 'linked' }));
}

export function rankOf(url: string): string {
  return hash('sha256', url).slice(0, RANK_LENGTH);
}

/** It counts as listed in no crawl. */
function newRowOf(providerId: string, url: string): InsertObject<Tables, 'pages'> {
  return {
    providerId,
    url,
    origin: new URL(url).origin,
    rank: rankOf(url),
    role: 'listed',
    listedIn: '',
    depth: 0,
    newcomer: 0,
    outcome: 'waiting',
    fetchDiagnostics: '[]',
    ...NOT_EXTRACTED,
  };
}

export async function countPages(database: Database, filter: Partial<PageRow>): Promise<number> {
  const { count } = await database
    .selectFrom('pages')
    .select((row) => row.fn.countAll().as('count'))
    .where((row) => row.and(filter))
    .executeTakeFirstOrThrow();
  return Number(count);
}

/** Once no removal is held, the pages that came meanwhile count like any others. */
export async function settleNewcomers(database: Database, providerId: string): Promise<void> {
  if ((await countPages(database, { providerId, hold: 'held', role: 'listed' })) > 0) return;
  await database
    .updateTable('pages')
    .set({ newcomer: 0 })
    .where((row) => row.and({ providerId, newcomer: 1 }))
    .execute();
}

/** Reads any number of rows in little memory. `read` gives the next few after a key, in its order. */
export async function* inKeyOrder<Key extends string, Row extends Record<Key, string>>(
  key: Key,
  read: (after: string) => Promise<Row[]>,
): AsyncGenerator<Row> {
  for (let rows = await read(''); rows.length > 0; rows = await read(rows.at(-1)![key])) yield* rows;
}
