/** The merged graph as the rest of the program sees it. The code in `follower` does the work, in a thread of its own. */

import { setTimeout as sleep } from 'node:timers/promises';
import type { Logger } from 'pino';
import type { Registry } from 'prom-client';
import { collectGarbage, Collector } from '../graph/collector.js';
import type { Pin } from '../graph/snapshot-holder.js';
import { SnapshotHolder } from '../graph/snapshot-holder.js';
import type { Snapshot } from '../graph/snapshot.js';
import type { Diagnostic } from '../problems/diagnostic.js';
import { Problem } from '../problems/problem.js';
import type { RdfMediaType } from '../rdf/formats.js';
import type { Layer } from '../rdf/layers.js';
import type { Iri, Term, Triple } from '../rdf/term.js';
import { holdsGraphs, writeRdf } from '../rdf/write.js';
import type { Settings } from '../settings/settings.js';
import type { ChangeLog } from '../store/change-log.js';
import type { Database } from '../store/database.js';
import { countReporter } from './count-reporter.js';
import { EditionCache } from './edition-cache.js';
import type { Counts, Edition, Touched } from './edition.js';
import { editionOf } from './edition.js';
import type { ExportChoice, Statement } from './export.js';
import { exportBatches } from './export.js';
import type { EntityReader } from './follower/entity-reader.js';
import type {
  ContradictionChoice,
  ContradictionList,
  ExplainedStep,
  FactSources,
} from './follower/explainer.js';
import { FollowerThread } from './follower/thread.js';
import type { Differences } from './history/differences.js';
import { withOwnRepresentatives } from './identity/rewriting.js';
import { readSlowly } from './slow-reading.js';
import { UsageRecorder } from './usage-recorder.js';

export type { Counts, ExportChoice, FactSources, Touched };

/**
 * Nothing is `touched` if anything may have changed, and then the ids of earlier snapshots mean nothing in this
 * one. The touched ids keep their meaning during the call, and for as long as an earlier snapshot is pinned.
 */
export type SnapshotListener = (snapshot: Snapshot, touched: Touched | undefined) => void;

/** The commits of a crawl gather for this long, and make one snapshot. */
const GATHERING_MS = 100;
/** Commits of other processes announce themselves to nobody. */
const POLL_MS = 1000;
/** So that a lasting fault does not keep a core busy. */
const RESTART_DELAY_MS = 1000;
/** With a cached snapshot the follower starts this much later, and leaves the cores to the first queries. */
const HEAD_START_MS = 3000;
/** A follower that is further behind at the end is not waited for, and leaves no cache. */
const LAST_CATCH_UP_MS = 2000;
/** By then the start is over, and the queries that read a replaced snapshot have ended. */
const LATE_COLLECTION_MS = 15_000;

/** Follows the log. Starts at the first call that needs the merged graph, and again after a failure. */
export class Knowledge {
  /** Holds the newest snapshot, once there is one. */
  readonly snapshots = new SnapshotHolder();
  readonly #listeners = new Set<SnapshotListener>();
  readonly #collector = new Collector();
  readonly #cache: EditionCache;
  readonly #recorder: UsageRecorder;
  readonly #showCounts: (counts: Counts) => void;
  /** The reading of the cache, which comes before all else. */
  #opening: Promise<void> | undefined;
  #thread: Promise<FollowerThread> | undefined;
  #timer: NodeJS.Timeout | undefined;
  #lateCollection: NodeJS.Timeout | undefined;
  #isGathering = false;
  /** Where the newest snapshot is from. Nothing while there is none that can be trusted. */
  #source: 'cache' | 'follower' | undefined;
  #hasFailed = false;
  #isClosed = false;

  constructor(
    private readonly parts: {
      settings: Settings;
      logger: Logger;
      metrics: Registry;
      log: ChangeLog;
      database: Database;
    },
  ) {
    this.#showCounts = countReporter(parts);
    this.#cache = new EditionCache(parts);
    this.#recorder = new UsageRecorder(parts);
    parts.log.on('commit', (number) => {
      this.#cache.noteCommit(number);
      if (!this.#opening || this.#isGathering) return;
      this.#isGathering = true;
      this.#wakeAfter(GATHERING_MS);
    });
  }

  /** Resolves when the newest snapshot shows all commits so far; at once if not started. */
  async catchUp(): Promise<void> {
    if (this.#opening && !this.#isClosed) await this.#caughtUp();
  }

  /** Resolves when the size limit counts the inferences of all commits so far. */
  async countInferences(): Promise<void> {
    await this.#current();
    await this.#recorder.record(editionOf(this.snapshots.current!));
  }

  /** The newest snapshot, which the caller must release. It waits only for the first, or for a new follower's. */
  async pin(): Promise<Pin> {
    if (!this.#source) await this.#caughtUp();
    return this.snapshots.pin();
  }

  /** Gives the function that ends the listening. */
  onSnapshot(listener: SnapshotListener): () => void {
    this.#listeners.add(listener);
    return () => void this.#listeners.delete(listener);
  }

  /** In batches, all of one moment. A provider's export has its own representatives, unless it is part of a whole. */
  async *export(choice: ExportChoice, isPart = false): AsyncGenerator<readonly Statement[]> {
    await this.#caughtUp();
    const own =
      choice.providerId && !isPart ? await this.identity('ownRepresentatives', choice.providerId) : undefined;
    for await (const batch of readSlowly(this.snapshots, (snapshot) => exportBatches(snapshot, choice))) {
      yield own ? withOwnRepresentatives(batch, own) : batch;
    }
  }

  /** The same as text. */
  async write(choice: Omit<ExportChoice, 'shape'>, mediaType: RdfMediaType): Promise<AsyncIterable<string>> {
    const shaped: ExportChoice = { ...choice, shape: holdsGraphs(mediaType) ? 'quads' : 'triples' };
    return writeRdf(this.export(shaped), mediaType);
  }

  async counts(): Promise<Counts> {
    await this.#caughtUp();
    return editionOf(this.snapshots.current!).counts;
  }

  /** The names of the harvested graphs that, as SQL holds them, have one of the terms. */
  async graphsWith(terms: readonly Term[]): Promise<Iri[]> {
    return (await this.#current()).call('graphsWith', terms);
  }

  /** The terms that no stored graph has. */
  async absentAmong(terms: readonly Term[]): Promise<Term[]> {
    return (await this.#current()).call('absentAmong', terms);
  }

  get isStarted(): boolean {
    return this.#opening !== undefined;
  }

  /** Asks which IRIs stand for one thing, and why. */
  async identity<Question extends keyof EntityReader>(
    question: Question,
    ...values: Parameters<EntityReader[Question]>
  ): Promise<ReturnType<EntityReader[Question]>> {
    const answer = await (await this.#current()).call('identity', question, values);
    return answer as ReturnType<EntityReader[Question]>;
  }

  /** For each triple, its layer and who states it. */
  async sourcesOf(triples: readonly Triple[]): Promise<FactSources[]> {
    return (await this.#current()).call('sourcesOf', triples);
  }

  /** A proof whose first step is the triple; nothing if those layers of the merged graph lack it. */
  async why(triple: Triple, layers?: readonly Layer[]): Promise<ExplainedStep[] | undefined> {
    return (await this.#current()).call('why', triple, layers);
  }

  async contradictions(choice: ContradictionChoice): Promise<ContradictionList> {
    return (await this.#current()).call('contradictions', choice);
  }

  /** For each of a provider's listed URLs, the contradictions that it has a part in and its unobeyed axioms. */
  async diagnosticsOf(providerId: string, urls: readonly string[]): Promise<Diagnostic[][]> {
    return (await this.#current()).call('diagnosticsOf', providerId, urls);
  }

  /** How a provider's things differ from what they were at a commit. */
  async differencesSince(providerId: string, logNumber: number): Promise<Differences> {
    return (await this.#current()).call('differencesSince', providerId, logNumber);
  }

  async close(): Promise<void> {
    if (this.#source === 'follower') {
      await Promise.race([
        this.#current().catch(() => undefined),
        sleep(LAST_CATCH_UP_MS, undefined, { ref: false }),
      ]);
    }
    const isWorthKeeping = this.#source === 'follower';
    this.#isClosed = true;
    this.#source = undefined;
    this.#listeners.clear();
    clearTimeout(this.#timer);
    clearTimeout(this.#lateCollection);
    const thread = this.#thread;
    this.#thread = undefined;
    await this.#opening;
    await (await thread)?.stop(closedProblem());
    if (isWorthKeeping) await this.#cache.write(editionOf(this.snapshots.current!));
  }

  /** While the follower loads, the cached snapshot does as long as nothing has been committed. */
  async #caughtUp(): Promise<void> {
    await this.#opened();
    const cached = this.#source === 'cache' ? editionOf(this.snapshots.current!) : undefined;
    if (!cached || cached.logNumber !== (await this.parts.log.head())) await this.#current();
  }

  /** The follower, once it has seen all commits so far. */
  async #current(): Promise<FollowerThread> {
    await this.#opened();
    const thread = await this.#started();
    await thread.call('catchUp');
    return thread;
  }

  #opened(): Promise<void> {
    if (this.#isClosed) return Promise.reject(closedProblem());
    this.#opening ??= this.#open();
    return this.#opening;
  }

  async #open(): Promise<void> {
    // If the database is away, the follower will say so.
    const cached = await this.#cache.read().catch(() => undefined);
    if (!cached) return;
    this.#publish(cached, undefined, 'cache');
    this.#wakeAfter(HEAD_START_MS);
  }

  #started(): Promise<FollowerThread> {
    if (this.#isClosed) return Promise.reject(closedProblem());
    this.#thread ??= this.#start();
    return this.#thread;
  }

  async #start(): Promise<FollowerThread> {
    if (this.#hasFailed) await sleep(RESTART_DELAY_MS);
    this.#wakeAfter(POLL_MS);
    return new FollowerThread(this.parts.settings, {
      published: (edition, touched) => this.#publish(edition, touched, 'follower'),
      failed: (error) => {
        this.parts.logger.error({ err: error }, 'The follower failed. It starts again from the database.');
        this.#thread = undefined;
        this.#source = undefined;
        this.#hasFailed = true;
        this.#wakeAfter(POLL_MS);
      },
    });
  }

  #wakeAfter(delayMs: number): void {
    const wake = async (): Promise<void> => {
      // The follower's failure reaches the log through the `failed` event, and the next turn tries again.
      await this.countInferences().catch(() => undefined);
      this.#isGathering = false;
      if (!this.#isClosed) this.#wakeAfter(POLL_MS);
    };
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => void wake(), delayMs).unref();
  }

  #publish(edition: Edition, touched: Touched | undefined, source: 'cache' | 'follower'): void {
    if (this.#isClosed) return;
    if (!touched) {
      clearTimeout(this.#lateCollection);
      this.#lateCollection = setTimeout(collectGarbage, LATE_COLLECTION_MS).unref();
    }
    this.snapshots.publish(edition);
    this.#source = source;
    this.#cache.noteCommit(edition.logNumber);
    this.#collector.notice(edition);
    this.#showCounts(edition.counts);
    for (const listener of Array.from(this.#listeners)) listener(this.snapshots.current!, touched);
  }
}

function closedProblem(): Problem {
  return new Problem('unavailable', 'The knowledge base has been closed.');
}
