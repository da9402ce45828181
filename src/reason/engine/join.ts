/**
 * Matches a list of patterns against the facts by nested index look-ups, always taking next the pattern of
 * which most is known. Each constant and variable has a slot that holds a term's number, or 0 while unbound.
 */

import type { FactIndex } from '../tables/fact-index.js';
import type { TripleTable } from '../tables/triple-table.js';
import type { Binding, Operand, Pattern } from './rule.js';
import { isVariable } from './rule.js';

/** A pattern, as the places of its three slots. */
export interface Atom {
  readonly subject: number;
  readonly predicate: number;
  readonly object: number;
  /** `?x a ex:Person` knows its object, yet matches far more facts than a pattern with a bound variable. */
  readonly objectWeight: number;
}

const SUBJECT_WEIGHT = 5;
const BOUND_OBJECT_WEIGHT = 4;
const PREDICATE_WEIGHT = 2;
const CONSTANT_OBJECT_WEIGHT = 1;

/** Is told of each match, and ends the search by giving `true`. */
export type Visitor<Self> = (join: Self) => boolean;

export class Join {
  readonly atoms: readonly Atom[];
  /** The row that each atom is matched with, or 0. */
  readonly premises: number[];
  protected readonly slots: number[] = [];
  readonly #operands: Operand[] = [];
  readonly #variableSlots: number[] = [];

  readonly binding: Binding = (variable) =>
    this.table.terms.termOf(this.slots[this.#operands.indexOf(variable)]!);

  constructor(
    protected readonly table: TripleTable,
    private readonly index: FactIndex,
    body: readonly Pattern[],
  ) {
    this.atoms = Array.from(body, (pattern) => this.atomOf(pattern));
    this.premises = Array.from(body, () => 0);
  }

  /** Lets the dictionary forget the constants. */
  dispose(): void {
    this.#operands.forEach((operand, slot) => {
      if (!isVariable(operand)) this.table.terms.release(this.slots[slot]!);
    });
  }

  /** The term in a slot: between searches, a constant or 0. */
  termAt(slot: number): number {
    return this.slots[slot]!;
  }

  /** Visits every match. Tells whether the visitor ended the search. */
  search(visit: Visitor<this>): boolean {
    return this.extend(this.atoms.length, visit);
  }

  /** Visits the matches in which one atom stands for the given row. */
  searchWith(place: number, row: number, visit: Visitor<this>): boolean {
    return this.#tryRow(place, row, this.atoms.length, visit);
  }

  protected atomOf([subject, predicate, object]: Pattern): Atom {
    return {
      subject: this.slotOf(subject),
      predicate: this.slotOf(predicate),
      object: this.slotOf(object),
      objectWeight: isVariable(object) ? BOUND_OBJECT_WEIGHT : CONSTANT_OBJECT_WEIGHT,
    };
  }

  protected bind(slot: number, term: number): boolean {
    const bound = this.slots[slot];
    if (bound === 0) this.slots[slot] = term;
    return bound === 0 || bound === term;
  }

  protected unbindAll(): void {
    for (const slot of this.#variableSlots) this.slots[slot] = 0;
  }

  protected extend(unmatched: number, visit: Visitor<this>): boolean {
    if (unmatched === 0) return visit(this);
    const { slots, index } = this;
    const place = this.#nextPlace();
    const atom = this.atoms[place]!;
    const subject = slots[atom.subject]!;
    const predicate = slots[atom.predicate]!;
    const object = slots[atom.object]!;

    if (subject !== 0 && predicate !== 0 && object !== 0) {
      const row = this.table.find(subject, predicate, object);
      return index.has(row) && this.#tryRow(place, row, unmatched, visit);
    }
    if (subject === 0 && predicate === 0 && object === 0) {
      return index.allRows().some((row) => this.#tryRow(place, row, unmatched, visit));
    }
    const chains = index.chainsFor(subject, predicate, object);
    const list = index.listOf(subject, predicate, object);
    for (let row = chains.first(list); row !== 0; row = chains.next(row)) {
      if (this.#tryRow(place, row, unmatched, visit)) return true;
    }
    return false;
  }

  #tryRow(place: number, row: number, unmatched: number, visit: Visitor<this>): boolean {
    const { slots, table } = this;
    const atom = this.atoms[place]!;
    const subject = slots[atom.subject]!;
    const predicate = slots[atom.predicate]!;
    const object = slots[atom.object]!;
    this.premises[place] = row;
    const isEnded =
      this.bind(atom.subject, table.subject(row)) &&
      this.bind(atom.object, table.object(row)) &&
      this.bind(atom.predicate, table.predicate(row)) &&
      this.extend(unmatched - 1, visit);
    this.premises[place] = 0;
    slots[atom.subject] = subject;
    slots[atom.predicate] = predicate;
    slots[atom.object] = object;
    return isEnded;
  }

  #nextPlace(): number {
    const { atoms, slots } = this;
    let best = 0;
    let bestWeight = -1;
    for (let place = 0; place < atoms.length; place++) {
      if (this.premises[place] !== 0) continue;
      const atom = atoms[place]!;
      const weight =
        (slots[atom.subject] === 0 ? 0 : SUBJECT_WEIGHT) +
        (slots[atom.predicate] === 0 ? 0 : PREDICATE_WEIGHT) +
        (slots[atom.object] === 0 ? 0 : atom.objectWeight);
      if (weight <= bestWeight) continue;
      best = place;
      bestWeight = weight;
    }
    return best;
  }

  protected slotOf(operand: Operand): number {
    const known = this.#operands.indexOf(operand);
    if (known >= 0) return known;
    if (isVariable(operand)) this.#variableSlots.push(this.slots.length);
    this.slots.push(isVariable(operand) ? 0 : this.table.terms.hold(operand));
    return this.#operands.push(operand) - 1;
  }
}
