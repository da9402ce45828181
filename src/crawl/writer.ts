/**
 * A crawl's writes. Each commit is synced to disk, so writes that come close together share one (group
 * commit). A transaction first checks that its crawl is still open, so a cancelled crawl can write no more.
 */

import type { ExtractorOutput } from '../extract/pipeline/jobs.js';
import type { Knowledge } from '../knowledge/knowledge.js';
import { Problem } from '../problems/problem.js';
import type { Iri } from '../rdf/term.js';
import type { Settings } from '../settings/settings.js';
import type { ChangeLog } from '../store/change-log.js';
import type { Commit } from '../store/commit.js';
import { changeCrawl } from '../store/crawls.js';
import type { GraphPlace } from '../store/graph-info.js';
import { graphSizesAt } from '../store/graphs.js';
import { Room } from '../store/usage.js';

type Write = (commit: Commit) => Promise<void>;

interface Batch {
  readonly writes: Write[];
  readonly committed: Promise<void>;
  readonly start: () => void;
  readonly lull: NodeJS.Timeout;
  readonly due: number;
}

/** Writes gather until none has come for a moment, the first has waited long, or there are many. */
const LULL_MS = 40;
const LONGEST_WAIT_MS = 400;
const WRITES_PER_COMMIT = 32;
/** Inferences come after the commit. Where this many for each new triple would fill the store, writes wait for them. */
const MOST_INFERENCES_PER_TRIPLE = 100;

export class Writer {
  /** Why the store was last found full. */
  refusal = '';
  readonly #batches = new Map<string, Batch>();
  readonly #rooms = new WeakMap<Commit, Room>();
  /** The weight that was written since the inferences were last counted. */
  #uncounted = 0;
  #mayBeFull = false;
  #lastCommit: Promise<unknown> = Promise.resolve();

  constructor(private readonly parts: { log: ChangeLog; settings: Settings; knowledge: Knowledge }) {}

  /** A transaction of its own. They take turns here, so that each sees the inferences of the one before if need be. */
  commit<Result>(crawlId: string, write: (commit: Commit) => Promise<Result>): Promise<Result> {
    const result = this.#lastCommit.then(() => this.#commitNow(crawlId, write));
    this.#lastCommit = result.then(
      () => undefined,
      () => undefined,
    );
    return result;
  }

  async #commitNow<Result>(crawlId: string, write: (commit: Commit) => Promise<Result>): Promise<Result> {
    if (this.#mayBeFull) await this.#countInferences();
    return this.parts.log.commit(async (commit) => {
      const isOpen = await changeCrawl(commit.transaction, { id: crawlId }, { status: 'running' });
      if (!isOpen) throw new Problem('conflict', 'The crawl has ended.');
      return write(commit);
    }, crawlId);
  }

  /** Resolves once the write is on disk. */
  share(crawlId: string, write: Write): Promise<void> {
    const batch = this.#batches.get(crawlId) ?? this.#openBatch(crawlId);
    if (batch.writes.push(write) >= WRITES_PER_COMMIT || performance.now() > batch.due) batch.start();
    else batch.lull.refresh();
    return batch.committed;
  }

  /** Makes a page's or site's graphs those given. Writes nothing if that would pass the limit of the store. */
  async putGraphs(
    commit: Commit,
    place: GraphPlace,
    source: Iri,
    outputs: readonly ExtractorOutput[],
  ): Promise<{ size: number; isChanged: boolean } | 'full'> {
    const oldSizes = await graphSizesAt(commit.transaction, place);
    const graphs = outputs.flatMap(({ extractor, graph }) =>
      graph === 'keep' ? (oldSizes.get(extractor) ?? []) : graph,
    );
    const size = sum(graphs.map((graph) => graph.size));
    const growth =
      sum(graphs.map(({ weight }) => weight)) - sum(Array.from(oldSizes.values(), ({ weight }) => weight));
    if (!(await this.#makeRoom(commit, place.providerId, growth))) return 'full';

    let changes = 0;
    for (const { extractor, layer, graph } of outputs) {
      const wasStored = oldSizes.delete(extractor);
      if (graph === 'keep' || (graph.size === 0 && !wasStored)) continue;
      const { addedCount, removedCount } = await commit.putGraph(
        { ...place, extractor, source, layer },
        graph,
      );
      changes += addedCount + removedCount;
    }
    for (const extractor of oldSizes.keys()) changes += await commit.removeGraphs({ ...place, extractor });
    return { size, isChanged: changes > 0 };
  }

  async #makeRoom(commit: Commit, providerId: string, growth: number): Promise<boolean> {
    if (growth === 0) return true;
    const room = this.#rooms.get(commit) ?? (await Room.read(commit.transaction, this.parts.settings));
    this.#rooms.set(commit, room);
    const isTaken = room.take(providerId, growth);
    if (isTaken) this.#uncounted += Math.abs(growth);
    else this.refusal = room.refusal;
    this.#mayBeFull ||= this.#uncounted * MOST_INFERENCES_PER_TRIPLE > room.leftFor(providerId);
    return isTaken;
  }

  /** With a queue, the server counts by itself as it follows, and this may be a worker without a follower. */
  async #countInferences(): Promise<void> {
    this.#uncounted = 0;
    if (!this.parts.settings.queueUrl) await this.parts.knowledge.countInferences();
    this.#mayBeFull = false;
  }

  async #commitAll(crawlId: string, writes: Write[]): Promise<void> {
    while (writes.length > 0) {
      await this.commit(crawlId, async (commit) => {
        do await writes.shift()!(commit);
        while (writes.length > 0 && !this.#mayBeFull);
      });
    }
  }

  #openBatch(crawlId: string): Batch {
    const writes: Write[] = [];
    let start = (): void => {};
    const lull = setTimeout(() => start(), LULL_MS);
    const started = new Promise<void>((resolve) => {
      start = () => {
        clearTimeout(lull);
        this.#batches.delete(crawlId);
        resolve();
      };
    });
    const committed = started.then(() => this.#commitAll(crawlId, writes));
    const batch = { writes, committed, start, lull, due: performance.now() + LONGEST_WAIT_MS };
    this.#batches.set(crawlId, batch);
    return batch;
  }
}

function sum(numbers: readonly number[]): number {
  return numbers.reduce((total, number) => total + number, 0);
}
