/** The rules in force, found by the facts that they can use, the facts they can give, and their axioms. */

import { getOrInsert } from '../../collections/get-or-insert.js';
import type { FactIndex } from '../tables/fact-index.js';
import type { TripleTable } from '../tables/triple-table.js';
import { ActiveRule } from './active-rule.js';
import { PatternIndex } from './pattern-index.js';
import type { Rule } from './rule.js';

export interface Trigger {
  readonly active: ActiveRule;
  /** Which atom of the body. */
  readonly place: number;
}

export class RuleSet {
  readonly byBody = new PatternIndex<Trigger>();
  readonly byHead = new PatternIndex<ActiveRule>();
  readonly #byId: (ActiveRule | undefined)[] = [undefined];
  readonly #freeIds: number[] = [];
  readonly #keys = new Set<string>();
  readonly #byAxiom = new Map<number, Set<ActiveRule>>();

  constructor(
    private readonly table: TripleTable,
    private readonly index: FactIndex,
  ) {}

  get(id: number): ActiveRule | undefined {
    return this.#byId[id];
  }

  compiledFrom(axiom: number): Iterable<ActiveRule> {
    return this.#byAxiom.get(axiom) ?? [];
  }

  /** Gives nothing if a rule with that key is in force. */
  add(rule: Rule, key: string): ActiveRule | undefined {
    if (this.#keys.has(key)) return undefined;
    const id = this.#freeIds.pop() ?? this.#byId.length;
    const active = new ActiveRule(this.table, this.index, rule, id, key);
    this.#keys.add(key);
    this.#byId[active.id] = active;
    active.atoms.forEach(({ predicate, object }, place) => {
      this.byBody.add(active.termAt(predicate), active.termAt(object), { active, place });
    });
    this.byHead.add(active.termAt(active.head.predicate), active.termAt(active.head.object), active);
    for (const axiom of rule.axioms ?? []) getOrInsert(this.#byAxiom, axiom, () => new Set()).add(active);
    return active;
  }

  remove(active: ActiveRule): void {
    for (const { predicate, object } of active.atoms) {
      this.byBody.remove(
        active.termAt(predicate),
        active.termAt(object),
        (trigger) => trigger.active === active,
      );
    }
    this.byHead.remove(
      active.termAt(active.head.predicate),
      active.termAt(active.head.object),
      (other) => other === active,
    );
    for (const axiom of active.rule.axioms ?? []) {
      const siblings = this.#byAxiom.get(axiom);
      siblings?.delete(active);
      if (siblings?.size === 0) this.#byAxiom.delete(axiom);
    }
    this.#keys.delete(active.key);
    this.#byId[active.id] = undefined;
    this.#freeIds.push(active.id);
    active.dispose();
  }
}
