/** Runs the wrappers' worker within limits of time and memory, and shares it fairly among providers. */
import { pathToFileURL } from 'node:url';
import { Piscina } from 'piscina';
import type { Reply } from '../extract/worker.js';
import { packagePath } from '../package-path.js';
import { Problem } from '../problem.js';
import type { Settings } from '../settings/settings.js';
import type { Jobs, Setting } from './wrappers-worker.js';

const THREADS = 2;
/** One person at a browser never has more under way. */
const MAX_JOBS_PER_CLIENT = 4;
/** A job reads dozens of pages, and gets the time that extraction allows for this many. */
const PAGE_TIME_LIMITS = 6;
const IDLE_TIMEOUT_MS = 30_000;
const STACK_MB = 16;

export class WrapperThreads {
  readonly #queues = new Map<string, Promise<unknown>[]>();
  #threads: Piscina | undefined;

  constructor(private readonly settings: Settings) {}

  /** A client's jobs run one after another, so that it never holds both threads. */
  async run<Name extends keyof Jobs>(
    client: string,
    name: Name,
    prepare: () => Promise<Setting & Jobs[Name]['input']>,
  ): Promise<Jobs[Name]['output']> {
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
      return (await job) as Jobs[Name]['output'];
    } finally {
      void queue.shift();
      if (queue.length === 0) this.#queues.delete(client);
    }
  }

  async close(): Promise<void> {
    await this.#threads?.destroy();
  }

  async #runNow(name: string, task: object): Promise<unknown> {
    const { extractionTimeoutMs, extractionMemoryMb } = this.settings;
    const limitMs = PAGE_TIME_LIMITS * extractionTimeoutMs;
    this.#threads ??= new Piscina({
      filename: pathToFileURL(packagePath('dist/teach/wrappers-worker.js')).href,
      name,
      minThreads: 0,
      maxThreads: THREADS,
      idleTimeout: IDLE_TIMEOUT_MS,
      resourceLimits: { maxOldGenerationSizeMb: extractionMemoryMb, stackSizeMb: STACK_MB },
    });
    const signal = AbortSignal.timeout(limitMs);
    const reply = (await this.#threads.run(task, { name, signal }).catch((error: NodeJS.ErrnoException) => {
      const advice = 'Try fewer or smaller pages, or fewer fields.';
      if (signal.aborted)
        throw new Problem('timeout', `The request was stopped after ${limitMs / 1000} s. ${advice}`);
      if (error.code !== 'ERR_WORKER_OUT_OF_MEMORY') throw error;
      throw new Problem('too-large', `The request needed more than ${extractionMemoryMb} MB. ${advice}`);
    })) as Reply<unknown>;
    if ('value' in reply) return reply.value;
    const { kind, message, ...details } = reply;
    throw new Problem(kind, message, details);
  }
}
