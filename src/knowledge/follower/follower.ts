/**
 * Follows the change log in a worker thread, publishes an edition after each step, and answers for the reasoner.
 * Steps and questions take turns, so that every answer is true of one version.
 */

import { setImmediate as letOthersRun } from 'node:timers/promises';
import { Collector, giveBackMemory } from '../../graph/collector.js';
import type { Diagnostic } from '../../problems/diagnostic.js';
import type { Layer } from '../../rdf/layers.js';
import type { Iri, Term, Triple } from '../../rdf/term.js';
import type { Edition, Touched } from '../edition.js';
import type { Differences } from '../history/differences.js';
import { differencesSince } from '../history/differences.js';
import { EntityReader } from './entity-reader.js';
import type { ContradictionChoice, ContradictionList, ExplainedStep, FactSources } from './explainer.js';
import { Explainer } from './explainer.js';
import type { StoreParts } from './log-reader.js';
import { LogReader } from './log-reader.js';
import type { MergedGraph } from './merged-graph.js';

export interface FollowerEvents {
  /** Nothing is `touched` in the first edition, where all is new. */
  published(edition: Edition, touched: Touched | undefined): void;
  /** The merged graph can no longer be trusted. */
  failed(error: unknown): void;
}

/** After this long without a commit, the indexes are compacted and garbage is collected. */
const QUIET_MS = 2000;
/** A large graph waits longer, so that this takes a small share of the time. */
const QUIET_PER_TIDYING = 20;

const NOTHING: Touched = { graphs: new Int32Array(0), subjects: new Int32Array(0) };

export class Follower {
  readonly #merged: MergedGraph;
  readonly #reader: LogReader;
  readonly #explainer: Explainer;
  readonly #entities: EntityReader;
  readonly #collector = new Collector();
  #turns: Promise<unknown> = Promise.resolve();
  #quietTimer: NodeJS.Timeout | undefined;
  #tidyingMs = 0;

  constructor(
    private readonly parts: StoreParts,
    private readonly events: FollowerEvents,
  ) {
    this.#reader = new LogReader(parts);
    this.#merged = this.#reader.merged;
    this.#entities = new EntityReader(this.#reader.intake);
    this.#explainer = new Explainer(this.#merged);
    void this.#step(async () => {
      await this.#reader.readAll();
      this.#publish();
    });
  }

  /** Resolves when all commits so far have been published. */
  async catchUp(): Promise<void> {
    const head = await this.#inTurn(() => this.parts.log.head());
    while ((await this.#step(() => this.#advance())) && this.#reader.version < head) await letOthersRun();
  }

  absentAmong(terms: readonly Term[]): Promise<Term[]> {
    return this.#inTurn(() => this.#merged.absentAmong(terms));
  }

  graphsWith(terms: readonly Term[]): Promise<Iri[]> {
    return this.#inTurn(() => this.#merged.graphsWith(terms).map(({ name }) => name));
  }

  identity(question: keyof EntityReader, values: readonly unknown[]): Promise<unknown> {
    return this.#inTurn(() => Reflect.apply(this.#entities[question], this.#entities, values) as unknown);
  }

  sourcesOf(triples: readonly Triple[]): Promise<FactSources[]> {
    return this.#inTurn(() => this.#explainer.sourcesOf(triples));
  }

  why(triple: Triple, layers?: readonly Layer[]): Promise<ExplainedStep[] | undefined> {
    return this.#inTurn(() => this.#explainer.why(triple, layers));
  }

  contradictions(choice: ContradictionChoice): Promise<ContradictionList> {
    return this.#inTurn(() => this.#explainer.contradictions(choice, this.#reader.version));
  }

  diagnosticsOf(providerId: string, urls: readonly string[]): Promise<Diagnostic[][]> {
    return this.#inTurn(() => this.#explainer.diagnosticsOf(providerId, urls, this.#reader.version));
  }

  /** How a provider's things differ from what they were at a commit. */
  differencesSince(providerId: string, logNumber: number): Promise<Differences> {
    return this.#inTurn(() => differencesSince(this.parts.database, this.#reader, providerId, logNumber));
  }

  async #advance(): Promise<boolean> {
    if (!(await this.#reader.readSome())) return false;
    this.#publish();
    return true;
  }

  #publish(): void {
    const { edition, touched } = this.#merged.publish(this.#reader.version);
    this.events.published(edition, touched);
    this.#collector.notice(edition);
    clearTimeout(this.#quietTimer);
    const quietMs = Math.max(QUIET_MS, this.#tidyingMs * QUIET_PER_TIDYING);
    this.#quietTimer = setTimeout(() => void this.#step(() => this.#tidy()), quietMs);
  }

  async #tidy(): Promise<void> {
    const start = performance.now();
    if (!this.#merged.isCompact) this.events.published(this.#merged.compact(this.#reader.version), NOTHING);
    await giveBackMemory();
    this.#tidyingMs = performance.now() - start;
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
