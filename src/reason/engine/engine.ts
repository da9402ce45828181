/**
 * Keeps a set of facts closed under rules that may themselves come and go. It knows nothing of OWL.
 *
 * Additions are semi-naive: a new fact waits in a queue, and on its turn is indexed and joined with the facts
 * before it, so each match is found once. Removals delete and rederive (Gupta, Mumick and Subrahmanian, 1993),
 * but along the recorded supports: only facts whose own proof is broken are taken out and tried again.
 *
 * Each fact has a grade. One that turns out firmer than it was gets the firmer support and another turn, so that
 * its consequences rise with it. One that loses its firmest ground is removed like any other, and may come back.
 */

import { FIRST_CAPACITY, RowQueue, withRoom } from '../tables/columns.js';
import { FactIndex } from '../tables/fact-index.js';
import type { TripleTable } from '../tables/triple-table.js';
import type { ActiveRule } from './active-rule.js';
import type { Grade } from './grade.js';
import { GUESSED, SURE, UNTRUE } from './grade.js';
import type { Trigger } from './rule-set.js';
import { RuleSet } from './rule-set.js';
import type { Rule } from './rule.js';
import { Supports } from './supports.js';

export interface Observer {
  /** The row has had its turn. It has another if it is asserted after a shortcut gave it, or becomes sure. */
  entered(row: number, predicate: number): void;
  left(row: number, predicate: number): void;
  /** How firmly the row is asserted. */
  givenGrade(row: number): Grade;
}

export const MAX_PARTY = 0xffff;

export class Engine {
  readonly index: FactIndex;
  readonly supports = new Supports();
  /** The rules that have been stopped at their ceiling. */
  readonly stoppedRules = new Set<ActiveRule>();
  /** The rules in force that have supported `maxConclusions` at some time. */
  readonly largeRules = new Set<ActiveRule>();
  /** By party, the derived rows that it pays for: each is charged to a party of one of its premises. */
  readonly derivedCounts = new Int32Array(MAX_PARTY + 1);
  readonly #rules: RuleSet;
  #grades = new Uint8Array(FIRST_CAPACITY);
  #parties = new Uint16Array(FIRST_CAPACITY);
  readonly #asserted = new RowQueue();
  /** These go last, so that few facts are derived twice. */
  readonly #guessed = new RowQueue();
  /** These go first, while what the engine knows of their terms is still in the processor's cache. */
  readonly #derived = new RowQueue();
  readonly #removedRows: number[] = [];
  readonly #raisedRows: number[] = [];
  readonly #onePremise = [0];

  constructor(
    readonly table: TripleTable,
    private readonly observer: Observer,
    /** For each rule that joins facts. The others cannot give more than they are given. */
    private readonly maxConclusions: number,
    private readonly firstCeiling: number,
  ) {
    this.index = new FactIndex(table);
    this.#rules = new RuleSet(table, this.index);
  }

  holds(row: number): boolean {
    return this.gradeOf(row) !== UNTRUE;
  }

  gradeOf(row: number): Grade {
    return row < this.#grades.length ? (this.#grades[row] as Grade) : UNTRUE;
  }

  /** Names who pays for what follows from an asserted row. */
  charge(row: number, party: number): void {
    if (row >= this.#grades.length) this.#grow();
    if (this.supports.ruleOf(row) === 0) this.#parties[row] = party;
  }

  /** The rule that supports a row; none for one that is asserted or not true. */
  ruleOf(row: number): Rule | undefined {
    return this.#rules.get(this.supports.ruleOf(row))?.rule;
  }

  /** The rows that may have become true or false since the last call, in several lists. None may be waiting. */
  takeChangedRows(): Iterable<number>[] {
    return [
      this.#asserted.empty(),
      this.#guessed.empty(),
      this.#derived.empty(),
      this.#removedRows.splice(0),
    ];
  }

  /** Does nothing if a rule with that key is in force. */
  addRule(rule: Rule, key: string): ActiveRule | undefined {
    const active = this.#rules.add(rule, key);
    if (!active) return undefined;
    active.ceiling = this.firstCeiling;
    active.grade = this.#weakestOf(rule.axioms ?? [], SURE);
    active.search(this.#conclude);
    return active;
  }

  /** Gives a rule another ceiling, and lets it go on if it was stopped. */
  resume(active: ActiveRule, ceiling: number): void {
    active.ceiling = ceiling;
    if (this.stoppedRules.delete(active)) active.search(this.#conclude);
  }

  /** Makes a row true without support, unless it is derived more firmly. */
  assert(row: number, grade: Grade): void {
    const held = this.gradeOf(row);
    if (held > grade) return;
    const queue = grade === SURE ? this.#asserted : this.#guessed;
    if (held < grade) this.#raise(row, grade, queue);
    else if (this.ruleOf(row)?.isShortcut) queue.push(row);
    if (held !== UNTRUE) this.#dropSupport(row);
  }

  /** Makes a row true on grounds that the caller has checked, and that no search would find again. */
  derive(row: number, active: ActiveRule, premises: readonly number[]): void {
    const held = this.gradeOf(row);
    if (held === SURE) return;
    const grade = this.#weakestOf(premises, active.grade);
    if (held >= grade) return;
    if (held !== UNTRUE) this.#dropSupport(row);
    this.#raise(row, grade, this.#derived);
    this.supports.set(row, active.id, premises);
    active.conclusionCount++;
    active.drawnCount++;
    let party = 0;
    for (let place = 0; party === 0 && place < premises.length; place++) {
      party = this.#parties[premises[place]!]!;
    }
    this.#parties[row] = party;
    this.derivedCounts[party]!++;
  }

  /** Takes out rows and rules with all that rests on them, and queues what still follows some other way. */
  withdraw(rows: readonly number[], rules: readonly ActiveRule[] = []): void {
    const doubted = [...rows];
    const takeOut = (active: ActiveRule): void => {
      for (const row of this.supports.conclusionsOf(active.id)) {
        this.#dropSupport(row);
        doubted.push(row);
      }
      this.stoppedRules.delete(active);
      this.largeRules.delete(active);
      this.#rules.remove(active);
    };
    for (const active of rules) takeOut(active);

    const removed = { [GUESSED]: [] as number[], [SURE]: [] as number[] };
    for (const row of doubted) {
      const grade = this.gradeOf(row);
      if (grade === UNTRUE) continue;
      this.#remove(row);
      removed[grade].push(row);
      for (const dependent of this.supports.dependentsOf(row)) doubted.push(dependent);
      for (const active of this.#rules.compiledFrom(row)) takeOut(active);
    }
    this.#restore(removed[SURE], SURE);
    this.#restore(removed[GUESSED], GUESSED);
    this.#restartRules();
  }

  /** Gives up to so many waiting rows their turn, and tells whether there were any. */
  work(most: number): boolean {
    const { table, index } = this;
    for (let turn = 0; turn < most; turn++) {
      if (this.#raisedRows.length > 0) this.#raiseRules();
      const row = this.#derived.shift() || this.#asserted.shift() || this.#guessed.shift();
      if (row === 0) return turn > 0;
      if (!this.holds(row)) continue;
      const predicate = table.predicate(row);
      if (!index.has(row)) index.add(row);
      this.#rules.byBody.some(predicate, table.object(row), row, this.#fire);
      this.observer.entered(row, predicate);
    }
    return true;
  }

  readonly #fire = ({ active, place }: Trigger, row: number): boolean => {
    if (active.isRewriting) {
      this.#onePremise[0] = row;
      this.derive(active.rewrite(row), active, this.#onePremise);
    } else {
      active.searchWith(place, row, this.#conclude);
    }
    return false;
  };

  /** Ends the search only if the rule must stop. */
  readonly #conclude = (active: ActiveRule): boolean => {
    if (active.conclusionCount >= this.maxConclusions && active.atoms.length > 1) {
      this.largeRules.add(active);
      if (active.conclusionCount >= active.ceiling) {
        this.stoppedRules.add(active);
        return true;
      }
    }
    if (this.#applies(active)) this.derive(active.conclusion(), active, active.premises);
    return false;
  };

  /** Looks for other grounds of removed rows, until each is as firm as it was. */
  #restore(rows: readonly number[], grade: Grade): void {
    const rederive = (active: ActiveRule, row: number): boolean =>
      active.searchFor(row, () => {
        if (this.#applies(active)) this.derive(row, active, active.premises);
        return this.gradeOf(row) >= grade;
      });
    for (const row of rows) {
      const given = this.observer.givenGrade(row);
      if (given !== UNTRUE) this.assert(row, given);
      if (this.gradeOf(row) >= grade) continue;
      this.#rules.byHead.some(this.table.predicate(row), this.table.object(row), row, rederive);
    }
  }

  /** A rule whose axioms have all become sure meets the facts again. */
  #raiseRules(): void {
    for (const row of this.#raisedRows.splice(0)) {
      for (const active of this.#rules.compiledFrom(row)) {
        if (active.grade === SURE || this.#weakestOf(active.rule.axioms!, SURE) !== SURE) continue;
        active.grade = SURE;
        active.search(this.#conclude);
      }
    }
  }

  #weakestOf(rows: readonly number[], most: Grade): Grade {
    for (let place = 0; place < rows.length; place++) {
      if (this.#grades[rows[place]!] !== SURE) return GUESSED;
    }
    return most;
  }

  #applies({ isConditional, rule, binding, premises }: ActiveRule): boolean {
    if (!isConditional) return true;
    if (rule.ignores !== undefined && this.ruleOf(premises[0]!)?.name === rule.ignores) return false;
    return rule.test === undefined || rule.test(binding);
  }

  /** A stopped rule runs again when half of its conclusions have gone, not at each removal. */
  #restartRules(): void {
    for (const active of Array.from(this.stoppedRules)) {
      if (active.conclusionCount <= this.maxConclusions / 2) this.resume(active, this.firstCeiling);
    }
  }

  #raise(row: number, grade: Grade, queue: RowQueue): void {
    if (row >= this.#grades.length) this.#grow();
    if (this.#grades[row] === UNTRUE) this.table.retain(row);
    else this.#raisedRows.push(row);
    this.#grades[row] = grade;
    queue.push(row);
  }

  #grow(): void {
    this.#grades = withRoom(this.#grades, this.table.end);
    this.#parties = withRoom(this.#parties, this.table.end);
  }

  #remove(row: number): void {
    this.#grades[row] = UNTRUE;
    this.#dropSupport(row);
    this.table.release(row);
    this.#removedRows.push(row);
    if (!this.index.has(row)) return;
    this.index.remove(row);
    this.observer.left(row, this.table.predicate(row));
  }

  #dropSupport(row: number): void {
    const active = this.#rules.get(this.supports.ruleOf(row));
    if (!active) return;
    active.conclusionCount--;
    this.derivedCounts[this.#parties[row]!]!--;
    this.supports.clear(row);
  }
}
