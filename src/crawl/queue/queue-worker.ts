/** A worker's end of the queue: it hands each job to the same `PageWorker` that an embedded crawl uses. */
import { setMaxListeners } from 'node:events';
import { Worker } from 'bullmq';
import type { Redis } from 'ioredis';
import type { Logger } from 'pino';
import { isOutage } from '../../outage.js';
import type { Settings } from '../../settings/settings.js';
import { findCrawl } from '../../store/crawls.js';
import type { Database } from '../../store/database.js';
import { diskFullProblem } from '../../store/disk-full.js';
import type { PageQueue, PageTask } from '../page-queue.js';
import type { JobResult } from './connection.js';
import { QUEUE_NAME, reporterTo } from './connection.js';

interface QueueWorkerParts {
  readonly settings: Settings;
  readonly logger: Logger;
  readonly database: Database;
  readonly pages: PageQueue;
}

/** Most jobs only wait for their host's turn, and must not keep those of other hosts from starting. */
const JOBS_PER_PAGE_AT_WORK = 8;

/** A silent worker's jobs are taken over after about 20 s. One that outlives ten workers is their killer. */
const TAKE_OVER = { lockDuration: 15_000, stalledInterval: 3000, maxStalledCount: 10 };
const CRAWL_CHECK_MS = 1000;

export class QueueWorker {
  readonly #worker: Worker<PageTask, JobResult>;
  readonly #stoppers = new Map<string, AbortController>();
  readonly #crawlCheck: NodeJS.Timeout;

  constructor(
    connection: Redis,
    private readonly parts: QueueWorkerParts,
  ) {
    const concurrency = parts.settings.crawlConcurrency * JOBS_PER_PAGE_AT_WORK;
    this.#worker = new Worker<PageTask, JobResult>(QUEUE_NAME, ({ data }) => this.#perform(data), {
      connection,
      concurrency,
      ...TAKE_OVER,
    });
    this.#worker.on('error', reporterTo(parts.logger));
    const warn = (error: unknown): void => parts.logger.warn({ err: error }, 'The crawls could not be read.');
    this.#crawlCheck = setInterval(() => void this.#stopEndedCrawls().catch(warn), CRAWL_CHECK_MS);
  }

  /** Gives its jobs back. */
  async close({ isQueueAway }: { isQueueAway: boolean }): Promise<void> {
    clearInterval(this.#crawlCheck);
    const closed = this.#worker.close(isQueueAway);
    for (const crawlId of this.#stoppers.keys()) this.#stop(crawlId);
    await closed;
  }

  async #perform(task: PageTask): Promise<JobResult> {
    if (this.#worker.closing) return 'again';
    const signal = this.#signalOf(task.crawlId);
    try {
      await this.parts.pages.run(task, signal);
      return 'done';
    } catch (error) {
      if (signal.aborted || isOutage(error)) return 'again';
      this.parts.logger.warn({ err: error, ...task }, 'A job failed.');
      throw diskFullProblem(error) ?? error;
    }
  }

  #signalOf(crawlId: string): AbortSignal {
    const stopper = this.#stoppers.get(crawlId) ?? new AbortController();
    this.#stoppers.set(crawlId, stopper);
    setMaxListeners(0, stopper.signal);
    return stopper.signal;
  }

  /** So that a cancelled crawl fetches no more. */
  async #stopEndedCrawls(): Promise<void> {
    for (const crawlId of this.#stoppers.keys()) {
      if ((await findCrawl(this.parts.database, crawlId))?.endedAt !== null) this.#stop(crawlId);
    }
  }

  #stop(crawlId: string): void {
    this.#stoppers.get(crawlId)?.abort();
    this.#stoppers.delete(crawlId);
  }
}
