/**
 * Keeps a set of facts closed under rules that may themselves come and go. It knows nothing of OWL.
 *
 * Additions are semi-naive: a new fact waits in a queue, and on its turn is indexed and joined with the facts
 * before it, so each match is found once. Removals delete and rederive (Gupta, Mumick and Subrahmanian, 1993),
 * but along the recorded supports: only facts whose own proof is broken are taken out and tried again.
 */

import { FIRST_CAPACITY, withRoom } from '../tables/columns.js';
import { FactIndex } from '../tables/fact-index.js';
import { RowQueue } from '../tables/row-queue.js';
import type { TripleTable } from '../tables/triple-table.js';
import type { ActiveRule } from './active-rule.js';
import type { Trigger } from './rule-set.js';
import { RuleSet } from './rule-set.js';
import type { Rule } from './rule.js';
import { Supports } from './supports.js';

export interface Observer {
  /** The row has had its turn. It has another if it is asserted after a shortcut gave it. */
  entered(row: number, predicate: number): void;
  left(row: number, predicate: number): void;
}

export class Engine {
  readonly index: FactIndex;
  readonly supports = new Supports();
  /** The rules that have been stopped at `maxConclusions`. */
  readonly stoppedRules = new Set<ActiveRule>();
  readonly #rules: RuleSet;
  #isTrue = new Uint8Array(FIRST_CAPACITY);
  readonly #asserted = new RowQueue();
  /** These go first, while what the engine knows of their terms is still in the processor's cache. */
  readonly #derived = new RowQueue();
  readonly #removedRows: number[] = [];
  readonly #onePremise = [0];

  constructor(
    readonly table: TripleTable,
    private readonly observer: Observer,
    /** For each rule that joins facts. The others cannot give more than they are given. */
    private readonly maxConclusions: number,
  ) {
    this.index = new FactIndex(table);
    this.#rules = new RuleSet(table, this.index);
  }

  holds(row: number): boolean {
    return row < this.#isTrue.length && this.#isTrue[row] === 1;
  }

  /** The rule that supports a row; none for one that is asserted or not true. */
  ruleOf(row: number): Rule | undefined {
    return this.#rules.get(this.supports.ruleOf(row))?.rule;
  }

  /** The rows that may have become true or false since the last call, in several lists. None may be waiting. */
  takeChangedRows(): Iterable<number>[] {
    return [this.#asserted.empty(), this.#derived.empty(), this.#removedRows.splice(0)];
  }

  /** Does nothing if a rule with that key is in force. */
  addRule(rule: Rule, key: string): ActiveRule | undefined {
    const active = this.#rules.add(rule, key);
    active?.search(this.#conclude);
    return active;
  }

  /** Makes a row true without support. */
  assert(row: number): void {
    if (!this.holds(row)) return this.#enqueue(row, this.#asserted);
    if (this.ruleOf(row)?.isShortcut) this.#asserted.push(row);
    this.#dropSupport(row);
  }

  /** Makes a row true on grounds that the caller has checked, and that no search would find again. */
  derive(row: number, active: ActiveRule, premises: readonly number[]): void {
    if (this.holds(row)) return;
    this.supports.set(row, active.id, premises);
    active.conclusionCount++;
    this.#enqueue(row, this.#derived);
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
      this.#rules.remove(active);
    };
    for (const active of rules) takeOut(active);

    const removed: number[] = [];
    for (const row of doubted) {
      if (!this.holds(row)) continue;
      this.#remove(row);
      removed.push(row);
      for (const dependent of this.supports.dependentsOf(row)) doubted.push(dependent);
      for (const active of this.#rules.compiledFrom(row)) takeOut(active);
    }
    for (const row of removed) {
      if (!this.holds(row)) {
        this.#rules.byHead.some(this.table.predicate(row), this.table.object(row), row, this.#rederive);
      }
    }
    this.#restartRules();
  }

  /** Gives up to so many waiting rows their turn, and tells whether there were any. */
  work(most: number): boolean {
    const { table, index } = this;
    for (let turn = 0; turn < most; turn++) {
      const row = this.#derived.shift() || this.#asserted.shift();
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
      this.stoppedRules.add(active);
      return true;
    }
    if (this.#applies(active)) this.derive(active.conclusion(), active, active.premises);
    return false;
  };

  readonly #rederive = (active: ActiveRule, row: number): boolean =>
    active.searchFor(row, () => {
      if (!this.#applies(active)) return false;
      this.derive(row, active, active.premises);
      return true;
    });

  #applies({ isConditional, rule, binding, premises }: ActiveRule): boolean {
    if (!isConditional) return true;
    if (rule.ignores !== undefined && this.ruleOf(premises[0]!)?.name === rule.ignores) return false;
    return rule.test === undefined || rule.test(binding);
  }

  /** A stopped rule runs again when half of its conclusions have gone, not at each removal. */
  #restartRules(): void {
    for (const active of Array.from(this.stoppedRules)) {
      if (active.conclusionCount > this.maxConclusions / 2) continue;
      this.stoppedRules.delete(active);
      active.search(this.#conclude);
    }
  }

  #enqueue(row: number, queue: RowQueue): void {
    if (row >= this.#isTrue.length) this.#isTrue = withRoom(this.#isTrue, this.table.end);
    this.#isTrue[row] = 1;
    this.table.retain(row);
    queue.push(row);
  }

  #remove(row: number): void {
    this.#isTrue[row] = 0;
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
    this.supports.clear(row);
  }
}
