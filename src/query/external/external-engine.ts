/**
 * The engine that `sparqlEndpoint` switches on. A query waits until the server shows the last commit, and
 * runs while nothing is fed, so it sees whole pages and all that any Ontoloom server has acknowledged.
 */
import { setMaxListeners } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { Piscina } from 'piscina';
import { fromPlainError } from '../../knowledge/follower/protocol.js';
import { packagePath } from '../../package-path.js';
import { Problem } from '../../problem.js';
import type { Settings } from '../../settings/settings.js';
import type { ChangeLog } from '../../store/change-log.js';
import { SharedLock } from '../../store/shared-lock.js';
import { AnswerCache } from '../answer-cache.js';
import type { Asker, Engine, Job } from '../engine.js';
import { FairQueue } from '../fair-queue.js';
import { closing, tooMuchMemory } from '../limits.js';
import type { FeederParts } from './feeder.js';
import { Feeder } from './feeder.js';
import { Journal } from './journal.js';
import type { Order, Outcome } from './query-thread.js';
import { RemoteStore } from './remote-store.js';

export interface ExternalParts extends FeederParts {
  readonly settings: Settings;
  readonly log: ChangeLog;
}

interface Task extends Asker {
  perform(): Promise<void>;
}

const POLL_MS = 50;
/** How long a query waits for a server that is being fed. */
const MAX_WAIT_MS = 60_000;

export class ExternalEngine implements Engine {
  /** Never equal to itself: only SQL knows whether another process has committed, so answers are kept here. */
  readonly revision = Number.NaN;
  readonly #store: RemoteStore;
  readonly #lock: SharedLock;
  readonly #feeder: Feeder;
  readonly #head = { revision: -1 };
  readonly #cache: AnswerCache<{ body: Buffer; revision: number }>;
  readonly #queue = new FairQueue<Task>();
  readonly #closer = new AbortController();
  #threads: Piscina<Order, Outcome> | undefined;
  #feeding: Promise<void> | undefined;
  #running = 0;
  #hasShown = false;

  constructor(private readonly parts: ExternalParts) {
    setMaxListeners(0, this.#closer.signal);
    this.#store = new RemoteStore(parts.settings.sparqlEndpoint, parts.logger);
    this.#lock = new SharedLock(parts.database, 'mirror');
    this.#feeder = new Feeder(parts, this.#store, this.#lock);
    this.#cache = new AnswerCache(this.#head, parts.settings.queryCacheMb);
  }

  get isReady(): boolean {
    return this.#hasShown && !this.#feeder.failure;
  }

  /** Waits for as long as the first filling takes. */
  async start(): Promise<void> {
    await this.#whenShowing(await this.parts.log.head(), Infinity, async () => true);
  }

  async run(job: Job, asker: Asker): Promise<Buffer> {
    if (!this.#feeding) await this.start();
    const revision = await this.parts.log.head();
    this.#head.revision = revision;
    const key = JSON.stringify(job);
    const cached = this.#cache.get(key);
    if (cached) return cached.body;

    const deadline = performance.now() + MAX_WAIT_MS;
    const body = await this.#inTurn(asker, () => this.#whenShowing(revision, deadline, () => this.#ask(job)));
    if (!job.isRandom) this.#cache.set(key, { body, revision });
    return body;
  }

  async close(): Promise<void> {
    this.#closer.abort(closing());
    await Promise.all([this.#feeding, this.#threads?.destroy()]);
  }

  #inTurn(asker: Asker, work: () => Promise<Buffer>): Promise<Buffer> {
    return new Promise((resolve, reject) => {
      const perform = async (): Promise<void> =>
        asker.signal?.aborted ? reject(asker.signal.reason as Error) : work().then(resolve, reject);
      this.#queue.add({ ...asker, perform });
      this.#dispatch();
    });
  }

  #dispatch(): void {
    const task = this.#running < this.parts.settings.replicas && this.#queue.peek(() => true);
    if (!task) return;
    this.#queue.take(task);
    this.#running++;
    void task.perform().finally(() => {
      this.#running--;
      this.#queue.release(task.client);
      this.#dispatch();
    });
  }

  /** Does the work while the server shows a commit, or a later one. */
  async #whenShowing<Result>(
    version: number,
    deadline: number,
    work: () => Promise<Result>,
  ): Promise<Result> {
    const { signal } = this.#closer;
    signal.throwIfAborted();
    this.#feeding ??= this.#feeder.run(signal);
    for (;;) {
      const done = await this.#lock.read(async (database) => {
        const mark = await this.#store.mark(signal);
        const step = mark?.isWhole ? await new Journal(database).find(mark) : undefined;
        return (step?.version ?? -1) >= version && { result: await work() };
      });
      if (done) {
        this.#hasShown = true;
        return done.result;
      }
      if (this.#feeder.failure && !this.#hasShown) throw this.#feeder.failure;
      if (performance.now() > deadline) {
        throw new Problem(
          'unavailable',
          'The SPARQL server is still being fed the latest changes. Try again shortly.',
        );
      }
      // The follower would find another process's commit only at its next look. It reports its own failures.
      await Promise.allSettled([this.parts.knowledge.catchUp(), sleep(POLL_MS)]);
    }
  }

  async #ask(job: Job): Promise<Buffer> {
    const { settings } = this.parts;
    this.#threads ??= new Piscina({
      filename: packagePath('dist/query/external/query-thread.js'),
      execArgv: [],
      minThreads: 1,
      maxThreads: settings.replicas,
      idleTimeout: Infinity,
      atomics: 'disabled',
      resourceLimits: { maxOldGenerationSizeMb: settings.maxQueryMemoryMb },
    });
    const order = { job, settings, isVirtuoso: this.#store.isVirtuoso };
    const outcome = await this.#threads.run(order).catch((error: NodeJS.ErrnoException) => {
      this.#closer.signal.throwIfAborted();
      throw error.code === 'ERR_WORKER_OUT_OF_MEMORY' ? tooMuchMemory(settings) : error;
    });
    if ('error' in outcome) throw fromPlainError(outcome.error);
    return Buffer.from(outcome.answer);
  }
}
