import type { Term } from '../../rdf/term.js';
import { newColumn, withRoom } from './columns.js';

/** Numbers the terms, and forgets a term when its last user releases it. */
export class Dictionary {
  readonly #ids = new Map<Term, number>();
  readonly #terms: (Term | undefined)[] = [undefined];
  readonly #freeIds: number[] = [];
  #users = newColumn();

  /** Every term's number is below this. */
  get end(): number {
    return this.#terms.length;
  }

  /** 0 for an unknown term. */
  find(term: Term): number {
    return this.#ids.get(term) ?? 0;
  }

  intern(term: Term): number {
    const known = this.#ids.get(term);
    if (known !== undefined) return known;
    // A term that was cut from a page's text would keep all of that text alive.
    const copy = ` ${term}`.slice(1) as Term;
    const id = this.#freeIds.pop() ?? this.#terms.length;
    this.#ids.set(copy, id);
    this.#terms[id] = copy;
    this.#users = withRoom(this.#users, id);
    return id;
  }

  /** Interns a term for a user that is no row, such as a rule. */
  hold(term: Term): number {
    return this.retain(this.intern(term));
  }

  termOf(id: number): Term {
    return this.#terms[id]!;
  }

  retain(id: number): number {
    this.#users[id]!++;
    return id;
  }

  release(id: number): void {
    if (--this.#users[id]! > 0) return;
    this.#ids.delete(this.termOf(id));
    this.#terms[id] = undefined;
    this.#freeIds.push(id);
  }
}
