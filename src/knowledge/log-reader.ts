/** Keeps the sources of a merged graph equal to what SQL holds, by reading the change log. */
import { setImmediate as letOthersRun } from 'node:timers/promises';
import { isDeepStrictEqual } from 'node:util';
import { fromLine, toLine } from '../rdf/lines.js';
import { unpackLines } from '../rdf/packed-graph.js';
import type { Iri, Triple } from '../rdf/term.js';
import { fromFLogic } from '../reason/operator-rules.js';
import type { Settings } from '../settings/settings.js';
import type { ChangeLog, GraphChange } from '../store/change-log.js';
import type { Database, Transaction } from '../store/database.js';
import { Documents, OPERATOR } from '../store/documents.js';
import type { GraphInfo } from '../store/graphs.js';
import { allGraphs } from '../store/graphs.js';
import { CorrectionsInForce } from './corrections/in-force.js';
import { readCorrections } from './corrections/stored.js';
import { ROWS_PER_PIECE } from './feed.js';
import type { HeldGraph } from './held-graph.js';
import { outlineOf, parseOntologies, parseRuleDocuments } from './installed-ontologies.js';
import type { MergedGraph } from './merged-graph.js';
import { ontologyGraphIri, provenanceOf } from './provenance.js';
import { mergeTest } from './trust.js';

export interface StoreParts {
  readonly database: Database;
  readonly log: ChangeLog;
  readonly settings: Settings;
}

const COMMITS_PER_READ = 200;

/** A step takes no further commit once it has this many quads, so that queries wait little for it. */
const QUADS_PER_STEP = 20_000;

export class LogReader {
  /** The number of the last commit that was read. */
  version = 0;
  #correctionsByOwner: ReadonlyMap<string, unknown> = new Map();
  #corrections = new CorrectionsInForce();

  constructor(
    private readonly parts: StoreParts,
    private readonly merged: MergedGraph,
  ) {}

  /** Reads everything as it stands, whatever was read before. */
  readAll(onGraph?: (graph: HeldGraph) => void): Promise<void> {
    return this.#inSnapshot(async (transaction, documents, head) => {
      await this.#readOntologies(documents);
      await this.#readCorrections(transaction);
      await this.#readGraphs(transaction, undefined, onGraph);
      this.version = head;
    });
  }

  /** Reads some whole commits, and tells whether there were any. */
  async readSome(): Promise<boolean> {
    const entries = await this.parts.log.readAfter(this.version, COMMITS_PER_READ);
    if (entries === 'pruned') {
      await this.readAll();
      return true;
    }
    const changedKinds = new Set<string | null>();
    let quadCount = 0;
    for (const { number, documentKind, changes } of entries) {
      for (const change of changes) {
        this.#applyChange(change);
        quadCount += change.addedCount + change.removedCount;
      }
      changedKinds.add(documentKind);
      this.version = number;
      if (quadCount >= QUADS_PER_STEP) break;
    }
    if (changedKinds.has('ontology') || changedKinds.has('rules')) {
      await this.#inSnapshot((_transaction, documents) => this.#readOntologies(documents));
    }
    if (changedKinds.has('corrections') && !(await this.#readCorrectedGraphs())) await this.readAll();
    return entries.length > 0;
  }

  /** Reads again just the graphs whose corrections have changed. It declines if SQL has moved on. */
  #readCorrectedGraphs(): Promise<boolean> {
    return this.parts.log.snapshot(async (transaction, head) => {
      if (head !== this.version) return false;
      const changed = await this.#readCorrections(transaction);
      for (const providerId of changed.includes(OPERATOR) ? [undefined] : changed) {
        await this.#readGraphs(transaction, providerId);
      }
      return true;
    });
  }

  /** All graphs, or one provider's. */
  async #readGraphs(
    transaction: Transaction,
    providerId?: string,
    onGraph?: (graph: HeldGraph) => void,
  ): Promise<void> {
    const present = new Set<Iri>();
    const isChosen = (info: GraphInfo): boolean => providerId === undefined || info.providerId === providerId;
    const take = (info: GraphInfo, triples: Triple[]): void => {
      const graph = this.#put(info, triples);
      present.add(graph.name);
      onGraph?.(graph);
    };
    for (const { info, triples } of await this.#corrections.addedGraphs(transaction)) {
      if (isChosen(info)) take(info, triples);
    }
    let quadsSincePause = 0;
    for await (const stored of allGraphs(transaction, providerId)) {
      take(stored, this.#triplesOf(stored.triples, stored));
      quadsSincePause += stored.size;
      if (quadsSincePause < ROWS_PER_PIECE) continue;
      quadsSincePause = 0;
      await letOthersRun();
    }
    for (const { name, origin } of this.merged.graphs()) {
      if (origin.kind === 'harvest' && isChosen(origin.info) && !present.has(name)) {
        this.#put(origin.info, []);
      }
    }
  }

  #inSnapshot<Result>(
    read: (transaction: Transaction, documents: Documents, head: number) => Promise<Result>,
  ): Promise<Result> {
    return this.parts.log.snapshot((database, head) =>
      read(database, new Documents({ ...this.parts, database }), head),
    );
  }

  #applyChange(change: GraphChange): void {
    const before = change.effect === 'changed' ? this.merged.graphAt(change.graph, 'harvest') : undefined;
    const kept = before
      ? without(this.merged.writtenTriples(before), this.#triplesOf(change.removed, change))
      : [];
    this.#put(change, [...kept, ...this.#triplesOf(change.added, change)]);
  }

  #put(
    { graph, providerId, scope, url, source, extractor, layer, changedAt }: GraphInfo,
    triples: Triple[],
  ): HeldGraph {
    const info = { graph, providerId, scope, url, source, extractor, layer, changedAt };
    this.merged.replace(graph, { kind: 'provenance', info }, triples.length > 0 ? provenanceOf(info) : []);
    return this.merged.replace(graph, { kind: 'harvest', info }, triples);
  }

  #triplesOf(packed: Uint8Array | null, info: GraphInfo): Triple[] {
    const triples = packed ? unpackLines(packed).map(fromLine) : [];
    const corrector = this.#corrections.correctorFor(info.providerId);
    return corrector ? triples.flatMap((triple) => corrector.correct(triple)) : triples;
  }

  async #readOntologies(documents: Documents): Promise<void> {
    const ontologies = await parseOntologies(await documents.list('ontology'));
    for (const { name, origin } of this.merged.graphs()) {
      if (origin.kind === 'ontology') this.merged.replace(name, origin, []);
    }
    for (const { name, triples } of ontologies) {
      this.merged.replace(ontologyGraphIri(name), { kind: 'ontology', name }, triples);
    }
    const outlines = ontologies.map(outlineOf);
    this.merged.reasoner.restrictKeysTo(mergeTest(ontologies.flatMap(({ triples }) => triples)));
    this.merged.reasoner.setRules(
      parseRuleDocuments(await documents.list('rules'), outlines).flatMap(fromFLogic),
    );
  }

  /** Tells whose corrections have changed. */
  async #readCorrections(transaction: Transaction): Promise<string[]> {
    const before = this.#correctionsByOwner;
    const after = await readCorrections(transaction);
    this.#correctionsByOwner = after;
    this.#corrections = new CorrectionsInForce(after);
    const owners = new Set([...before.keys(), ...after.keys()]);
    return [...owners].filter((owner) => !isDeepStrictEqual(before.get(owner), after.get(owner)));
  }
}

/** Takes out one copy for each removed triple: a correction may have made one triple out of several. */
function without(triples: readonly Triple[], removed: readonly Triple[]): Triple[] {
  const copies = new Map<string, number>();
  for (const line of removed.map(toLine)) copies.set(line, (copies.get(line) ?? 0) + 1);
  return triples.filter((triple) => {
    const line = toLine(triple);
    const count = copies.get(line);
    if (count) copies.set(line, count - 1);
    return !count;
  });
}
