/**
 * The engine that `sparqlEndpoint` switches on. Its queries run in the embedded engine's pool, so turns and
 * limits are the same, but the replicas hold no quads and ask the server.
 *
 * A query must see whole pages, and all that any Ontoloom server has acknowledged. So it waits until the server
 * shows the last commit, and runs while nothing is fed. When a slow query holds up the feed, the others do not
 * wait for it: they take what the server lacks from the journal.
 */

import { setMaxListeners } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { isDeepStrictEqual } from 'node:util';
import type { Knowledge } from '../../knowledge/knowledge.js';
import { Problem } from '../../problem.js';
import type { Settings } from '../../settings/settings.js';
import type { ChangeLog } from '../../store/change-log.js';
import { SharedLock } from '../../store/shared-lock.js';
import { AnswerCache } from '../answer-cache.js';
import type { Asker, Engine, Job } from '../engine.js';
import { closing } from '../limits.js';
import { ReplicaPool } from '../replicas/replica-pool.js';
import type { Replica } from '../replicas/replica.js';
import type { FeederParts } from './feeder.js';
import { Feeder } from './feeder.js';
import type { Difference } from './journal.js';
import { Journal } from './journal.js';
import { RemoteStore } from './remote-store.js';

export interface ExternalParts extends FeederParts {
  readonly settings: Settings;
  readonly log: ChangeLog;
}

const POLL_MS = 50;
/** How long a query waits behind the feed before it tries to go round it. */
const PATIENCE_MS = 250;
/** How long it waits in all. */
const MAX_WAIT_MS = 60_000;
/** About ten seconds of a quick crawl. Each query that goes round the feed has to read them. */
const MAX_UNSENT_QUADS = 100_000;

const NO_KNOWLEDGE: Pick<Knowledge, 'subscribe'> = {
  subscribe(listener) {
    queueMicrotask(() => void listener({ type: 'ready', version: 0, quadCount: 0 }));
    return () => {};
  },
};

export class ExternalEngine implements Engine {
  /** Never equal to itself: only SQL knows whether another process has committed, so answers are kept here. */
  readonly revision = Number.NaN;
  readonly #store: RemoteStore;
  readonly #lock: SharedLock;
  readonly #feeder: Feeder;
  readonly #pool: ReplicaPool;
  readonly #head = { revision: -1 };
  readonly #cache: AnswerCache<{ body: Buffer; revision: number }>;
  readonly #closer = new AbortController();
  #feeding: Promise<void> | undefined;
  #hasShown = false;

  constructor(private readonly parts: ExternalParts) {
    setMaxListeners(0, this.#closer.signal);
    this.#store = new RemoteStore(parts.settings.sparqlEndpoint);
    this.#lock = new SharedLock(parts.database, 'mirror');
    this.#feeder = new Feeder(parts, this.#store, this.#lock);
    this.#pool = new ReplicaPool({ ...parts, knowledge: NO_KNOWLEDGE }, (replica, job) =>
      this.#perform(replica, job),
    );
    this.#cache = new AnswerCache(this.#head, parts.settings.queryCacheMb);
  }

  get isReady(): boolean {
    return this.#hasShown && !this.#feeder.failure;
  }

  async start(): Promise<void> {
    await this.#firstFilling();
    await this.#pool.start();
  }

  async run(job: Job, asker: Asker): Promise<Buffer> {
    if (!this.#feeding) await this.#firstFilling();
    const revision = await this.parts.log.head();
    this.#head.revision = revision;
    const key = JSON.stringify(job);
    const cached = this.#cache.get(key);
    if (cached) return cached.body;

    const body = await this.#pool.run(job, asker);
    if (!job.isRandom) this.#cache.set(key, { body, revision });
    return body;
  }

  async close(): Promise<void> {
    this.#closer.abort(closing());
    await Promise.all([this.#feeding, this.#pool.close()]);
  }

  /** Waits for as long as it takes. */
  async #firstFilling(): Promise<void> {
    this.#feeding ??= this.#feeder.run(this.#closer.signal);
    const version = await this.parts.log.head();
    while (!(await this.#ifShowing(version, async () => true))) await this.#pause();
  }

  async #perform(replica: Replica, job: Job): Promise<Buffer> {
    const version = await this.parts.log.head();
    const ask = (unsent?: Difference): Promise<Buffer> =>
      replica.run(job, { settings: this.parts.settings, isVirtuoso: this.#store.isVirtuoso, unsent });
    let isNarrow = true;
    const noteWidth = (error: unknown): undefined => {
      if (!(error instanceof Problem && error.kind === 'over-limit' && replica.isReady)) throw error;
      isNarrow = false;
    };

    for (const start = performance.now(); performance.now() - start < MAX_WAIT_MS; await this.#pause()) {
      let body = await this.#ifShowing(version, ask);
      if (!body && isNarrow && performance.now() - start >= PATIENCE_MS) {
        body = await this.#goRoundFeed(replica, version, ask).catch(noteWidth);
      }
      if (body) return body;
    }
    throw new Problem(
      'unavailable',
      'The SPARQL server is still being fed the latest changes. Try again shortly.',
    );
  }

  /** Does the work if the server shows a commit or a later one, and keeps the feed out meanwhile. */
  #ifShowing<Result>(version: number, work: () => Promise<Result>): Promise<Result | undefined> {
    return this.#lock.read(async (database) => {
      const mark = await this.#store.mark(this.#closer.signal);
      const step = mark?.isWhole ? await new Journal(database).find(mark) : undefined;
      if ((step?.version ?? -1) < version) return undefined;
      this.#hasShown = true;
      return work();
    }, PATIENCE_MS);
  }

  /** Takes no lock, so an answer or an error holds only if the feed has stood still. */
  async #goRoundFeed(
    replica: Replica,
    version: number,
    ask: (unsent: Difference) => Promise<Buffer>,
  ): Promise<Buffer | undefined> {
    const { signal } = this.#closer;
    const mark = await this.#store.mark(signal);
    const unsent =
      mark?.isWhole && (await new Journal(this.parts.database).difference(mark, version, MAX_UNSENT_QUADS));
    if (!unsent) return undefined;
    const [answer] = await Promise.allSettled([ask(unsent)]);
    const hasStood = isDeepStrictEqual(mark, await this.#store.mark(signal));
    if (answer.status === 'rejected' && (hasStood || !replica.isReady)) throw answer.reason;
    return answer.status === 'fulfilled' && hasStood ? answer.value : undefined;
  }

  async #pause(): Promise<void> {
    this.#closer.signal.throwIfAborted();
    if (this.#feeder.failure && !this.#hasShown) throw this.#feeder.failure;
    // The follower would find another process's commit only at its next look. It reports its own failures.
    await Promise.allSettled([this.parts.knowledge.catchUp(), sleep(POLL_MS)]);
  }
}
