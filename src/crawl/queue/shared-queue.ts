/**
 * The server's end of the queue. The queue holds nothing that SQL does not: a task whose end is not heard
 * of is offered again, which does nothing while its job is there, and no harm if it has run.
 */

import { hash } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { Queue, QueueEvents } from 'bullmq';
import type { Redis } from 'ioredis';
import type { Logger } from 'pino';
import type { PageQueue, PageTask } from '../pages/page-queue.js';
import type { JobResult } from './connection.js';
import { QUEUE_NAME, reporterTo, unlessAborted } from './connection.js';

type Ending = JobResult | Error;

const OFFER_AGAIN_MS = 10_000;
const OUTAGE_PAUSE_MS = 1000;
const WORKER_CHECK_MS = 30_000;

/** A job can fail merely because its twin, on a worker that was taken for dead, has just done the work. */
const JOB_OPTIONS = { attempts: 3, removeOnComplete: true, removeOnFail: true };

export class SharedQueue implements PageQueue {
  readonly #queue: Queue;
  readonly #events: QueueEvents;
  readonly #waiting = new Map<string, (ending: Ending) => void>();
  readonly #tasksByHost = new Map<string, number>();
  readonly #workerCheck: NodeJS.Timeout;

  constructor(connection: Redis, logger: Logger) {
    const report = reporterTo(logger);
    this.#queue = new Queue(QUEUE_NAME, { connection, defaultJobOptions: JOB_OPTIONS }).on('error', report);
    this.#events = new QueueEvents(QUEUE_NAME, { connection })
      .on('error', report)
      .on('completed', ({ jobId, returnvalue }) => this.#waiting.get(jobId)?.(returnvalue as JobResult))
      .on('failed', ({ jobId, failedReason }) => this.#waiting.get(jobId)?.(new Error(failedReason)));
    const checkWorkers = async (): Promise<void> => {
      if (this.#waiting.size > 0 && (await this.#queue.getWorkersCount()) === 0) {
        logger.warn('Pages wait in the queue, and no worker is running. Start one with `ontoloom worker`.');
      }
    };
    this.#workerCheck = setInterval(() => void checkWorkers().catch(report), WORKER_CHECK_MS);
  }

  /** Each host's first task goes before any host's second, so that few jobs wait at a worker for their turn. */
  async run(task: PageTask, signal: AbortSignal): Promise<void> {
    const options = { jobId: hash('sha256', JSON.stringify(task)), priority: this.#count(task, 1) };
    try {
      for (;;) {
        const ending = await this.#offer(task, options, signal);
        if (ending === 'done') return;
        if (ending instanceof Error) throw ending;
        await sleep(OUTAGE_PAUSE_MS, undefined, { signal });
      }
    } finally {
      this.#count(task, -1);
    }
  }

  async close(): Promise<void> {
    clearInterval(this.#workerCheck);
    await Promise.all([this.#events.close(), this.#queue.close()]);
  }

  #count({ url }: PageTask, step: 1 | -1): number {
    const { host } = new URL(url);
    const count = (this.#tasksByHost.get(host) ?? 0) + step;
    if (count > 0) this.#tasksByHost.set(host, count);
    else this.#tasksByHost.delete(host);
    return count;
  }

  async #offer(
    task: PageTask,
    options: { jobId: string; priority: number },
    signal: AbortSignal,
  ): Promise<Ending> {
    const { jobId } = options;
    signal.throwIfAborted();
    const ended = new Promise<Ending>((resolve) => this.#waiting.set(jobId, resolve));
    const timer = setTimeout(() => this.#waiting.get(jobId)?.('again'), OFFER_AGAIN_MS);
    try {
      return await unlessAborted(
        this.#queue.add(task.kind, task, options).then(() => ended),
        signal,
      );
    } finally {
      clearTimeout(timer);
      this.#waiting.delete(jobId);
    }
  }
}
