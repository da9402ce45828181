/**
 * A crawl's writes. Each commit is synced to disk, so writes that come close together share one (group
 * commit). A transaction first checks that its crawl is still open, so a cancelled crawl can write no more.
 */

import type { ExtractorOutput } from '../extract/pipeline/jobs.js';
import { Problem } from '../problem.js';
import type { Iri } from '../rdf/term.js';
import type { Settings } from '../settings/settings.js';
import type { ChangeLog } from '../store/change-log.js';
import type { Commit } from '../store/commit.js';
import { changeCrawl } from '../store/crawls.js';
import type { GraphPlace } from '../store/graphs.js';
import { graphSizesAt } from '../store/graphs.js';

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

export class Writer {
  readonly #batches = new Map<string, Batch>();
  #storedTriples: number | undefined;

  constructor(private readonly parts: { log: ChangeLog; settings: Settings }) {}

  /** A transaction of its own. */
  commit<Result>(crawlId: string, write: (commit: Commit) => Promise<Result>): Promise<Result> {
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

  /** The count of stored triples follows this writer's own changes only, so each step has it taken again. */
  forgetCount(): void {
    this.#storedTriples = undefined;
  }

  /** Makes a page's or site's graphs those given. Writes nothing if that would pass the limit of the store. */
  async putGraphs(
    commit: Commit,
    place: GraphPlace,
    source: Iri,
    outputs: readonly ExtractorOutput[],
  ): Promise<{ size: number; isChanged: boolean } | 'full'> {
    const oldSizes = await graphSizesAt(commit.transaction, place);
    const sizes = outputs.map(({ extractor, graph }) =>
      graph === 'keep' ? (oldSizes.get(extractor) ?? 0) : graph.size,
    );
    const size = sum(sizes);
    if (!(await this.#makeRoom(commit, size - sum([...oldSizes.values()])))) return 'full';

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

  async #makeRoom({ transaction }: Commit, growth: number): Promise<boolean> {
    const { maxStoredTriples, sparqlEndpoint } = this.parts.settings;
    if (maxStoredTriples === 0 || sparqlEndpoint || growth === 0) return true;
    if (this.#storedTriples === undefined) {
      const sizes = transaction.selectFrom('graphs').select((row) => row.fn.sum('size').as('total'));
      this.#storedTriples = Number((await sizes.executeTakeFirstOrThrow()).total);
    }
    if (growth > 0 && this.#storedTriples + growth > maxStoredTriples) return false;
    this.#storedTriples += growth;
    return true;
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
    const committed = started.then(() =>
      this.commit(crawlId, async (commit) => {
        for (const write of writes) await write(commit);
      }),
    );
    const batch = { writes, committed, start, lull, due: performance.now() + LONGEST_WAIT_MS };
    this.#batches.set(crawlId, batch);
    return batch;
  }
}

function sum(numbers: readonly number[]): number {
  return numbers.reduce((total, number) => total + number, 0);
}
