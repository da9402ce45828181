/**
 * The removal rule. A page that was emptied loses its facts only here, when the whole crawl is known. If
 * that hits so many pages that an outage is the likelier cause, the removal is held.
 */

import { setImmediate as yieldToOthers } from 'node:timers/promises';
import { deleteBody, keepStagedBody } from '../../store/bodies.js';
import type { Commit } from '../../store/commit.js';
import type { CrawlRow } from '../../store/crawls.js';
import { changeCrawl } from '../../store/crawls.js';
import type { Transaction } from '../../store/database.js';
import type { PageRow } from '../../store/pages.js';
import { changePage, NOT_EMPTIED, NOT_EXTRACTED } from '../../store/pages.js';
import type { StepContext } from '../context.js';
import { removeExtraction } from '../pages/extract-page.js';
import { DAY } from '../schedule.js';

const PAGES_PER_COMMIT = 100;

/** All of a provider's pages, or over half and more than two. */
function looksLikeOutage(emptied: number, total: number): boolean {
  return emptied > 0 && (emptied === total || (emptied > total / 2 && emptied > 2));
}

export async function removeEmptied({
  crawl,
  database,
  settings,
  signal,
  writer,
}: StepContext): Promise<void> {
  // A crawl that was sent back here has decided already, and a refresh has found nothing to decide on.
  if (crawl.listing !== null) {
    await writer.commit(crawl.id, async ({ transaction }) => {
      await markUnlisted(transaction, crawl);
      await decide(transaction, crawl, new Date(Date.now() - settings.removalHoldDays * DAY));
      await changeCrawl(transaction, { id: crawl.id }, { listing: null });
    });
  }
  const released = database
    .selectFrom('pages')
    .selectAll()
    .where((row) => row.and({ providerId: crawl.providerId, hold: 'released' }));
  for (let after = ''; ; await yieldToOthers()) {
    signal.throwIfAborted();
    const pages = await released.where('url', '>', after).orderBy('url').limit(PAGES_PER_COMMIT).execute();
    if (pages.length === 0) return;
    await writer.commit(crawl.id, async (commit) => {
      for (const page of pages) await empty(commit, page, crawl);
    });
    after = pages.at(-1)!.url;
  }
}

async function markUnlisted(transaction: Transaction, { id, providerId, listing }: CrawlRow): Promise<void> {
  const unlisted = transaction
    .updateTable('pages')
    .where('providerId', '=', providerId)
    .where('listedIn', '!=', id);
  if (listing?.startsWith('partial')) {
    await unlisted.set(NOT_EMPTIED).where('emptied', 'is not', null).execute();
    return;
  }
  const checkedAt = new Date().toISOString();
  await unlisted
    .set({ emptied: 'unlisted', emptiedAt: checkedAt, hold: null })
    .where('emptied', 'is distinct from', 'unlisted')
    .execute();
  await unlisted.set({ outcome: 'unlisted', visitedIn: id, checkedAt }).execute();
}

async function decide(
  transaction: Transaction,
  { providerId }: CrawlRow,
  heldLongEnough: Date,
): Promise<void> {
  const { emptied, total } = await transaction
    .selectFrom('pages')
    .select((row) => [row.fn.count('emptied').as('emptied'), row.fn.countAll().as('total')])
    .where('providerId', '=', providerId)
    .where('factCount', '>', 0)
    .executeTakeFirstOrThrow();
  const found = transaction
    .updateTable('pages')
    .where('providerId', '=', providerId)
    .where('emptied', 'is not', null);
  if (looksLikeOutage(Number(emptied), Number(total))) {
    await found.set({ hold: 'held' }).where('hold', 'is', null).execute();
    await found
      .set({ hold: 'released' })
      .where((row) =>
        row.or([row('emptiedAt', '<=', heldLongEnough.toISOString()), row('factCount', '=', 0)]),
      )
      .execute();
  } else {
    await found.set({ hold: 'released' }).execute();
  }
  await transaction
    .deleteFrom('pageBodies')
    .where((row) => row.and({ providerId, state: 'staged' }))
    .where(
      'url',
      'not in',
      transaction
        .selectFrom('pages')
        .select('url')
        .where((row) => row.and({ providerId, emptied: 'shrunk' })),
    )
    .execute();
}

/** A page that shrank takes its new body, which the next step extracts. Any other loses all. */
async function empty(commit: Commit, page: PageRow, crawl: CrawlRow): Promise<void> {
  const { transaction } = commit;
  const { providerId, url } = page;
  const settled = { ...NOT_EMPTIED, visitedIn: crawl.id };
  if (page.emptied === 'shrunk') {
    await keepStagedBody(transaction, page);
    return changePage(transaction, page, { ...settled, extractedWith: null });
  }
  await removeExtraction(commit, page);
  await deleteBody(transaction, page);
  if (page.emptied !== 'unlisted') return changePage(transaction, page, { ...settled, ...NOT_EXTRACTED });
  await transaction
    .deleteFrom('pages')
    .where((row) => row.and({ providerId, url }))
    .execute();
}
