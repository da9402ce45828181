/** The set union of all sources and what follows from them, and the editions that show it. */

import { getOrInsert } from '../../collections/get-or-insert.js';
import { Mark } from '../../graph/marks.js';
import { Snapshot } from '../../graph/snapshot.js';
import type { Layer } from '../../rdf/layers.js';
import type { Iri, Term, Triple } from '../../rdf/term.js';
import { NOBODY } from '../../reason/engine/derivations.js';
import { MAX_PARTY } from '../../reason/engine/engine.js';
import { GUESSED, SURE } from '../../reason/engine/grade.js';
import type { ReasonerOptions, SharedOptions } from '../../reason/reasoner.js';
import { Reasoner } from '../../reason/reasoner.js';
import type { TripleTable } from '../../reason/tables/triple-table.js';
import type { Edition, Touched } from '../edition.js';
import type { Trust } from '../trust.js';
import { OBEYED, trustIn, VISIBLE } from '../trust.js';
import type { HeldGraph, Origin } from './held-graph.js';
import { internTriples, layerOf, storedTriples, termsOfOrigin, writtenTriples } from './held-graph.js';
import { HeldGraphs } from './held-graphs.js';
import { Layering } from './layering.js';
import type { Indexed } from './publisher.js';
import { Publisher } from './publisher.js';
import { CEILING_PER_BUDGET, RuleBudget } from './rule-budget.js';

export class MergedGraph {
  readonly reasoner: Reasoner;
  readonly table: TripleTable;
  readonly budget: RuleBudget;
  /** The last that was published. */
  snapshot: Snapshot | undefined;
  readonly #graphs: HeldGraphs;
  readonly #layering: Layering;
  readonly #publisher: Publisher;
  readonly #ontologyNames = new Set<Iri>();
  /** The reasoner's numbers for the providers. */
  readonly #parties = new Map<string, number>();

  constructor(options: ReasonerOptions & Pick<SharedOptions, 'onEquality'> = {}) {
    const { maxTriplesPerRule = Infinity } = options;
    this.reasoner = new Reasoner({ ...options, firstCeiling: maxTriplesPerRule * CEILING_PER_BUDGET });
    this.table = this.reasoner.table;
    this.#graphs = new HeldGraphs(this.table);
    this.#layering = new Layering(this.reasoner);
    this.#publisher = new Publisher(this.table);
    this.budget = new RuleBudget(this.reasoner, maxTriplesPerRule, {
      graphs: () => this.graphs(),
      partyOf: (graph) => this.#partyOf(graph.origin),
      hasSource: (row) => this.#layering.hasSource(row),
      obeyAnew: (name) => this.#obeyAnew(name),
      updateReasoner: () => this.#layering.noteReasoned(this.reasoner.update()),
    });
  }

  get isCompact(): boolean {
    return this.#publisher.isCompact;
  }

  graphs(): IterableIterator<HeldGraph> {
    return this.#graphs.all();
  }

  ontologies(): HeldGraph[] {
    return Array.from(this.#ontologyNames, (name) => this.graphAt(name, 'ontology')!);
  }

  /** By its name, or the name's id. */
  graphAt(name: Iri | number, kind: Origin['kind']): HeldGraph | undefined {
    return this.#graphs.get(name, kind);
  }

  layerAt(row: number): Layer | undefined {
    return this.#layering.layerAt(row);
  }

  /** The harvested graphs that, as SQL holds them, have one of the terms. A few milliseconds for a million quads. */
  graphsWith(terms: Iterable<Term>): HeldGraph[] {
    const { table } = this;
    const ids = Array.from(terms, (term) => table.terms.find(term)).filter((id) => id !== 0);
    if (ids.length === 0) return [];
    const isWanted = new Uint8Array(table.terms.end);
    for (const id of ids) isWanted[id] = 1;
    const hasTerm = (row: number): boolean =>
      isWanted[table.subject(row)]! + isWanted[table.predicate(row)]! + isWanted[table.object(row)]! > 0;
    const found: HeldGraph[] = [];
    for (const graph of this.graphs()) {
      if (graph.kind === 'harvest' && (graph.uncorrected ?? graph).rows.some(hasTerm)) found.push(graph);
    }
    return found;
  }

  /** Those of the terms that no harvested graph has, as SQL holds them. */
  absentAmong(terms: readonly Term[]): Term[] {
    const { table } = this;
    const isUsed = new Uint8Array(table.terms.end);
    for (const graph of this.graphs()) {
      for (const row of graph.kind === 'harvest' ? (graph.uncorrected ?? graph).rows : []) {
        for (const id of [table.subject(row), table.predicate(row), table.object(row)]) isUsed[id] = 1;
      }
    }
    return terms.filter((term) => !isUsed[table.terms.find(term)]);
  }

  /** Gives a source new contents. With none, it is removed. */
  replace(name: Iri, origin: Origin, triples: readonly Triple[], uncorrected?: readonly Triple[]): void {
    const before = this.graphAt(name, origin.kind);
    const layerBefore = before ? layerOf(before.origin) : 'stated';
    const layer = layerOf(origin);
    const after =
      (uncorrected ?? triples).length > 0 ? this.#hold(name, origin, triples, uncorrected) : undefined;
    if (after) this.#count(after, layer, this.#partyOf(origin));
    else if (before) this.#graphs.delete(before);
    if (before) this.#discount(before, layerBefore);

    if (origin.kind === 'provenance') return;
    this.#publisher.noteGraph(
      name,
      before && { graph: before, mark: Mark[layerBefore] },
      after && { graph: after, mark: Mark[layer] },
    );
    if (origin.kind === 'ontology') this.#ontologyNames[after ? 'add' : 'delete'](name);
  }

  /** From the next edition on, queries take the alias for its representative. Without one, it is an alias no more. */
  setAlias(alias: Iri, representative: Iri | undefined): void {
    this.#publisher.noteAlias(alias, representative);
  }

  /** Draws the consequences of all replacements so far, and publishes nothing. */
  infer(): void {
    this.budget.update();
  }

  /** Makes an edition of all replacements so far, and frees what they have left unused. */
  publish(logNumber: number): { edition: Edition; touched: Touched | undefined } {
    const isFirst = !this.snapshot;
    this.infer();
    const published = this.#publisher.publish(this.#layering.settle(), () => this.ontologies());
    const touched = isFirst ? undefined : published.touched();
    this.table.sweep();
    return { edition: this.#editionOf(published.data, logNumber), touched };
  }

  /** The last edition again, in the form that is quickest to read. */
  compact(logNumber: number): Edition {
    return this.#editionOf(this.#publisher.compact(), logNumber);
  }

  #editionOf(data: Indexed, logNumber: number): Edition {
    const { engine, limitCount } = this.reasoner;
    const counts = {
      ...this.#layering.counts,
      harvested: this.#publisher.quadCount,
      limitsReached: limitCount + this.budget.excesses.size,
    };
    const inferredBy = Array.from(
      this.#parties,
      ([id, party]) => [id, engine.derivedCounts[party]!] as const,
    );
    const edition = { ...data, logNumber, counts, inferredBy };
    this.snapshot = new Snapshot(edition);
    return edition;
  }

  #hold(
    name: Iri,
    origin: Origin,
    triples: readonly Triple[],
    uncorrected: readonly Triple[] = [],
  ): HeldGraph {
    const { table } = this;
    const restrained = this.budget.restrainedIn(name);
    const trustOf = (triple: Triple): Trust => {
      if (origin.kind !== 'harvest') return OBEYED;
      const trust = trustIn(triple, origin.info);
      return trust === OBEYED && restrained.size > 0 && restrained.has(triple[1]) ? VISIBLE : trust;
    };
    const byTrust: [number[], number[], number[]] = [[], [], []];
    const storedRows: number[] = [];
    const spellings = internTriples(table, triples, (row, triple) => byTrust[trustOf(triple)].push(row));
    const storedSpellings = internTriples(table, uncorrected, (row) => storedRows.push(row));
    const [confined, visible, obeyed] = byTrust;
    const about = termsOfOrigin(name, origin).map((term) => table.terms.intern(term));
    return this.#graphs.put(origin.kind, {
      about,
      obeyed,
      visible,
      confined,
      spellings,
      storedRows,
      storedSpellings,
    });
  }

  #obeyAnew(name: Iri): void {
    const graph = this.graphAt(name, 'harvest');
    if (!graph) return;
    const stored = graph.uncorrected && storedTriples(this.table, graph);
    this.replace(name, graph.origin, writtenTriples(this.table, graph), stored);
  }

  #count(graph: HeldGraph, layer: 'stated' | 'mined', party: number): void {
    const grade = layer === 'stated' ? SURE : GUESSED;
    for (const row of graph.list('obeyed')) this.reasoner.assert(row, grade, party);
    this.#layering.count(graph.list('obeyed', 'visible'), layer, 'add');
    this.#layering.count(graph.list('confined'), 'confined', 'add');
  }

  #discount(graph: HeldGraph, layer: 'stated' | 'mined'): void {
    const grade = layer === 'stated' ? SURE : GUESSED;
    for (const row of graph.list('obeyed')) this.reasoner.retract(row, grade);
    this.#layering.count(graph.list('obeyed', 'visible'), layer, 'subtract');
    this.#layering.count(graph.list('confined'), 'confined', 'subtract');
  }

  #partyOf(origin: Origin): number {
    if (origin.kind !== 'harvest') return NOBODY;
    return getOrInsert(this.#parties, origin.info.providerId, () => (this.#parties.size % MAX_PARTY) + 1);
  }
}
