/**
 * Numbers the triples: each distinct one is a row of three term numbers in a typed array. Whatever else
 * is known of a triple (its sources, its layer, its proof) is a column beside this table.
 */

import { Dictionary } from '../../graph/dictionary.js';
import type { Iri, Resource, Triple } from '../../rdf/term.js';
import { newColumn, Tally, withRoom } from './columns.js';

/** A row's cells lie together, so that a look-up touches one cache line. */
const SUBJECT = 0;
const PREDICATE = 1;
const OBJECT = 2;
const NEXT_IN_BUCKET = 3;
const CELLS = 4;

/**
 * Mixes the predicate and one end as MurmurHash3's finaliser does, and only adds the other end. Terms are
 * numbered as they come, so `ann a Person` and `bob a Person` from one page then lie side by side in memory.
 */
export function hashOf(added: number, predicate: number, mixedIn: number): number {
  const sum = (Math.imul(predicate, 0x85ebca6b) + Math.imul(mixedIn, 0xc2b2ae35)) | 0;
  const mixed = Math.imul(sum ^ (sum >>> 15), 0x2c1b3c6d);
  return ((mixed ^ (mixed >>> 13)) + added) | 0;
}

export class TripleTable {
  readonly terms = new Dictionary();
  #cells = newColumn();
  #buckets = newColumn();
  readonly #users = new Tally();
  #end = 1;
  readonly #freeRows: number[] = [];
  #released: number[] = [];
  #lastSubject: Resource | undefined;
  #lastSubjectId = 0;

  /** Every row's number is below this. */
  get end(): number {
    return this.#end;
  }

  get size(): number {
    return this.#end - 1 - this.#freeRows.length;
  }

  subject(row: number): number {
    return this.#cells[row * CELLS + SUBJECT]!;
  }

  predicate(row: number): number {
    return this.#cells[row * CELLS + PREDICATE]!;
  }

  object(row: number): number {
    return this.#cells[row * CELLS + OBJECT]!;
  }

  tripleAt(row: number): Triple {
    return [
      this.terms.termOf(this.subject(row)) as Resource,
      this.terms.termOf(this.predicate(row)) as Iri,
      this.terms.termOf(this.object(row)),
    ];
  }

  /** 0 for an unknown triple. */
  find(subject: number, predicate: number, object: number): number {
    const cells = this.#cells;
    let row = this.#buckets[this.#bucketOf(subject, predicate, object)]!;
    while (row !== 0) {
      const at = row * CELLS;
      if (
        cells[at + SUBJECT] === subject &&
        cells[at + OBJECT] === object &&
        cells[at + PREDICATE] === predicate
      ) {
        break;
      }
      row = cells[at + NEXT_IN_BUCKET]!;
    }
    return row;
  }

  findTriple([subject, predicate, object]: Triple): number {
    return this.find(this.terms.find(subject), this.terms.find(predicate), this.terms.find(object));
  }

  intern(subject: number, predicate: number, object: number): number {
    return this.find(subject, predicate, object) || this.#add(subject, predicate, object);
  }

  /** Keeps half of the buckets free, so that the inferences to come seldom have to wait for more. */
  internTriple([subject, predicate, object]: Triple): number {
    if (this.#end * 2 > this.#buckets.length) this.#doubleBuckets();
    // Triples come sorted, and comparing two texts is quicker than looking one up.
    if (subject !== this.#lastSubject) {
      this.#lastSubject = subject;
      this.#lastSubjectId = this.terms.intern(subject);
    }
    return this.intern(this.#lastSubjectId, this.terms.intern(predicate), this.terms.intern(object));
  }

  retain(row: number): void {
    this.#users.add(row);
  }

  /** The row can still be read until the next sweep. */
  release(row: number): void {
    if (this.#users.subtract(row)) this.#released.push(row);
  }

  /** Frees the rows that nobody retains, for other triples to take their numbers. */
  sweep(): void {
    for (const row of this.#released) {
      if (!this.#users.has(row) && this.subject(row) !== 0) this.#free(row);
    }
    this.#released = [];
    this.#lastSubject = undefined;
  }

  #add(subject: number, predicate: number, object: number): number {
    if (this.#end > this.#buckets.length) this.#doubleBuckets();
    const row = this.#freeRows.pop() ?? this.#end++;
    if ((row + 1) * CELLS >= this.#cells.length) this.#cells = withRoom(this.#cells, (row + 1) * CELLS);
    this.#cells[row * CELLS + SUBJECT] = this.terms.retain(subject);
    this.#cells[row * CELLS + PREDICATE] = this.terms.retain(predicate);
    this.#cells[row * CELLS + OBJECT] = this.terms.retain(object);
    this.#link(row);
    return row;
  }

  #free(row: number): void {
    const cells = this.#cells;
    const bucket = this.#bucketOf(this.subject(row), this.predicate(row), this.object(row));
    const next = cells[row * CELLS + NEXT_IN_BUCKET]!;
    let previous = this.#buckets[bucket]!;
    if (previous === row) {
      this.#buckets[bucket] = next;
    } else {
      while (cells[previous * CELLS + NEXT_IN_BUCKET] !== row) {
        previous = cells[previous * CELLS + NEXT_IN_BUCKET]!;
      }
      cells[previous * CELLS + NEXT_IN_BUCKET] = next;
    }
    for (const cell of [SUBJECT, PREDICATE, OBJECT]) this.terms.release(cells[row * CELLS + cell]!);
    cells[row * CELLS + SUBJECT] = 0;
    this.#freeRows.push(row);
  }

  #link(row: number): void {
    const bucket = this.#bucketOf(this.subject(row), this.predicate(row), this.object(row));
    this.#cells[row * CELLS + NEXT_IN_BUCKET] = this.#buckets[bucket]!;
    this.#buckets[bucket] = row;
  }

  #doubleBuckets(): void {
    this.#buckets = newColumn(this.#buckets.length * 2);
    for (let row = 1; row < this.#end; row++) {
      if (this.subject(row) !== 0) this.#link(row);
    }
  }

  #bucketOf(subject: number, predicate: number, object: number): number {
    return hashOf(subject, predicate, object) & (this.#buckets.length - 1);
  }
}
