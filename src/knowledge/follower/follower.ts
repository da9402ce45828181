/**
 * Follows the change log in a worker thread, and answers for the merged graph. Steps and questions take
 * turns, so that every answer is true of one version.
 */

import { PassThrough } from 'node:stream';
import { setImmediate as letOthersRun } from 'node:timers/promises';
import type { Diagnostic } from '../../diagnostic.js';
import type { Iri, Term, Triple } from '../../rdf/term.js';
import { Reasoner } from '../../reason/reasoner.js';
import type { ContradictionChoice, ContradictionList, ExplainedStep, FactSources } from './explainer.js';
import { Explainer } from './explainer.js';
import type { ExportChoice } from './export.js';
import { exportBatches } from './export.js';
import type { FeedMessage, Moment } from './feed.js';
import { changeMessage, momentOf, snapshotMessages } from './feed.js';
import type { HeldGraph } from './held-graph.js';
import type { StoreParts } from './log-reader.js';
import { LogReader } from './log-reader.js';
import type { Counts } from './merged-graph.js';
import { MergedGraph } from './merged-graph.js';

export interface FollowerEvents {
  /** After each step. There is a message if somebody has subscribed. */
  changed(counts: Counts, message?: FeedMessage): void;
  /** The merged graph can no longer be trusted. */
  failed(error: unknown): void;
}

export class Follower {
  readonly #merged: MergedGraph;
  readonly #reader: LogReader;
  readonly #explainer: Explainer;
  readonly #cursors = new Map<number, AsyncIterator<unknown> | Iterator<unknown>>();
  #lastCursor = 0;
  #turns: Promise<unknown> = Promise.resolve();
  #hasSubscribers = false;
  /** While the first reading lasts: the graphs so far, those who take them as they come, and its end. */
  #loading: { graphs: HeldGraph[]; takers: PassThrough[]; whole: Promise<Moment> } | undefined;

  constructor(
    private readonly parts: StoreParts,
    private readonly events: FollowerEvents,
  ) {
    this.#merged = new MergedGraph(new Reasoner(parts.settings));
    this.#reader = new LogReader(parts, this.#merged);
    this.#explainer = new Explainer(this.#merged);
    const graphs: HeldGraph[] = [];
    const takers: PassThrough[] = [];
    const whole = this.#step(async () => {
      await this.#reader.readAll((graph) => {
        graphs.push(graph);
        for (const taker of takers) taker.write(graph);
      });
      this.#loading = undefined;
      for (const taker of takers) taker.end();
      await letOthersRun();
      this.#merged.settle();
      events.changed(this.#merged.counts);
      return this.#moment();
    });
    this.#loading = { graphs, takers, whole };
  }

  /** Resolves when all commits so far have been applied and announced. */
  async catchUp(): Promise<void> {
    const head = await this.#inTurn(() => this.parts.log.head());
    while ((await this.#step(() => this.#advance())) && this.#reader.version < head) await letOthersRun();
  }

  /** Gives a cursor over the messages of a snapshot. */
  async openFeed(): Promise<number> {
    const { table } = this.#merged;
    this.#hasSubscribers = true;
    if (this.#loading) {
      const taker = new PassThrough({ objectMode: true });
      for (const graph of this.#loading.graphs) taker.write(graph);
      this.#loading.takers.push(taker);
      return this.#open(snapshotMessages(table, taker, this.#loading.whole));
    }
    return this.#inTurn(() => {
      const moment = this.#moment();
      return this.#open(snapshotMessages(table, moment.graphs, Promise.resolve(moment)));
    });
  }

  /** Gives a cursor over batches of statements. */
  openExport(choice: ExportChoice): Promise<number> {
    return this.#inTurn(() => this.#open(exportBatches(this.#merged.table, this.#moment(), choice)));
  }

  /** The cursor's next item, or nothing at its end. */
  async read(cursor: number): Promise<unknown> {
    return (await this.#cursors.get(cursor)?.next())?.value;
  }

  closeCursor(cursor: number): void {
    this.#cursors.delete(cursor);
  }

  counts(): Promise<Counts> {
    return this.#inTurn(() => this.#merged.counts);
  }

  graphsWith(terms: readonly Term[]): Promise<Iri[]> {
    return this.#inTurn(() => this.#merged.graphsWith(terms).map(({ name }) => name));
  }

  sourcesOf(triples: readonly Triple[]): Promise<FactSources[]> {
    return this.#inTurn(() => this.#explainer.sourcesOf(triples));
  }

  why(triple: Triple): Promise<ExplainedStep[] | undefined> {
    return this.#inTurn(() => this.#explainer.why(triple));
  }

  contradictions(choice: ContradictionChoice): Promise<ContradictionList> {
    return this.#inTurn(() => this.#explainer.contradictions(choice, this.#reader.version));
  }

  diagnosticsOf(providerId: string, urls: readonly string[]): Promise<Diagnostic[][]> {
    return this.#inTurn(() => this.#explainer.diagnosticsOf(providerId, urls, this.#reader.version));
  }

  async #advance(): Promise<boolean> {
    if (!(await this.#reader.readSome())) return false;
    const { table, counts } = this.#merged;
    const changes = this.#merged.settle();
    this.events.changed(
      counts,
      this.#hasSubscribers ? changeMessage(table, changes, this.#reader.version) : undefined,
    );
    // An open cursor may still read rows that have since been released.
    if (this.#cursors.size === 0) table.sweep();
    return true;
  }

  #moment(): Moment {
    return momentOf(this.#merged, this.#reader.version);
  }

  #open(items: AsyncIterator<unknown> | Iterator<unknown>): number {
    this.#cursors.set(++this.#lastCursor, items);
    return this.#lastCursor;
  }

  /** A turn that changes the merged graph. If it fails half-way, no later turn may run. */
  #step<Result>(work: () => Promise<Result>): Promise<Result> {
    const result = this.#turns.then(work);
    this.#turns = result;
    result.catch((error: unknown) => this.events.failed(error));
    return result;
  }

  #inTurn<Result>(work: () => Result | Promise<Result>): Promise<Result> {
    const earlier = this.#turns;
    const result = earlier.then(work);
    this.#turns = result.then(
      () => undefined,
      () => earlier,
    );
    return result;
  }
}
