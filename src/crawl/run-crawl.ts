/**
 * One crawl from start to end. Its row names the next step, and each step finds in SQL what is left to do,
 * so a crawl goes on after a crash from where it stood.
 */

import type { Logger } from 'pino';
import { recordChanges } from '../knowledge/history/record.js';
import { writeFormerIris } from '../knowledge/identity/former-iris.js';
import type { Knowledge } from '../knowledge/knowledge.js';
import type { TableLinks } from '../knowledge/links/table-links.js';
import type { ChangeLog } from '../store/change-log.js';
import type { CrawlRow } from '../store/crawls.js';
import { changeCrawl, crawlHistory, diagnosticsIn, findCrawl, finalTallyOf } from '../store/crawls.js';
import type { Database } from '../store/database.js';
import type { MailEvent } from '../store/outbox.js';
import { queueMail } from '../store/outbox.js';
import { findProvider } from '../store/providers.js';
import type { StepContext } from './context.js';
import type { CrawlMetrics } from './metrics.js';
import type { PageQueue } from './pages/page-queue.js';
import type { PageWorker, WorkerParts } from './pages/page-worker.js';
import { profileOf } from './profile.js';
import { retrySoon } from './scheduler.js';
import { extractOutdated } from './steps/extract-outdated.js';
import { passSites } from './steps/pass-sites.js';
import { readListing } from './steps/read-listing.js';
import { removeEmptied } from './steps/remove-emptied.js';
import { visitLinkedFiles } from './steps/visit-linked-files.js';
import { visitPages } from './steps/visit-pages.js';
import type { Verdict } from './verdict.js';
import { CANCELLED, REMOVAL_HELD, verdictOn } from './verdict.js';
import type { Webhook } from './webhook.js';

export interface RunParts extends WorkerParts {
  readonly logger: Logger;
  readonly log: ChangeLog;
  readonly knowledge: Knowledge;
  readonly links: TableLinks;
  readonly webhook: Webhook;
  readonly worker: PageWorker;
  readonly queue: PageQueue;
  readonly crawlMetrics: CrawlMetrics;
}

type Trouble = MailEvent & { readonly event: 'provider-failing' | 'removal-held' };
type Step = CrawlRow['step'];

const STEPS: Record<Exclude<Step, 'links'>, { run: (context: StepContext) => Promise<void>; next: Step }> = {
  index: { run: readListing, next: 'pages' },
  pages: { run: visitPages, next: 'removal' },
  removal: { run: removeEmptied, next: 'extraction' },
  extraction: { run: extractOutdated, next: 'files' },
  files: { run: visitLinkedFiles, next: 'sites' },
  sites: { run: passSites, next: 'links' },
};

/** Enough crawls to tell how long a provider has been failing. */
const HISTORY_LOOKED_AT = 20;

export async function runCrawl(parts: RunParts, id: string, signal: AbortSignal): Promise<void> {
  const { database, knowledge, links, worker } = parts;
  await changeCrawl(database, { id }, { status: 'running' });
  for (;;) {
    signal.throwIfAborted();
    const crawl = await findCrawl(database, id);
    const provider = crawl && (await findProvider(database, crawl.providerId));
    if (!crawl || !provider || crawl.endedAt !== null) return;

    if (crawl.step === 'links') {
      await links.update(provider.id);
      await knowledge.catchUp();
      if (knowledge.isStarted) await writeFormerIris(database, await knowledge.identity('takeRetired'));
      await recordChanges(parts, provider.id);
      await endCrawl(parts, crawl);
    } else {
      const { run, next } = STEPS[crawl.step];
      const profile = await profileOf(parts, provider);
      await run({ ...parts, crawl, provider, profile, polite: worker.politeFetcherFor(signal), signal });
      await changeCrawl(database, crawl, { step: next });
    }
  }
}

/** Without a verdict the crawl is judged by what it found. One that was sent back meanwhile does not end. */
export async function endCrawl(parts: RunParts, crawl: CrawlRow, given?: Verdict): Promise<void> {
  const { database, logger, crawlMetrics, webhook } = parts;
  const tally = await finalTallyOf(database, crawl);
  const { status, error, diagnostics = [] } = given ?? (await verdictOn(database, crawl, tally));
  const counts = given?.error !== CANCELLED && crawl.trigger !== 'refresh';
  const troubles = await database.transaction().execute(async (transaction) => {
    const hasEnded = await changeCrawl(transaction, given ? { id: crawl.id } : crawl, {
      status,
      error,
      endedAt: new Date().toISOString(),
      diagnostics: JSON.stringify([...diagnostics, ...diagnosticsIn(crawl.diagnostics)]),
      tally: JSON.stringify(tally),
    });
    if (!hasEnded) return undefined;
    return counts ? followUp(transaction, parts, crawl.providerId) : [];
  });
  if (!troubles) return;
  crawlMetrics.count(status, tally);
  logger.info(
    { providerId: crawl.providerId, crawlId: crawl.id, status, error, ...tally },
    'A crawl has ended.',
  );
  for (const { event, providerId, detail } of troubles) {
    const lead = event === 'removal-held' ? `${providerId}:` : `The crawl of ${providerId} failed.`;
    webhook.notify({ event, providerId, message: `${lead} ${detail}` });
  }
}

/** Plans a retry, and gives the troubles that began with this crawl: people hear of each once, not with every crawl. */
async function followUp(
  transaction: Database,
  { settings }: RunParts,
  providerId: string,
): Promise<Trouble[]> {
  const history = await crawlHistory(transaction, providerId, HISTORY_LOOKED_AT, 'fetching');
  const fetching = history.filter(({ endedAt, error }) => endedAt !== null && error !== CANCELLED);
  const [last, before] = fetching;
  const holdIn = (crawl: CrawlRow | undefined): string | undefined =>
    diagnosticsIn(crawl?.diagnostics ?? '[]').find(({ code }) => code === REMOVAL_HELD)?.message;

  const troubles: Trouble[] = [];
  const hold = holdIn(last);
  if (hold && !holdIn(before)) troubles.push({ event: 'removal-held', providerId, detail: hold });
  if (last?.status === 'failed') {
    if (before?.status !== 'failed') {
      troubles.push({ event: 'provider-failing', providerId, detail: last.error ?? '' });
    }
    const success = fetching.findIndex(({ status }) => status !== 'failed');
    await retrySoon(transaction, providerId, success === -1 ? fetching.length : success);
  }
  for (const trouble of troubles) await queueMail(transaction, settings, trouble);
  return troubles;
}
