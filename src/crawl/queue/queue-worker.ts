/**
 * A worker's end of the queue: it hands each job to the same `PageWorker` that an embedded crawl uses.
 * It takes a job only when it has room to work on one, or the jobs would pile up at one worker while
 * another idles. Those that wait for a host's turn take no room, so BullMQ's fixed concurrency does not fit.
 */

import { randomUUID } from 'node:crypto';
import { setMaxListeners } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Job } from 'bullmq';
import { Worker } from 'bullmq';
import type { Redis } from 'ioredis';
import type { Logger } from 'pino';
import { isOutage } from '../../problems/outage.js';
import type { Settings } from '../../settings/settings.js';
import { findCrawl } from '../../store/crawls.js';
import type { Database } from '../../store/database.js';
import { diskFullProblem } from '../../store/disk-full.js';
import type { PageQueue, PageTask } from '../pages/page-queue.js';
import type { JobResult } from './connection.js';
import { QUEUE_NAME, reporterTo } from './connection.js';
import type { SharedHosts } from './shared-hosts.js';

export interface QueueWorkerParts {
  readonly settings: Settings;
  readonly logger: Logger;
  readonly database: Database;
  readonly hosts: SharedHosts;
  readonly pages: PageQueue;
}

/** A silent worker's jobs are taken over after about 20 s. One that outlives ten workers is their killer. */
const TAKE_OVER = { lockDuration: 15_000, stalledInterval: 3000, maxStalledCount: 10 };
const RENEWAL_MS = 4000;
const ROOM_CHECK_MS = 10;
const CRAWL_CHECK_MS = 1000;
const RETRY_MS = 1000;
/** How long a stopping worker waits for the queue to take its jobs back. After that, their locks lapse. */
const HANDING_BACK_MS = 5000;

export class QueueWorker {
  readonly #worker: Worker<PageTask, JobResult>;
  readonly #jobs = new Set<Promise<void>>();
  readonly #stoppers = new Map<string, AbortController>();
  readonly #crawlCheck: NodeJS.Timeout;
  readonly #report: (error: Error) => void;
  #isClosed = false;

  constructor(
    connection: Redis,
    private readonly parts: QueueWorkerParts,
  ) {
    this.#report = reporterTo(parts.logger);
    this.#worker = new Worker<PageTask, JobResult>(QUEUE_NAME, null, { connection, ...TAKE_OVER });
    this.#worker.on('error', this.#report);
    this.#worker.startStalledCheckTimer().catch(this.#report);
    const warn = (error: unknown): void => parts.logger.warn({ err: error }, 'The crawls could not be read.');
    this.#crawlCheck = setInterval(() => void this.#stopEndedCrawls().catch(warn), CRAWL_CHECK_MS);
    void this.#takeJobs();
  }

  async close(): Promise<void> {
    this.#isClosed = true;
    clearInterval(this.#crawlCheck);
    for (const crawlId of this.#stoppers.keys()) this.#stop(crawlId);
    await Promise.race([Promise.all(this.#jobs), sleep(HANDING_BACK_MS, undefined, { ref: false })]);
    await this.#worker.close(true);
  }

  async #takeJobs(): Promise<void> {
    const { hosts, settings } = this.parts;
    while (!this.#isClosed) {
      if (this.#jobs.size - hosts.waiting >= settings.crawlConcurrency) await sleep(ROOM_CHECK_MS);
      else await this.#takeJob();
    }
  }

  async #takeJob(): Promise<void> {
    const token = randomUUID();
    try {
      const job = await this.#worker.getNextJob(token);
      if (!job) return;
      const done: Promise<void> = this.#hold(job, token)
        .catch(this.#report)
        .finally(() => this.#jobs.delete(done));
      this.#jobs.add(done);
    } catch (error) {
      if (this.#isClosed) return;
      this.#report(error as Error);
      await sleep(RETRY_MS);
    }
  }

  async #hold(job: Job<PageTask, JobResult>, token: string): Promise<void> {
    const renew = (): void => void job.extendLock(token, TAKE_OVER.lockDuration).catch(this.#report);
    const renewal = setInterval(renew, RENEWAL_MS);
    const result = job.deferredFailure
      ? new Error(`${job.data.url}: ${job.deferredFailure}`)
      : await this.#perform(job.data);
    clearInterval(renewal);
    if (result instanceof Error) await job.moveToFailed(result, token, false);
    else await job.moveToCompleted(result, token, false);
  }

  async #perform(task: PageTask): Promise<JobResult | Error> {
    if (this.#isClosed) return 'again';
    const signal = this.#signalOf(task.crawlId);
    try {
      await this.parts.pages.run(task, signal);
      return 'done';
    } catch (error) {
      if (signal.aborted || isOutage(error)) return 'again';
      this.parts.logger.warn({ err: error, ...task }, 'A job failed.');
      return diskFullProblem(error) ?? (error as Error);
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
