/**
 * Gives each provider a budget of its own for each rule that joins facts. When a provider's facts lead to more
 * than `maxTriplesPerRule` conclusions, the graphs that account for most of them are restrained: nothing is
 * inferred from their facts with the properties concerned, until one of the facts behind the excess goes.
 */

import { getOrInsert } from '../../collections/get-or-insert.js';
import type { Iri, Term } from '../../rdf/term.js';
import type { ActiveRule } from '../../reason/engine/active-rule.js';
import type { Share } from '../../reason/engine/derivations.js';
import { Derivations, NOBODY } from '../../reason/engine/derivations.js';
import type { Finding } from '../../reason/owl/contradictions.js';
import type { Reasoner } from '../../reason/reasoner.js';
import type { HeldGraph } from './held-graph.js';

export interface BudgetedGraphs {
  graphs(): Iterable<HeldGraph>;
  /** `NOBODY` for an ontology. */
  partyOf(graph: HeldGraph): number;
  hasSource(row: number): boolean;
  /** Gives the reasoner a graph's facts anew, as far as they are not restrained. */
  obeyAnew(name: Iri): void;
  updateReasoner(): void;
}

export interface Excess extends Finding {
  /** The restrained graphs, and their properties. */
  readonly restrained: ReadonlyMap<Iri, ReadonlySet<Term>>;
  readonly active: ActiveRule;
  /** While all these rows have a source, the excess would come again. */
  readonly causes: Int32Array;
}

/** A rule runs a little past the budget, or one conclusion of anybody else would hide who exceeds it. */
export const CEILING_PER_BUDGET = 1.25;
/** A review reads all of a rule's conclusions, so it waits for at least this share of the budget in new ones. */
const MIN_SHARE_BETWEEN_REVIEWS = 0.02;
/** The share of a provider's conclusions that one review takes away. */
const RESTRAINED_SHARE = 0.5;
const SAMPLE_SIZE = 5;

export class RuleBudget {
  readonly excesses = new Set<Excess>();
  /** The `drawnCount` below which nobody can have exceeded the budget. */
  readonly #nextReview = new WeakMap<ActiveRule, number>();

  constructor(
    private readonly reasoner: Reasoner,
    private readonly budget: number,
    private readonly held: BudgetedGraphs,
  ) {}

  restrainedIn(name: Iri): Set<Term> {
    return new Set([...this.excesses].flatMap(({ restrained }) => [...(restrained.get(name) ?? [])]));
  }

  /** Updates the reasoner, within the budgets. */
  update(): void {
    do this.held.updateReasoner();
    while (this.#release() || [...this.reasoner.engine.largeRules].some((active) => this.#review(active)));
  }

  #release(): boolean {
    const { largeRules } = this.reasoner.engine;
    const over = [...this.excesses].filter(
      ({ active, causes }) => !largeRules.has(active) || !causes.every((row) => this.held.hasSource(row)),
    );
    for (const excess of over) this.excesses.delete(excess);
    for (const { restrained } of over) for (const name of restrained.keys()) this.held.obeyAnew(name);
    return over.length > 0;
  }

  /** Tells whether it has left the reasoner something to do. */
  #review(active: ActiveRule): boolean {
    const { budget } = this;
    const { engine, table } = this.reasoner;
    if (active.conclusionCount <= budget || active.drawnCount < (this.#nextReview.get(active) ?? 0)) {
      return false;
    }

    const derivations = new Derivations(engine.supports, engine.supports.conclusionsOf(active.id), table.end);
    const shares = derivations.shares(this.#partiesOf(derivations.leaves));
    const largest = Math.max(...Array.from(shares.values(), ({ all }) => all));
    const between = largest > budget ? 0 : Math.max(budget - largest, budget * MIN_SHARE_BETWEEN_REVIEWS);
    const culprit = culpritAmong(shares, budget);
    this.#nextReview.set(active, culprit === undefined ? active.drawnCount + between + 1 : 0);
    if (culprit !== undefined) this.#restrain(active, derivations, culprit, shares.get(culprit)!);
    // The ontologies alone exceed the budget, so the rule may stop for all.
    else if (largest > budget) return false;
    engine.resume(active, active.conclusionCount + budget * CEILING_PER_BUDGET);
    return true;
  }

  /** What an ontology states is nobody's doing. */
  #partiesOf(leaves: readonly number[]): (leaf: number) => number[] {
    const isLeaf = new Uint8Array(this.reasoner.table.end);
    for (const leaf of leaves) isLeaf[leaf] = 1;
    const parties = new Map<number, number[]>();
    for (const graph of this.held.graphs()) {
      const own = graph.list('obeyed').filter((row) => isLeaf[row]);
      const party = own.length > 0 ? this.held.partyOf(graph) : NOBODY;
      for (const leaf of own) {
        const known = getOrInsert(parties, leaf, () => []);
        if (!known.includes(party)) known.push(party);
      }
    }
    return (leaf) => (parties.get(leaf)!.includes(NOBODY) ? [] : parties.get(leaf)!);
  }

  #restrain(active: ActiveRule, derivations: Derivations, party: number, share: Share): void {
    const { table } = this.reasoner;
    const weights = derivations.weights(party);
    const graphs = heaviest([...this.#graphsWithWeight(weights, party)]);
    const propertiesOf = (rows: Int32Array): Set<Term> =>
      new Set(Array.from(rows, (row) => table.terms.termOf(table.predicate(row))));
    const hasHelp = share.alone <= this.budget;
    const properties = [...propertiesOf(graphs[0]!.rows)].join(', ');
    this.excesses.add({
      rule: active.rule.name,
      message: `One provider's facts lead a rule to over ${this.budget} conclusions (maxTriplesPerRule), so nothing is inferred from ${properties} on the pages that account for most of them.`,
      rows: [...graphs[0]!.rows.subarray(0, SAMPLE_SIZE)],
      restrained: new Map(graphs.map(({ name, rows }) => [name, propertiesOf(rows)])),
      active,
      causes: Int32Array.from(derivations.leaves.filter((leaf) => hasHelp || weights[leaf]! > 0)),
    });
    for (const { name } of graphs) this.held.obeyAnew(name);
    this.held.updateReasoner();
  }

  *#graphsWithWeight(weights: Float32Array, party: number): Generator<Weighed> {
    for (const graph of this.held.graphs()) {
      const rows = graph.list('obeyed').filter((row) => weights[row]! > 0);
      if (rows.length === 0 || this.held.partyOf(graph) !== party) continue;
      yield { name: graph.name, rows, weight: rows.reduce((sum, row) => sum + weights[row]!, 0) };
    }
  }
}

interface Weighed {
  readonly name: Iri;
  readonly rows: Int32Array;
  readonly weight: number;
}

/** One that exceeds the budget unaided; else, of those that do so together, the one with least of its own to lose. */
function culpritAmong(shares: ReadonlyMap<number, Share>, budget: number): number | undefined {
  const over = [...shares].filter(([party, { all }]) => party !== NOBODY && all > budget);
  over.sort(([, one], [, other]) => one.alone - other.alone);
  return (over.find(([, { alone }]) => alone > budget) ?? over[0])?.[0];
}

function heaviest(graphs: Weighed[]): Weighed[] {
  graphs.sort((one, other) => other.weight - one.weight || (one.name < other.name ? -1 : 1));
  let wanted = graphs.reduce((sum, { weight }) => sum + weight, 0) * RESTRAINED_SHARE;
  return graphs.slice(0, graphs.findIndex(({ weight }) => (wanted -= weight) <= 0) + 1);
}
