/** How a crawl ended, in words that its provider can act on. */

import type { Diagnostic } from '../problems/diagnostic.js';
import type { CrawlRow, Tally } from '../store/crawls.js';
import { diagnosticsIn } from '../store/crawls.js';
import type { Database } from '../store/database.js';
import type { PageRow } from '../store/pages.js';
import { countPages, linkedFilesOf } from '../store/pages.js';
import { sitesOf } from '../store/sites.js';
import { STORE_FULL } from './pages/extract-page.js';
import { troubleWith } from './pages/linked-file.js';
import { RENDERING_UNAVAILABLE } from './pages/render-page.js';
import { INDEX_FAILED } from './steps/read-listing.js';

export const REMOVAL_HELD = 'removal-held';
/** The error of a crawl that the operator stopped, which says nothing of its site. */
export const CANCELLED = 'The crawl was cancelled.';

const MAX_SITE_DIAGNOSTICS = 100;
const MAX_FILE_DIAGNOSTICS = 5;

export interface Verdict {
  readonly status: 'done' | 'partial' | 'failed';
  readonly error: string | null;
  /** Besides those that the crawl has already. */
  readonly diagnostics?: readonly Diagnostic[];
}

/** For a crawl that went through all its steps. */
export async function verdictOn(database: Database, crawl: CrawlRow, tally: Tally): Promise<Verdict> {
  const sites = await sitesOf(database, crawl.providerId);
  const diagnostics = sites
    .flatMap((site) => diagnosticsIn(site.learningDiagnostics, site.passDiagnostics))
    .slice(0, MAX_SITE_DIAGNOSTICS);
  const held = await countPages(database, { providerId: crawl.providerId, hold: 'held' });
  if (held > 0) diagnostics.unshift(heldRemoval(held));

  const grave = new Set([INDEX_FAILED, REMOVAL_HELD, STORE_FULL]);
  const errors = [...diagnosticsIn(crawl.diagnostics), ...diagnostics].filter(({ code }) => grave.has(code));
  const reasons = [...new Map(errors.map(({ code, message }) => [code, message])).values()];
  const { failed = 0, gone = 0, skipped = 0 } = tally.outcomes;
  const cause = failed > 0 ? await causeOf('failed', database, crawl) : undefined;
  if (failed > 0) {
    reasons.push(`${failed} of the pages failed, which removes no facts. ${cause?.message ?? ''}`.trim());
  }

  const files = await failedFilesOf(database, crawl);
  diagnostics.push(...files.flatMap(troubleWith));
  // A link that never gave facts, as to another's broken server, leaves nothing out of date.
  if (files[0]?.factCount) reasons.push(...troubleWith(files[0]).map(({ message }) => message));

  const unrendered = await renderingFailureIn(database, crawl);
  if (unrendered && unrendered.code !== cause?.code) reasons.push(unrendered.message);

  const foundNothing = crawl.trigger !== 'refresh' && failed + gone + skipped === tally.listed;
  const isFailure = foundNothing && held === 0 && tally.factsRemoved === 0 && cause?.code !== STORE_FULL;
  if (foundNothing && skipped > 0) {
    const exclusion = await causeOf('skipped', database, crawl);
    reasons.push(`No page could be read: ${skipped} skipped. ${exclusion?.message ?? ''}`.trim());
  } else if (isFailure && failed === 0) {
    const none = crawl.leftOut
      ? "The provider's patterns leave out every page."
      : 'The index lists no pages.';
    reasons.push(tally.listed === 0 ? none : 'Every listed page answers 404 or 410.');
  }
  const status = isFailure ? 'failed' : reasons.length > 0 ? 'partial' : 'done';
  return { status, error: reasons.join(' ') || null, diagnostics };
}

/** Once a removal is confirmed, the crawls that held it no longer ask for that, nor count as partial because of it. */
export async function noteConfirmation(
  database: Database,
  providerId: string,
  heldSince: string,
): Promise<void> {
  const crawls = await database
    .selectFrom('crawls')
    .select(['id', 'status', 'error', 'diagnostics'])
    .where('providerId', '=', providerId)
    .where('endedAt', '>=', heldSince)
    .execute();
  for (const crawl of crawls) {
    const all = diagnosticsIn(crawl.diagnostics);
    const hold = all.find(({ code }) => code === REMOVAL_HELD);
    if (!hold) continue;
    const error = crawl.error?.replace(hold.message, '').trim() || null;
    const diagnostics = JSON.stringify(all.filter((diagnostic) => diagnostic !== hold));
    await database
      .updateTable('crawls')
      .set({ error, diagnostics, status: error ? crawl.status : 'done' })
      .where('id', '=', crawl.id)
      .execute();
  }
}

/** A full store if that is among the causes, else the first page's. */
async function causeOf(
  outcome: 'failed' | 'skipped',
  database: Database,
  crawl: CrawlRow,
): Promise<Diagnostic | undefined> {
  const page = await database
    .selectFrom('pages')
    .select(['fetchDiagnostics', 'extractionDiagnostics'])
    .where((row) => row.and({ providerId: crawl.providerId, visitedIn: crawl.id, outcome }))
    .where('role', '!=', 'linked')
    .orderBy((row) => row('extractionDiagnostics', 'like', `%"${STORE_FULL}"%`), 'desc')
    .orderBy('url')
    .limit(1)
    .executeTakeFirst();
  const diagnostics = page ? diagnosticsIn(page.fetchDiagnostics, page.extractionDiagnostics) : [];
  return diagnostics.find(({ severity }) => severity === 'error') ?? diagnostics[0];
}

/** Those with facts first. */
function failedFilesOf(database: Database, crawl: CrawlRow): Promise<PageRow[]> {
  return linkedFilesOf(database, crawl.providerId)
    .selectAll()
    .where('visitedIn', '=', crawl.id)
    .where((row) => row.or({ outcome: 'failed', incomplete: 1 }))
    .orderBy('factCount', 'desc')
    .orderBy('url')
    .limit(MAX_FILE_DIAGNOSTICS)
    .execute();
}

/** Such a page was read as it was served, so it may lack all that its scripts add. */
async function renderingFailureIn(database: Database, crawl: CrawlRow): Promise<Diagnostic | undefined> {
  const page = await database
    .selectFrom('pages')
    .select('fetchDiagnostics')
    .where((row) => row.and({ providerId: crawl.providerId, visitedIn: crawl.id }))
    .where('fetchDiagnostics', 'like', `%"${RENDERING_UNAVAILABLE}"%`)
    .limit(1)
    .executeTakeFirst();
  return diagnosticsIn(page?.fetchDiagnostics ?? '[]').find(({ code }) => code === RENDERING_UNAVAILABLE);
}

function heldRemoval(count: number): Diagnostic {
  const finding = `The removal of facts from ${count} of the pages is held, since so large a loss may be an outage.`;
  const message = `${finding} Confirm it if it is meant, or mend the site and crawl again.`;
  return { severity: 'warning', code: REMOVAL_HELD, message };
}
