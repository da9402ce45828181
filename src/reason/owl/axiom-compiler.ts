/** Keeps the engine's rules in step with the axioms that are true, whether asserted or inferred. */

import type { Term } from '../../rdf/term.js';
import { rdf } from '../../rdf/vocabulary.js';
import type { Engine } from '../engine/engine.js';
import { FactView } from '../engine/fact-view.js';
import type { Binding, Rule } from '../engine/rule.js';
import { isVariable } from '../engine/rule.js';
import type { AxiomForm } from './axiom-rules.js';
import { COMPOUND_FORMS, SIMPLE_FORMS } from './axiom-rules.js';

export class AxiomCompiler {
  /** By predicate, or for a property's characteristic by its class. */
  readonly #simpleForms = new Map<number, AxiomForm>();
  readonly #characteristics = new Map<number, AxiomForm>();
  readonly #compoundPredicates: Set<number>;
  readonly #type: number;
  /** OWL's terms are numbered before any data comes, so one comparison rules out most predicates. */
  readonly #lastPredicate: number;
  #newAxioms: [row: number, form: AxiomForm][] = [];
  #haveCompoundsChanged = false;

  constructor(private readonly engine: Engine) {
    const { terms } = engine.table;
    const idOf = (term: string): number => terms.hold(term as Term);
    this.#type = idOf(rdf('type'));
    for (const form of SIMPLE_FORMS) {
      const [, predicate, object] = form.patterns[0]!;
      if (isVariable(object)) this.#simpleForms.set(idOf(predicate), form);
      else this.#characteristics.set(idOf(object), form);
    }
    const predicates = COMPOUND_FORMS.flatMap((form) => form.patterns.map((pattern) => pattern[1]));
    this.#compoundPredicates = new Set([...predicates, rdf('first'), rdf('rest')].map(idOf));
    this.#lastPredicate = terms.end - 1;
  }

  entered(row: number, predicate: number): void {
    if (predicate > this.#lastPredicate) return;
    const form =
      predicate === this.#type
        ? this.#characteristics.get(this.engine.table.object(row))
        : this.#simpleForms.get(predicate);
    if (form) this.#newAxioms.push([row, form]);
    else this.touched(predicate);
  }

  /** The engine itself drops the rules of an axiom that goes. */
  touched(predicate: number): void {
    if (this.#compoundPredicates.has(predicate)) this.#haveCompoundsChanged = true;
  }

  /** Adds the rules of the axioms that have come since the last call. */
  compile(): void {
    const { engine } = this;
    for (const [row, form] of this.#newAxioms.splice(0)) {
      if (!engine.holds(row) || engine.ruleOf(row)?.isShortcut) continue;
      const triple = engine.table.tripleAt(row);
      const value: Binding = (variable) => triple[form.patterns[0]!.indexOf(variable)]!;
      this.#add(form.compile(value, []), [row]);
    }
    if (this.#haveCompoundsChanged) this.#compileCompounds();
    this.#haveCompoundsChanged = false;
  }

  /** Their parts come in any order, and they are few and seldom change, so all are looked at again. */
  #compileCompounds(): void {
    const view = new FactView(this.engine);
    for (const form of COMPOUND_FORMS) {
      const hasList = form.patterns.flat().includes('?list');
      view.match(form.patterns, (value, rows) => {
        const list = hasList ? view.listAt(value('?list')) : undefined;
        if (hasList && !list?.items.length) return;
        this.#add(form.compile(value, list?.items ?? []), [...rows, ...(list?.rows ?? [])]);
      });
    }
  }

  #add(rules: readonly Rule[], axioms: readonly number[]): void {
    const key = axioms.join();
    rules.forEach((rule, place) => this.engine.addRule({ ...rule, axioms }, `${place} ${key}`));
  }
}
