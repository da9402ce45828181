/**
 * The set union of all sources and what follows from them. It counts each triple's sources, so a triple
 * stays until the last one drops it, and puts each triple in exactly one layer.
 */

import type { Layer } from '../../rdf/layers.js';
import { LAYER_GRAPHS, LAYERS } from '../../rdf/layers.js';
import type { Iri, Term, Triple } from '../../rdf/term.js';
import { isAboutAnonymousClass, isRdf, isTrivial } from '../../reason/owl/trivia.js';
import type { Reasoner } from '../../reason/reasoner.js';
import { FIRST_CAPACITY, newColumn, withRoom } from '../../reason/tables/columns.js';
import type { TripleTable } from '../../reason/tables/triple-table.js';
import { PROVENANCE_GRAPH } from '../provenance.js';
import { CONFINED, OBEYED, trustIn } from '../trust.js';
import type { HeldGraph, Origin } from './held-graph.js';
import { holdTriples, layerOf } from './held-graph.js';

/** A layer as a column holds it: 0 for none, else its place in `LAYERS` counting from 1. */
export const layerCode = (layer: Layer): number => LAYERS.indexOf(layer) + 1;

const STATED = layerCode('stated');
const MINED = layerCode('mined');
const INFERRED = layerCode('inferred');

/** The triples of each layer, the quads of the harvested graphs, and the limits that the reasoner has reached. */
export type Counts = Record<Layer | 'harvested' | 'limitsReached', number>;

/** Rows that enter or leave one of a replica's graphs. */
export interface RowChange {
  readonly graph: Iri;
  readonly added: number[];
  readonly removed: number[];
}

export class MergedGraph {
  readonly table: TripleTable;
  readonly counts: Counts = { stated: 0, mined: 0, inferred: 0, harvested: 0, limitsReached: 0 };
  readonly #graphs = new Map<string, HeldGraph>();
  readonly #sourceCounts = { stated: newColumn(), mined: newColumn() };
  #layers = new Uint8Array(FIRST_CAPACITY);
  #touchedRows: number[] = [];
  /** The rows that each harvested graph had when changes were last settled, if it has changed since. */
  readonly #settledRows = new Map<Iri, readonly number[]>();

  constructor(readonly reasoner: Reasoner) {
    this.table = reasoner.table;
  }

  graphs(): IterableIterator<HeldGraph> {
    return this.#graphs.values();
  }

  graphAt(name: Iri, kind: Origin['kind']): HeldGraph | undefined {
    return this.#graphs.get(keyOf(name, kind));
  }

  layerAt(row: number): Layer | undefined {
    return LAYERS[(this.#layers[row] ?? 0) - 1];
  }

  /** A copy of the column of layer codes. */
  copyLayers(): Uint8Array {
    return this.#layers.slice(0, this.table.end);
  }

  /** The harvested graphs that, as SQL holds them, have one of the terms. A few milliseconds for a million quads. */
  graphsWith(terms: Iterable<Term>): HeldGraph[] {
    const { table } = this;
    const isWanted = new Uint8Array(table.terms.end);
    for (const term of terms) isWanted[table.terms.find(term)] = 1;
    const hasTerm = (row: number): boolean =>
      isWanted[table.subject(row)]! + isWanted[table.predicate(row)]! + isWanted[table.object(row)]! > 0;
    return [...this.graphs()].filter(
      (graph) => graph.origin.kind === 'harvest' && (graph.uncorrected ?? graph).rows.some(hasTerm),
    );
  }

  /** Gives a source new contents. With none, it is removed. */
  replace(name: Iri, origin: Origin, triples: readonly Triple[], uncorrected?: readonly Triple[]): HeldGraph {
    const key = keyOf(name, origin.kind);
    const before = this.#graphs.get(key);
    const after: HeldGraph = {
      name: origin.kind === 'provenance' ? PROVENANCE_GRAPH : name,
      origin,
      ...holdTriples(this.table, triples),
      trust: triples.map((triple) => (origin.kind === 'harvest' ? trustIn(triple, origin.info) : OBEYED)),
      uncorrected: uncorrected && holdTriples(this.table, uncorrected),
    };
    this.#count(after, 1);
    if (before) this.#count(before, -1);
    if ((uncorrected ?? triples).length > 0) this.#graphs.set(key, after);
    else this.#graphs.delete(key);
    if (origin.kind === 'harvest' && !this.#settledRows.has(name)) {
      this.#settledRows.set(name, before?.rows ?? []);
    }
    return after;
  }

  /** Draws the consequences of all replacements since the last call, and tells what a replica must change. */
  settle(): RowChange[] {
    return [...this.#settleGraphs(), ...this.#settleLayers()];
  }

  #count(graph: HeldGraph, step: 1 | -1): void {
    const layer = layerOf(graph);
    const counts = withRoom(this.#sourceCounts[layer], this.table.end);
    this.#sourceCounts[layer] = counts;
    for (const row of graph.uncorrected ? [...graph.rows, ...graph.uncorrected.rows] : graph.rows) {
      if (step > 0) this.table.retain(row);
      else this.table.release(row);
    }
    graph.rows.forEach((row, place) => {
      if (graph.trust[place] === CONFINED) return;
      if (graph.trust[place] === OBEYED) {
        if (step > 0) this.reasoner.assert(row);
        else this.reasoner.retract(row);
      }
      counts[row]! += step;
      if (counts[row] === Math.max(step, 0)) this.#touchedRows.push(row);
    });
  }

  #settleGraphs(): RowChange[] {
    const changes = Array.from(this.#settledRows, ([graph, rows]) => {
      const removed = new Set(rows);
      const added = [...new Set(this.graphAt(graph, 'harvest')?.rows)].filter((row) => !removed.delete(row));
      this.counts.harvested += added.length - removed.size;
      return { graph, added, removed: [...removed] };
    });
    this.#settledRows.clear();
    return changes;
  }

  #settleLayers(): RowChange[] {
    const changes = LAYERS.map((layer): RowChange => ({
      graph: LAYER_GRAPHS[layer],
      added: [],
      removed: [],
    }));
    const rows = this.#touchedRows;
    for (const changed of this.reasoner.update()) {
      for (const row of changed) rows.push(row);
    }
    this.#layers = withRoom(this.#layers, this.table.end);
    for (const row of rows) {
      const before = this.#layers[row]!;
      const after = this.#dueLayer(row);
      if (before === after) continue;
      this.#layers[row] = after;
      if (before !== 0) changes[before - 1]!.removed.push(row);
      if (after !== 0) changes[after - 1]!.added.push(row);
    }
    this.#touchedRows = [];
    this.counts.limitsReached = this.reasoner.limitCount;
    LAYERS.forEach((layer, place) => {
      this.counts[layer] += changes[place]!.added.length - changes[place]!.removed.length;
    });
    return changes;
  }

  #dueLayer(row: number): number {
    if (this.#sourceCounts.stated[row]) return STATED;
    if (this.#sourceCounts.mined[row]) return MINED;
    if (!this.reasoner.holds(row)) return 0;
    const triple = this.table.tripleAt(row);
    return isRdf(triple) && !isTrivial(triple) && !isAboutAnonymousClass(triple) ? INFERRED : 0;
  }
}

/** A harvested graph and its provenance are two sources under one name. */
function keyOf(name: Iri, kind: Origin['kind']): string {
  return kind === 'provenance' ? `about ${name}` : name;
}
