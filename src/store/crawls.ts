/** A crawl's row. Every change of it is conditional, so that two processes cannot undo each other. */

import { randomUUID } from 'node:crypto';
import type { Diagnostic } from '../problems/diagnostic.js';
import { countTakenBack } from './crawl-changes.js';
import type { Database } from './database.js';
import type { PageRow } from './pages.js';
import type { Tables } from './tables.js';

export type CrawlRow = Tables['crawls'];

export interface Tally {
  readonly listed: number;
  /** The pages that the crawl has dealt with, by outcome. */
  readonly outcomes: Partial<Record<PageRow['outcome'], number>>;
  readonly factsAdded: number;
  readonly factsRemoved: number;
}

export function findCrawl(database: Database, id: string): Promise<CrawlRow | undefined> {
  return database.selectFrom('crawls').selectAll().where('id', '=', id).executeTakeFirst();
}

/** Those that have not ended: at most one for each provider. */
export function openCrawls(database: Database, providerId?: string): Promise<CrawlRow[]> {
  return database
    .selectFrom('crawls')
    .selectAll()
    .where('endedAt', 'is', null)
    .where((row) => row.and({ providerId }))
    .execute();
}

/** The newest first. */
export function crawlHistory(
  database: Database,
  providerId: string,
  limit: number,
  which: 'all' | 'fetching' = 'all',
): Promise<CrawlRow[]> {
  return database
    .selectFrom('crawls')
    .selectAll()
    .where('providerId', '=', providerId)
    .$if(which === 'fetching', (query) => query.where('trigger', '!=', 'refresh'))
    .orderBy('createdAt', 'desc')
    .limit(limit)
    .execute();
}

/** Makes a crawl, or sends the open one back as far as the trigger needs. Gives its id. */
export async function openCrawl(
  database: Database,
  providerId: string,
  trigger: CrawlRow['trigger'],
): Promise<string> {
  const step = trigger === 'refresh' ? 'removal' : 'index';
  for (;;) {
    const [open] = await openCrawls(database, providerId);
    if (open) {
      const willFetch = open.step === 'index' || open.step === 'pages';
      if (trigger === 'refresh' ? willFetch : open.trigger !== 'refresh') return open.id;
      const change = {
        step,
        revision: open.revision + 1,
        ...(trigger !== 'refresh' && { trigger }),
      } as const;
      if (await changeCrawl(database, open, change)) return open.id;
    } else {
      const identity = { id: randomUUID(), providerId, createdAt: new Date().toISOString() };
      await backdateCrawls(database, identity);
      const inserted = await database
        .insertInto('crawls')
        .values({ ...identity, trigger, step, status: 'queued', revision: 0, diagnostics: '[]' })
        .onConflict((conflict) => conflict.doNothing())
        .returning('id')
        .executeTakeFirst();
      if (inserted) return inserted.id;
    }
  }
}

/** A crawl that was made while the clock was ahead would pass for the newest until that time came. */
async function backdateCrawls(
  database: Database,
  { providerId, createdAt }: Pick<CrawlRow, 'providerId' | 'createdAt'>,
): Promise<void> {
  const justBefore = new Date(Date.parse(createdAt) - 1).toISOString();
  await database
    .updateTable('crawls')
    .set({ createdAt: justBefore, endedAt: justBefore })
    .where('providerId', '=', providerId)
    .where('createdAt', '>=', createdAt)
    .where('endedAt', 'is not', null)
    .execute();
}

/** Changes an open crawl, if it still matches all that is given of it. */
export async function changeCrawl(
  database: Database,
  { id, step, revision }: Pick<CrawlRow, 'id'> & Partial<CrawlRow>,
  change: Partial<CrawlRow>,
): Promise<boolean> {
  const { numUpdatedRows } = await database
    .updateTable('crawls')
    .set(change)
    .where('endedAt', 'is', null)
    .where((row) => row.and({ id, step, revision }))
    .executeTakeFirstOrThrow();
  return numUpdatedRows > 0;
}

/** Leaves out the facts that came and went within the crawl, which is too much work to do while it runs. */
export async function finalTallyOf(database: Database, crawl: CrawlRow): Promise<Tally> {
  const tally = await tallyOf(database, crawl);
  const takenBack = await countTakenBack(database, crawl.id);
  return { ...tally, factsAdded: tally.factsAdded - takenBack, factsRemoved: tally.factsRemoved - takenBack };
}

export async function tallyOf(database: Database, crawl: CrawlRow): Promise<Tally> {
  if (crawl.tally !== null) return JSON.parse(crawl.tally) as Tally;
  const groups = await database
    .selectFrom('pages')
    .select((row) => [
      'outcome',
      row.fn.countAll().filterWhere('listedIn', '=', crawl.id).as('listed'),
      row.fn.countAll().filterWhere('visitedIn', '=', crawl.id).as('visited'),
    ])
    .where('providerId', '=', crawl.providerId)
    .where('role', '!=', 'linked')
    .groupBy('outcome')
    .execute();
  const { added, removed } = await database
    .selectFrom('graphChanges')
    .select((row) => [row.fn.sum('addedCount').as('added'), row.fn.sum('removedCount').as('removed')])
    .where('crawlId', '=', crawl.id)
    .executeTakeFirstOrThrow();
  const visited = groups.map((group) => [group.outcome, Number(group.visited)] as const);
  return {
    listed: groups.reduce((sum, group) => sum + Number(group.listed), 0),
    outcomes: Object.fromEntries(visited.filter(([, count]) => count > 0)),
    factsAdded: Number(added),
    factsRemoved: Number(removed),
  };
}

export function diagnosticsIn(...columns: string[]): Diagnostic[] {
  return columns.flatMap((column) => JSON.parse(column) as Diagnostic[]);
}
