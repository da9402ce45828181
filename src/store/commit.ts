/** One transaction's writes to graphs and documents, each recorded in the change log as it is made. */

import { randomUUID } from 'node:crypto';
import type { PackedGraph } from '../rdf/packed-graph.js';
import { isSound, packText, unpackLines } from '../rdf/packed-graph.js';
import type { Transaction } from './database.js';
import type { GraphInfo, GraphKey } from './graph-info.js';
import type { StoredGraph } from './graphs.js';
import { GRAPH_INFO_COLUMNS, graphIriOf } from './graphs.js';
import { statement } from './statement.js';
import type { Tables } from './tables.js';
import { addUsage } from './usage.js';

export interface Difference {
  readonly addedCount: number;
  readonly removedCount: number;
}

type PackedDifference = Pick<Tables['graphChanges'], 'added' | 'removed' | 'addedCount' | 'removedCount'>;

const selectGraph = statement((database, { graph }: Pick<GraphInfo, 'graph'>) =>
  database.selectFrom('graphs').selectAll().where('graph', '=', graph),
);

const upsertGraph = statement((database, row: StoredGraph) => {
  const { size, weight, digest, triples, evidence, changedAt } = row;
  return database
    .insertInto('graphs')
    .values(row)
    .onConflict((conflict) =>
      conflict.column('graph').doUpdateSet({ size, weight, digest, triples, evidence, changedAt }),
    );
});

const insertChange = statement((database, row: Tables['graphChanges']) =>
  database.insertInto('graphChanges').values(row),
);

export class Commit {
  readonly #time = new Date().toISOString();
  #number: number | undefined;
  #position = 0;

  constructor(
    /** For the caller's own rows, such as the page's state. */
    readonly transaction: Transaction,
    private readonly crawlId: string | null,
  ) {}

  /** Its number in the log; none while it has changed nothing. */
  get number(): number | undefined {
    return this.#number;
  }

  /** Stores a graph unless it is unchanged. An empty graph is removed. */
  async putGraph(
    place: GraphKey & Pick<GraphInfo, 'source' | 'layer'>,
    packed: PackedGraph,
  ): Promise<Difference> {
    if (packed.size === 0) return { addedCount: 0, removedCount: await this.removeGraphs(place) };

    const { providerId, scope, url, extractor, source, layer } = place;
    const info = {
      graph: graphIriOf(place),
      providerId,
      scope,
      url,
      extractor,
      source,
      layer,
      changedAt: this.#time,
    };
    let [old] = await selectGraph(this.transaction, { graph: info.graph });
    let removedCount = 0;
    if (old && !isSound(old)) {
      await this.discardGraph(place);
      old = undefined;
    }
    if (old && (old.source !== source || old.layer !== layer)) {
      removedCount = await this.removeGraphs(place);
      old = undefined;
    }
    if (old?.digest === packed.digest) return { addedCount: 0, removedCount: 0 };

    const difference = old
      ? differenceBetween(old, packed)
      : { added: packed.triples, removed: null, addedCount: packed.size, removedCount: 0 };
    if (old && difference.addedCount + difference.removedCount === 0) info.changedAt = old.changedAt;
    else await this.#log(info, old ? 'changed' : 'created', difference);

    const { size, weight, digest, triples, evidence } = packed;
    await upsertGraph(this.transaction, { ...info, size, weight, digest, triples, evidence });
    await addUsage(this.transaction, providerId, weight - (old?.weight ?? 0));
    return { addedCount: difference.addedCount, removedCount: difference.removedCount + removedCount };
  }

  /** Removes one graph, a page's graphs or all of a provider's, and tells how many triples went. */
  async removeGraphs(match: Pick<GraphKey, 'providerId'> & Partial<GraphKey>): Promise<number> {
    const { providerId, scope, url, extractor } = match;
    const filter = { providerId, scope, url, extractor };
    const matching = this.transaction.selectFrom('graphs').where((row) => row.and(filter));
    const { total, weight } = await matching
      .select((row) => [row.fn.sum('size').as('total'), row.fn.sum('weight').as('weight')])
      .executeTakeFirstOrThrow();
    if (!total) return 0;

    const number = await this.#takeNumber();
    await this.transaction
      .insertInto('graphChanges')
      .columns([
        ...GRAPH_INFO_COLUMNS,
        'removed',
        'removedCount',
        'addedCount',
        'commitNumber',
        'position',
        'crawlId',
        'effect',
      ])
      .expression(
        matching.select((row) => [
          ...GRAPH_INFO_COLUMNS,
          'triples',
          'size',
          row.lit(0).as('addedCount'),
          row.cast(row.val(number), 'bigint').as('commitNumber'),
          row.cast(row.val(this.#position++), 'integer').as('position'),
          row.val(this.crawlId).as('crawlId'),
          row.val('deleted').as('effect'),
        ]),
      )
      .execute();
    await this.transaction
      .deleteFrom('graphs')
      .where((row) => row.and(filter))
      .execute();
    await addUsage(this.transaction, providerId, -Number(weight));
    return Number(total);
  }

  /** Removes a damaged graph, without copying the damage into the log. */
  async discardGraph(key: GraphKey): Promise<void> {
    await this.removeGraphs(key);
    await this.transaction
      .updateTable('graphChanges')
      .set({ removed: null })
      .where((row) => row.and({ commitNumber: this.#number, graph: graphIriOf(key) }))
      .execute();
  }

  /** Tells followers to read the documents of one kind again. */
  async noteDocumentChange(documentKind: string): Promise<void> {
    const number = await this.#takeNumber();
    await this.transaction
      .updateTable('commits')
      .set({ documentKind })
      .where('number', '=', number)
      .execute();
  }

  async #log(info: GraphInfo, effect: 'created' | 'changed', difference: PackedDifference): Promise<void> {
    const entry = {
      commitNumber: await this.#takeNumber(),
      position: this.#position++,
      crawlId: this.crawlId,
      effect,
    };
    await insertChange(this.transaction, { ...info, ...entry, ...difference });
  }

  /** The head's row stays locked until the transaction ends, so numbers follow commit order with no gaps. */
  async #takeNumber(): Promise<number> {
    if (this.#number !== undefined) return this.#number;
    const { number } = await this.transaction
      .updateTable('logHead')
      .set((row) => ({ number: row('number', '+', 1), stamp: randomUUID() }))
      .returning('number')
      .executeTakeFirstOrThrow();
    await this.transaction.insertInto('commits').values({ number, committedAt: this.#time }).execute();
    this.#number = number;
    return number;
  }
}

function differenceBetween(before: PackedGraph, after: PackedGraph): PackedDifference {
  const removed = new Set(unpackLines(before.triples));
  const added = unpackLines(after.triples).filter((line) => !removed.delete(line));
  const pack = (lines: string[]): Uint8Array | null => (lines.length > 0 ? packText(lines.join('\n')) : null);
  return {
    added: pack(added),
    removed: pack([...removed]),
    addedCount: added.length,
    removedCount: removed.size,
  };
}
