/** The server's handle on one query thread. */

import type { Worker } from 'node:worker_threads';
import { sharedIntegers } from '../../graph/shared-arrays.js';
import type { Snapshot, SnapshotData } from '../../graph/snapshot.js';
import { Problem } from '../../problems/problem.js';
import type { Settings } from '../../settings/settings.js';
import type { Limits } from '../../sparql/budget.js';
import type { Result } from '../../sparql/evaluator.js';
import { tooMuchMemory } from '../../sparql/problems.js';
import type { Channel } from '../../workers/channel.js';
import { channelToThread, startThread } from '../../workers/threads.js';
import type { Job, Outcome } from '../engine.js';

/** A batch takes some milliseconds. A thread that has not stopped after this long is stuck, as in a REGEX. */
const STOP_MS = 100;
/** After this long without a query, a thread gives back its memory. */
const REST_MS = 3000;
/** Queries count their own memory. This limit is only for what they cannot count, such as their syntax tree. */
const SPARE_HEAP_MB = 1024;
/** Most of a query's objects live for one batch, so a small nursery does, and it is what an idle thread keeps. */
const YOUNG_HEAP_MB = 12;

export interface Setup {
  readonly limits: Limits;
  readonly strictDates: boolean;
  readonly stop: Int32Array;
}

export interface ThreadCalls {
  /** A snapshot comes only if it is another than the last query's. */
  answer(request: Job, snapshot: SnapshotData | undefined): Promise<Result & { readonly digest: string }>;
  /** Lets go of the snapshot, and of all garbage. */
  rest(): void;
}

export interface MainCalls {
  ready(): void;
}

export interface ThreadEvents {
  onReady(): void;
  /** There is no `failure` if it was ended on purpose. */
  onEnd(failure: Error | undefined): void;
}

export class QueryThread {
  /** Whether it has started, and has not been told to end. */
  isReady = false;
  readonly #worker: Worker;
  readonly #channel: Channel<ThreadCalls, MainCalls>;
  readonly #stop = sharedIntegers(1);
  readonly #restTimer = setTimeout(() => this.#rest(), REST_MS).unref();
  #stopTimer: NodeJS.Timeout | undefined;
  /** The one that the thread has. */
  #snapshot: Snapshot | undefined;
  #isBusy = false;
  #failure: NodeJS.ErrnoException | undefined;

  constructor(settings: Settings, events: ThreadEvents) {
    const { maxQueryMemoryMb, maxQueryRows, strictDates } = settings;
    this.#worker = startThread('dist/query/threads/worker.js', {
      workerData: {
        limits: { maxQueryMemoryMb, maxQueryRows },
        strictDates,
        stop: this.#stop,
      } satisfies Setup,
      resourceLimits: {
        maxOldGenerationSizeMb: SPARE_HEAP_MB + 2 * maxQueryMemoryMb,
        maxYoungGenerationSizeMb: YOUNG_HEAP_MB,
      },
    });
    this.#channel = channelToThread<ThreadCalls, MainCalls>(this.#worker, {
      ready: () => {
        this.isReady = true;
        events.onReady();
      },
    });
    this.#worker.on('error', (error) => (this.#failure = error));
    this.#worker.on('exit', () => {
      this.isReady = false;
      clearTimeout(this.#restTimer);
      const isFull = this.#failure?.code === 'ERR_WORKER_OUT_OF_MEMORY';
      this.#channel.close(
        isFull ? tooMuchMemory(settings) : (this.#failure ?? new Error('The query was stopped.')),
      );
      events.onEnd(this.#failure);
    });
    this.#worker.unref();
  }

  /** It settles only when the thread no longer reads the snapshot. */
  async run(request: Job, snapshot: Snapshot): Promise<Outcome> {
    Atomics.store(this.#stop, 0, 0);
    const { version, terms, indexes, oldestInUse, discardedBytes } = snapshot.data;
    const data =
      snapshot === this.#snapshot ? undefined : { version, terms, indexes, oldestInUse, discardedBytes };
    this.#snapshot = snapshot;
    this.#isBusy = true;
    try {
      const { body, ...result } = await this.#channel.call('answer', request, data);
      return { ...result, body: body && Buffer.from(body.buffer, body.byteOffset, body.length) };
    } catch (error) {
      // After an error that nobody foresaw, what the thread keeps cannot be trusted.
      if (!(error instanceof Problem) && !this.#channel.isClosed) {
        this.#failure = error as Error;
        await this.end();
      }
      throw error;
    } finally {
      this.#isBusy = false;
      clearTimeout(this.#stopTimer);
      this.#stopTimer = undefined;
      this.#restTimer.refresh();
    }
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

  #rest(): void {
    if (this.#isBusy) return;
    this.#snapshot = undefined;
    this.#channel.tell('rest');
  }
}
