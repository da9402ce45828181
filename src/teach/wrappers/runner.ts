/** Runs the wrappers' jobs in worker processes, within limits of time and memory, and fairly among providers. */

import { Workers } from '../../extract/workers/workers.js';
import { Problem } from '../../problems/problem.js';
import type { Settings } from '../../settings/settings.js';
import { WorkerEnded } from '../../workers/processes.js';
import type * as Jobs from './jobs.js';

type JobName = keyof typeof Jobs;
type Input<Name extends JobName> = Parameters<(typeof Jobs)[Name]>[0];
type Output<Name extends JobName> = Awaited<ReturnType<(typeof Jobs)[Name]>>;

/** Apart from the crawls' workers, so that neither waits for the other. */
const WORKERS = 2;
/** One person at a browser never has more under way. */
const MAX_JOBS_PER_CLIENT = 4;
/** A job reads dozens of pages, and gets the time that extraction allows for this many. */
const PAGE_TIME_LIMITS = 6;

export class WrapperRunner {
  readonly #queues = new Map<string, Promise<unknown>[]>();
  readonly #workers: Workers;

  constructor(private readonly settings: Settings) {
    this.#workers = new Workers(settings, WORKERS);
  }

  /** A client's jobs run one after another, so that it never holds both workers. */
  async run<Name extends JobName>(
    client: string,
    name: Name,
    prepare: () => Promise<Input<Name>>,
  ): Promise<Output<Name>> {
    const queue = this.#queues.get(client) ?? [];
    if (queue.length >= MAX_JOBS_PER_CLIENT) {
      throw new Problem(
        'rate-limited',
        `${MAX_JOBS_PER_CLIENT} of your wrapper requests are under way. Wait for their answers.`,
      );
    }
    const job = Promise.allSettled(queue).then(async () => this.#runNow(name, await prepare()));
    queue.push(job);
    this.#queues.set(client, queue);
    try {
      return (await job) as Output<Name>;
    } finally {
      void queue.shift();
      if (queue.length === 0) this.#queues.delete(client);
    }
  }

  close(): Promise<void> {
    return this.#workers.close();
  }

  #runNow(name: string, input: unknown): Promise<unknown> {
    const { extractionTimeoutMs, extractionMemoryMb } = this.settings;
    const limitMs = PAGE_TIME_LIMITS * extractionTimeoutMs;
    const advice = 'Try fewer or smaller pages, or fewer fields.';
    return this.#workers.lend(async (worker) => {
      let isLate = false;
      const timer = setTimeout(() => {
        isLate = true;
        void worker.end();
      }, limitMs);
      try {
        return await worker.run({ pass: 'call', module: 'dist/teach/wrappers/jobs.js', name, input });
      } catch (error) {
        if (isLate) {
          throw new Problem('timeout', `The request was stopped after ${limitMs / 1000} s. ${advice}`);
        }
        if (this.#workers.isClosed) throw new Problem('unavailable', 'The knowledge base is closed.');
        if (!(error instanceof WorkerEnded && error.lackedMemory)) throw error;
        throw new Problem('too-large', `The request needed more than ${extractionMemoryMb} MB. ${advice}`);
      } finally {
        clearTimeout(timer);
      }
    });
  }
}
