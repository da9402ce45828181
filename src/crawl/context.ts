import type { Profile } from '../extract/pipeline/jobs.js';
import type { ExtractionPool } from '../extract/workers/pool.js';
import type { Settings } from '../settings/settings.js';
import type { CrawlRow } from '../store/crawls.js';
import type { Database } from '../store/database.js';
import type { Provider } from '../store/providers.js';
import type { PoliteFetcher } from './fetching/polite-fetcher.js';
import type { PageQueue, PageTask } from './pages/page-queue.js';
import type { Writer } from './writer.js';

/** What one step of a crawl works with. The rows and the profile are read anew for each step. */
export interface StepContext {
  readonly crawl: CrawlRow;
  readonly provider: Provider;
  readonly profile: Profile;
  readonly signal: AbortSignal;
  readonly settings: Settings;
  readonly database: Database;
  readonly extraction: ExtractionPool;
  readonly polite: PoliteFetcher;
  readonly queue: PageQueue;
  readonly writer: Writer;
}

/** One slow host holds up one of these lanes, and the others go on. */
export const SITES_AT_ONCE = 32;
/** Enough to keep the extraction workers busy while other pages are fetched or wait for their commit. */
export const PAGES_AT_ONCE = 48;

export function runTask(
  { crawl, profile, queue, signal }: StepContext,
  kind: PageTask['kind'],
  url: string,
): Promise<void> {
  return queue.run(
    { kind, url, crawlId: crawl.id, providerId: crawl.providerId, profile: profile.fingerprint },
    signal,
  );
}
