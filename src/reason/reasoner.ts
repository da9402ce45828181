/**
 * OWL 2 RL and the operator's rules, kept current as facts come and go. `tables` holds triples as numbers,
 * `engine` runs any rules over them, and `owl` says what the rules are. This class joins the three.
 */

import type { Term, Triple } from '../rdf/term.js';
import { owl } from '../rdf/vocabulary.js';
import type { ActiveRule } from './engine/active-rule.js';
import { Engine } from './engine/engine.js';
import type { Grade } from './engine/grade.js';
import { GUESSED, SURE, UNTRUE } from './engine/grade.js';
import type { Rule } from './engine/rule.js';
import { AxiomCompiler } from './owl/axiom-compiler.js';
import type { Finding } from './owl/contradictions.js';
import { findContradictions } from './owl/contradictions.js';
import { EQUALITY_RULES, SCHEMA_RULES, TRIVIAL_RULES } from './owl/fixed-rules.js';
import { Keys } from './owl/keys.js';
import type { ProofStep } from './owl/proof.js';
import { groundsOf, proofOf } from './owl/proof.js';
import { RowQueue, Tally } from './tables/columns.js';
import { TripleTable } from './tables/triple-table.js';

export interface ReasonerOptions {
  /** The most individuals that keys may make one. */
  readonly maxSameIndividuals?: number;
  /** The most triples that one rule with several premises may add. */
  readonly maxTriplesPerRule?: number;
  /** Also concludes what is true of everything, such as `x owl:sameAs x`. */
  readonly trivia?: boolean;
}

/** For a reasoner whose facts come from several parties. */
export interface SharedOptions {
  /** A rule runs on to this many conclusions, so that the caller can see whose they are. */
  readonly firstCeiling?: number;
  /** Is told after each update of the `owl:sameAs` that came or went. No fact is then copied among equals. */
  readonly onEquality?: (equality: Equality) => void;
}

export interface Equality {
  readonly one: Term;
  readonly other: Term;
  readonly holds: boolean;
  readonly isGuess: boolean;
  /** None for one that is asserted. */
  readonly rule: string | undefined;
  /** The asserted triples of its proof. */
  readonly grounds: readonly Triple[];
}

/** A finding about a limit shows this many of the facts that reached it. */
const SAMPLE_SIZE = 200;

/** About the size of a small ontology. */
const FIRST_TURNS = 256;

export class Reasoner {
  readonly table = new TripleTable();
  readonly engine: Engine;
  readonly #axioms: AxiomCompiler;
  readonly #keys: Keys;
  readonly #sameAs = this.table.terms.hold(owl('sameAs'));
  readonly #assertions = { [GUESSED]: new Tally(), [SURE]: new Tally() };
  readonly #pendingRows = new RowQueue();
  readonly #touchedEqualities = new Set<number>();
  #operatorRules: ActiveRule[] = [];
  #equality: 'unused' | 'needed' | 'in-force' = 'unused';

  constructor(private readonly options: ReasonerOptions & SharedOptions = {}) {
    const { maxSameIndividuals = Infinity, maxTriplesPerRule = Infinity, trivia } = options;
    const { firstCeiling = maxTriplesPerRule } = options;
    const observer = {
      entered: (row: number, predicate: number): void => {
        if (predicate === this.#sameAs) this.#noteEquality(row);
        this.#axioms.entered(row, predicate);
        this.#keys.entered(row, predicate);
      },
      left: (row: number, predicate: number): void => {
        if (predicate === this.#sameAs) this.#noteEquality(row);
        this.#axioms.touched(predicate);
        this.#keys.left(row, predicate);
      },
      givenGrade: (row: number): Grade => this.#givenGrade(row),
    };
    this.engine = new Engine(this.table, observer, maxTriplesPerRule, firstCeiling);
    this.#axioms = new AxiomCompiler(this.engine);
    this.#keys = new Keys(this.engine, maxSameIndividuals);
    this.#addRules('schema', SCHEMA_RULES);
    if (trivia) this.#addRules('trivial', TRIVIAL_RULES);
  }

  /** Counts one more source of a row. It takes effect at the next `update`. The first source's party pays for what follows. */
  assert(row: number, grade: typeof GUESSED | typeof SURE = SURE, party = 0): void {
    if (!this.#assertions[grade].add(row)) return;
    this.#pendingRows.push(row);
    this.engine.charge(row, party);
  }

  retract(row: number, grade: typeof GUESSED | typeof SURE = SURE): void {
    const assertions = this.#assertions[grade];
    if (assertions.has(row) && assertions.subtract(row)) this.#pendingRows.push(row);
  }

  isAsserted(row: number): boolean {
    return this.#givenGrade(row) !== UNTRUE;
  }

  /** Replaces the operator's rules. */
  setRules(rules: readonly Rule[]): void {
    this.engine.withdraw([], this.#operatorRules);
    this.#operatorRules = this.#addRules('operator', rules);
  }

  /** Lets keys make only such terms equal. */
  restrictKeysTo(mayMerge: (term: Term) => boolean): void {
    this.#keys.restrictTo(mayMerge);
  }

  /** Draws the consequences of all changes so far, and gives lists of the rows that may have changed their grade. */
  update(): Iterable<number>[] {
    const { engine } = this;
    const withdrawn: number[] = [];
    for (const row of this.#pendingRows.empty()) {
      const given = this.#givenGrade(row);
      if (engine.gradeOf(row) > given && !engine.ruleOf(row)) withdrawn.push(row);
      else if (given !== UNTRUE) engine.assert(row, given);
    }
    engine.withdraw(withdrawn);
    this.#settle();
    this.#keys.review(() => this.#settle());
    this.#reportEqualities();
    return engine.takeChangedRows();
  }

  /** Whether a row is asserted or follows. */
  holds(row: number): boolean {
    return this.engine.holds(row);
  }

  /** How some true rows follow from asserted ones. */
  prove(rows: readonly number[]): ProofStep[] {
    return proofOf(this.engine, rows);
  }

  contradictions(): Finding[] {
    return findContradictions(this.engine);
  }

  get limitCount(): number {
    return this.#keys.crowdedGroups.size + this.engine.stoppedRules.size;
  }

  /** Where a limit has kept something from being inferred. */
  limitsReached(): Finding[] {
    const { engine } = this;
    const { maxSameIndividuals, maxTriplesPerRule } = this.options;
    const crowds = Array.from(this.#keys.crowdedGroups.keys(), (group) => {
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
    } while (this.engine.work(most));
  }

  #givenGrade(row: number): Grade {
    if (this.#assertions[SURE].has(row)) return SURE;
    return this.#assertions[GUESSED].has(row) ? GUESSED : UNTRUE;
  }

  #noteEquality(row: number): void {
    if (this.options.onEquality) this.#touchedEqualities.add(row);
    else if (this.#equality === 'unused') this.#equality = 'needed';
  }

  #reportEqualities(): void {
    for (const row of this.#touchedEqualities) {
      const [one, , other] = this.table.tripleAt(row);
      const grade = this.engine.gradeOf(row);
      const holds = grade !== UNTRUE;
      const steps = holds ? this.prove([row]) : [];
      const grounds = steps.filter((step) => !step.rule).map((step) => step.triple);
      this.options.onEquality!({
        one,
        other,
        holds,
        isGuess: grade === GUESSED,
        rule: steps[0]?.rule,
        grounds,
      });
    }
    this.#touchedEqualities.clear();
  }

  #addRules(group: string, rules: readonly Rule[]): ActiveRule[] {
    return rules.flatMap((rule, place) => this.engine.addRule(rule, `${group} ${place}`) ?? []);
  }
}
