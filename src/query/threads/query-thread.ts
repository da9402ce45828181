/** The server's handle on one query thread. */

import { Worker } from 'node:worker_threads';
import { sharedIntegers } from '../../graph/shared-arrays.js';
import type { Snapshot } from '../../graph/snapshot.js';
import { packagePath } from '../../package/package-path.js';
import { Problem } from '../../problems/problem.js';
import type { Settings } from '../../settings/settings.js';
import { tooMuchMemory } from '../../sparql/problems.js';
import type { Job, Outcome } from '../engine.js';
import type { Order, Reply, Setup } from './worker.js';

/** A batch takes some milliseconds. A thread that has not stopped after this long is stuck, as in a REGEX. */
const STOP_MS = 100;
/** After this long without a query, a thread gives back its memory. */
const REST_MS = 3000;
/** Queries count their own memory. This limit is only for what they cannot count, such as their syntax tree. */
const SPARE_HEAP_MB = 1024;
/** Most of a query's objects live for one batch, so a small nursery does, and it is what an idle thread keeps. */
const YOUNG_HEAP_MB = 12;

export interface ThreadEvents {
  onReady(): void;
  /** There is no `failure` if it was ended on purpose. */
  onEnd(failure: Error | undefined): void;
}

export class QueryThread {
  /** Whether it has started, and has not been told to end. */
  isReady = false;
  readonly #worker: Worker;
  readonly #stop = sharedIntegers(1);
  readonly #restTimer = setTimeout(() => this.#rest(), REST_MS).unref();
  #stopTimer: NodeJS.Timeout | undefined;
  /** The one that the thread has. */
  #snapshot: Snapshot | undefined;
  #waiting: { resolve(outcome: Outcome): void; reject(error: Error): void } | undefined;

  constructor(settings: Settings, events: ThreadEvents) {
    const { maxQueryMemoryMb, maxQueryRows, strictDates } = settings;
    this.#worker = new Worker(packagePath('dist/query/threads/worker.js'), {
      workerData: {
        limits: { maxQueryMemoryMb, maxQueryRows },
        strictDates,
        stop: this.#stop,
      } satisfies Setup,
      execArgv: [],
      resourceLimits: {
        maxOldGenerationSizeMb: SPARE_HEAP_MB + 2 * maxQueryMemoryMb,
        maxYoungGenerationSizeMb: YOUNG_HEAP_MB,
      },
    });
    let failure: NodeJS.ErrnoException | undefined;
    this.#worker.on('message', (reply: Reply) => {
      if (reply !== 'ready') return this.#take(reply);
      this.isReady = true;
      events.onReady();
    });
    this.#worker.on('error', (error) => (failure = error));
    this.#worker.on('exit', () => {
      this.isReady = false;
      clearTimeout(this.#restTimer);
      const isFull = failure?.code === 'ERR_WORKER_OUT_OF_MEMORY';
      this.#waiting?.reject(
        isFull ? tooMuchMemory(settings) : (failure ?? new Error('The query was stopped.')),
      );
      events.onEnd(failure);
    });
    this.#worker.unref();
  }

  /** It settles only when the thread no longer reads the snapshot. */
  run(request: Job, snapshot: Snapshot): Promise<Outcome> {
    return new Promise((resolve, reject) => {
      this.#waiting = { resolve, reject };
      Atomics.store(this.#stop, 0, 0);
      const { version, terms, indexes, oldestInUse, discardedBytes } = snapshot.data;
      const data =
        snapshot === this.#snapshot ? undefined : { version, terms, indexes, oldestInUse, discardedBytes };
      this.#worker.postMessage({ request, snapshot: data } satisfies Order);
      this.#snapshot = snapshot;
    });
  }

  /** Stops the query that is running. */
  stop(): void {
    Atomics.store(this.#stop, 0, 1);
    this.#stopTimer ??= setTimeout(() => void this.end(), STOP_MS);
  }

  async end(): Promise<void> {
    this.isReady = false;
    await this.#worker.terminate();
  }

  #take(reply: Exclude<Reply, 'ready'>): void {
    const waiting = this.#waiting!;
    this.#waiting = undefined;
    clearTimeout(this.#stopTimer);
    this.#stopTimer = undefined;
    this.#restTimer.refresh();
    if ('kind' in reply) return waiting.reject(new Problem(reply.kind, reply.message, reply.details));
    const { body } = reply;
    waiting.resolve({ ...reply, body: body && Buffer.from(body.buffer, body.byteOffset, body.length) });
  }

  #rest(): void {
    if (this.#waiting) return;
    this.#snapshot = undefined;
    this.#worker.postMessage('rest' satisfies Order);
  }
}
