/**
 * OWL 2 RL and the operator's rules, kept current as facts come and go. `tables` holds triples as numbers,
 * `engine` runs any rules over them, and `owl` says what the rules are. This class joins the three.
 */

import type { Term } from '../rdf/term.js';
import { owl } from '../rdf/vocabulary.js';
import type { ActiveRule } from './engine/active-rule.js';
import { Engine } from './engine/engine.js';
import type { Rule } from './engine/rule.js';
import { AxiomCompiler } from './owl/axiom-compiler.js';
import type { Finding } from './owl/contradictions.js';
import { findContradictions } from './owl/contradictions.js';
import { EQUALITY_RULES, SCHEMA_RULES, TRIVIAL_RULES } from './owl/fixed-rules.js';
import { Keys } from './owl/keys.js';
import type { ProofStep } from './owl/proof.js';
import { groundsOf, proofOf } from './owl/proof.js';
import { newColumn, withRoom } from './tables/columns.js';
import { TripleTable } from './tables/triple-table.js';

export interface ReasonerOptions {
  /** The most individuals that keys may make one. */
  readonly maxSameIndividuals?: number;
  /** The most triples that one rule with several premises may add. */
  readonly maxTriplesPerRule?: number;
  /** Also concludes what is true of everything, such as `x owl:sameAs x`. */
  readonly trivia?: boolean;
}

/** A finding about a limit shows this many of the facts that reached it. */
const SAMPLE_SIZE = 200;

/** About the size of a small ontology. */
const FIRST_TURNS = 256;

export class Reasoner {
  readonly table = new TripleTable();
  readonly #engine: Engine;
  readonly #axioms: AxiomCompiler;
  readonly #keys: Keys;
  readonly #sameAs = this.table.terms.hold(owl('sameAs'));
  #assertionCounts = newColumn();
  #pendingRows: number[] = [];
  #operatorRules: ActiveRule[] = [];
  #equality: 'unused' | 'needed' | 'in-force' = 'unused';

  constructor(private readonly options: ReasonerOptions = {}) {
    const { maxSameIndividuals = Infinity, maxTriplesPerRule = Infinity, trivia } = options;
    const observer = {
      entered: (row: number, predicate: number): void => {
        if (predicate === this.#sameAs && this.#equality === 'unused') this.#equality = 'needed';
        this.#axioms.entered(row, predicate);
        this.#keys.entered(row, predicate);
      },
      left: (row: number, predicate: number): void => {
        this.#axioms.touched(predicate);
        this.#keys.left(row, predicate);
      },
    };
    this.#engine = new Engine(this.table, observer, maxTriplesPerRule);
    this.#axioms = new AxiomCompiler(this.#engine);
    this.#keys = new Keys(this.#engine, maxSameIndividuals);
    this.#addRules('schema', SCHEMA_RULES);
    if (trivia) this.#addRules('trivial', TRIVIAL_RULES);
  }

  /** Counts one more source of a row. It takes effect at the next `update`. */
  assert(row: number): void {
    if (row >= this.#assertionCounts.length) {
      this.#assertionCounts = withRoom(this.#assertionCounts, this.table.end);
    }
    if (this.#assertionCounts[row]!++ === 0) this.#pendingRows.push(row);
  }

  retract(row: number): void {
    if (this.isAsserted(row) && --this.#assertionCounts[row]! === 0) this.#pendingRows.push(row);
  }

  isAsserted(row: number): boolean {
    return row < this.#assertionCounts.length && this.#assertionCounts[row]! > 0;
  }

  /** Replaces the operator's rules. */
  setRules(rules: readonly Rule[]): void {
    this.#engine.withdraw([], this.#operatorRules);
    this.#operatorRules = this.#addRules('operator', rules);
  }

  /** Lets keys make only such terms equal. */
  restrictKeysTo(mayMerge: (term: Term) => boolean): void {
    this.#keys.restrictTo(mayMerge);
  }

  /** Draws the consequences of all changes so far, and gives lists of the rows that may have become true or false. */
  update(): Iterable<number>[] {
    const engine = this.#engine;
    const withdrawn: number[] = [];
    for (const row of this.#pendingRows) {
      if (this.isAsserted(row)) engine.assert(row);
      else if (engine.holds(row) && !engine.ruleOf(row)) withdrawn.push(row);
    }
    this.#pendingRows = [];
    engine.withdraw(withdrawn);
    this.#settle();
    this.#keys.review(() => this.#settle());
    return engine.takeChangedRows();
  }

  /** Whether a row is asserted or follows. */
  holds(row: number): boolean {
    return this.#engine.holds(row);
  }

  /** How some true rows follow from asserted ones. */
  prove(rows: readonly number[]): ProofStep[] {
    return proofOf(this.#engine, rows);
  }

  contradictions(): Finding[] {
    return findContradictions(this.#engine);
  }

  get limitCount(): number {
    return this.#keys.crowdedGroups.size + this.#engine.stoppedRules.size;
  }

  /** Where a limit has kept something from being inferred. */
  limitsReached(): Finding[] {
    const engine = this.#engine;
    const { maxSameIndividuals, maxTriplesPerRule } = this.options;
    const crowds = Array.from(this.#keys.crowdedGroups, (group) => {
      const members = engine.index.rows(0, this.#keys.keyedBy, group, SAMPLE_SIZE);
      return {
        rule: engine.ruleOf(members[0]!)!.name,
        message: `More than ${maxSameIndividuals} individuals (maxSameIndividuals) share one key value, so it makes none of them the same.`,
        rows: [...new Set(members.flatMap((row) => groundsOf(engine, row)))],
      };
    });
    const stops = Array.from(engine.stoppedRules, ({ rule, id }) => ({
      rule: rule.name,
      message: `A rule was stopped after ${maxTriplesPerRule} conclusions (maxTriplesPerRule), so some are missing.`,
      rows: groundsOf(engine, engine.supports.conclusionsOf(id)[0]!),
    }));
    return [...crowds, ...stops];
  }

  /**
   * Axioms are compiled early, since a rule meets the facts more cheaply in their turn than afterwards, and
   * then ever more seldom, since compiling may look at all of them.
   */
  #settle(): void {
    let most = FIRST_TURNS;
    do {
      this.#axioms.compile();
      if (this.#equality === 'needed') {
        this.#equality = 'in-force';
        this.#addRules('equality', EQUALITY_RULES);
      }
      most *= 2;
    } while (this.#engine.work(most));
  }

  #addRules(group: string, rules: readonly Rule[]): ActiveRule[] {
    return rules.flatMap((rule, place) => this.#engine.addRule(rule, `${group} ${place}`) ?? []);
  }
}
