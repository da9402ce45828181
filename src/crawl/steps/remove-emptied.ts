/**
 * The removal rule. A page that was emptied loses its facts only here, when the whole crawl is known. If
 * that hits so many pages that an outage is the likelier cause, the removal is held.
 */

import { setImmediate as yieldToOthers } from 'node:timers/promises';
import type { Diagnostic } from '../../problems/diagnostic.js';
import { deleteBody, keepStagedBody } from '../../store/bodies.js';
import type { Commit } from '../../store/commit.js';
import type { CrawlRow } from '../../store/crawls.js';
import { changeCrawl, diagnosticsIn } from '../../store/crawls.js';
import type { Transaction } from '../../store/database.js';
import type { PageRow } from '../../store/pages.js';
import { changePage, countPages, NOT_EMPTIED, NOT_EXTRACTED, settleNewcomers } from '../../store/pages.js';
import type { StepContext } from '../context.js';
import { removeExtraction, removePage } from '../pages/extract-page.js';
import { DAY } from '../schedule.js';
import type { Findings, Replaced, Roles } from './findings.js';
import { findingsOf, judgedRolesOf, looksLikeOutage } from './findings.js';
import { removeLeftOut } from './remove-left-out.js';

const PAGES_PER_COMMIT = 100;

const REPLACED: Diagnostic = {
  severity: 'warning',
  code: 'replaced',
  message:
    'The page has lost what was its own, and now leads to what other pages lead to, or shows what they show.',
};

export async function removeEmptied(context: StepContext): Promise<void> {
  const { crawl, writer } = context;
  await removeLeftOut(context);
  // A crawl that was sent back here has decided already, and a refresh has found nothing to decide on.
  if (crawl.listing !== null) {
    await writer.commit(crawl.id, async ({ transaction }) => {
      await markUnlisted(transaction, crawl);
      await decide(transaction, context, judgedRolesOf(crawl), looksLikeOutage);
      await changeCrawl(transaction, { id: crawl.id }, { listing: null });
    });
  }
  await removeReleased(context);
}

/** The pages that link a file vouch for the site. So the loss of one or two files is held only along with pages. */
export async function removeEmptiedFiles(context: StepContext): Promise<void> {
  const { crawl, writer } = context;
  await writer.commit(crawl.id, async ({ transaction }) => {
    const heldPages = await countPages(transaction, {
      providerId: crawl.providerId,
      role: 'listed',
      hold: 'held',
    });
    const isOutage = (findings: Findings): boolean =>
      heldPages > 0 || (findings.total > 2 && looksLikeOutage(findings));
    await decide(transaction, context, ['linked'], isOutage);
  });
  await removeReleased(context);
}

async function removeReleased({ crawl, database, signal, writer }: StepContext): Promise<void> {
  await writer.commit(crawl.id, ({ transaction }) => settleNewcomers(transaction, crawl.providerId));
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

async function markUnlisted(
  transaction: Transaction,
  { id, providerId, listing, isCatalogueSound }: CrawlRow,
): Promise<void> {
  const unlisted = transaction
    .updateTable('pages')
    .where('providerId', '=', providerId)
    .where('role', '!=', 'linked')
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
  if (isCatalogueSound) await unlisted.set({ hold: 'released' }).where('role', '=', 'catalogue').execute();
}

async function decide(
  transaction: Transaction,
  { crawl, settings }: StepContext,
  roles: Roles,
  isOutage: (findings: Findings) => boolean,
): Promise<void> {
  const { providerId } = crawl;
  const now = new Date().toISOString();
  const findings = await findingsOf(transaction, crawl, roles);
  const pages = transaction
    .updateTable('pages')
    .where('providerId', '=', providerId)
    .where('role', 'in', roles);
  const found = pages.where('emptied', 'is not', null);

  await pages.set({ doubtedAt: now }).where('emptied', '=', 'shrunk').execute();
  for (const page of findings.replaced) await changePage(transaction, page, changeFor(page, now));
  if (isOutage(findings)) {
    const heldLongEnough = new Date(Date.now() - settings.removalHoldDays * DAY).toISOString();
    // A finding that was made while the clock was ahead would be held until that time came.
    await found.set({ emptiedAt: now }).where('emptiedAt', '>', now).execute();
    await found.set({ hold: 'held' }).where('hold', 'is', null).execute();
    await found
      .set({ hold: 'released' })
      .where((row) => row.or([row('emptiedAt', '<=', heldLongEnough), row('factCount', '=', 0)]))
      .execute();
    // What a page took in during an outage may be a notice too.
    await pages
      .set({ doubtedAt: now })
      .where('visitedIn', '=', crawl.id)
      .where('outcome', 'in', ['added', 'changed'])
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
        .where((row) => row('providerId', '=', providerId).and('emptied', 'in', ['shrunk', 'replaced'])),
    )
    .execute();
}

function changeFor({ finding, fetchDiagnostics }: Replaced, now: string): Partial<PageRow> {
  if (finding === 'edited') return { hold: 'released' };
  // One page cannot show whether its new text is a notice, so it is asked for once more.
  if (finding === 'rewritten') return { fetchedLastmod: null };
  const others = diagnosticsIn(fetchDiagnostics).filter(({ code }) => code !== REPLACED.code);
  return { doubtedAt: now, fetchDiagnostics: JSON.stringify([...others, REPLACED]) };
}

/** A page that shrank or was replaced takes its new body, which the next step extracts. Any other loses all. */
async function empty(commit: Commit, page: PageRow, crawl: CrawlRow): Promise<void> {
  const { transaction } = commit;
  const settled = { ...NOT_EMPTIED, visitedIn: crawl.id };
  if (page.emptied === 'shrunk' || page.emptied === 'replaced') {
    await keepStagedBody(transaction, page);
    return changePage(transaction, page, { ...settled, extractedWith: null });
  }
  if (page.emptied === 'unlisted') return removePage(commit, page);
  await removeExtraction(commit, page);
  await deleteBody(transaction, page);
  await changePage(transaction, page, { ...settled, ...NOT_EXTRACTED });
}
