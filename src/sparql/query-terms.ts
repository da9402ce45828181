/** The terms of one query: the snapshot's, and after their ids those that only the query has. Equal terms have one id. */

import { getOrInsert } from '../collections/get-or-insert.js';
import type { TermValue } from '../graph/term-value.js';
import { Kind, termValueOf } from '../graph/term-value.js';
import type { Terms, TermsData } from '../graph/terms.js';
import { HAS_ESCAPES, KIND_BITS } from '../graph/terms.js';
import type { Literal, Term } from '../rdf/term.js';
import { blankNode, iri, languageOf, literal, valueOf } from '../rdf/term.js';
import { xsd } from '../rdf/vocabulary.js';
import type { Budget } from './budget.js';
import { numberText } from './expressions/decimals.js';
import { OwnTerms } from './own-terms.js';

/** What a string, its slot and its value take besides its characters. */
const BYTES_PER_OWN_TERM = 150;
const BYTES_PER_MAP_ENTRY = 40;
// oxlint-disable-next-line no-control-regex -- What a literal escapes or may have to mend.
const NEEDS_CARE = /["\\\0-\x1f\ud800-\udfff]/;
/** Stands for a string whose text is all that is between its quotes. */
const UNESCAPED_STRING: TermValue = { kind: Kind.string, value: 0 };
const QUOTE = 0x22;
const NUMBER_TYPES = ['integer', 'decimal', 'float', 'double'].map(xsd);

export class QueryTerms {
  readonly stored: Terms;
  readonly data: TermsData;
  /** The first id that is the query's own. */
  readonly storedEnd: number;
  readonly #budget: Budget;
  readonly #own = new OwnTerms();
  readonly #numberIds: Map<number, number>[] = [];
  readonly #stringIds = new Map<number, number>();
  #blankNodeCount = 0;

  constructor(stored: Terms, budget: Budget) {
    this.stored = stored;
    this.data = stored.data;
    this.storedEnd = stored.end;
    this.#budget = budget;
  }

  /** Every id so far is below this. */
  get end(): number {
    return this.storedEnd + this.#own.terms.length;
  }

  /** The query's own come first, since the dictionary may get the same term while the query runs. */
  intern(term: Term, value?: TermValue): number {
    const storedId = this.stored.find(term);
    const hash = this.stored.soughtHash;
    const number = this.#own.find(term, hash);
    if (number >= 0) return this.storedEnd + number;
    if (storedId !== 0) return storedId;
    this.#budget.spend(BYTES_PER_OWN_TERM + 2 * term.length);
    return this.storedEnd + this.#own.add(term, hash, value ?? termValueOf(term));
  }

  internString(text: string): number {
    return NEEDS_CARE.test(text) ? this.intern(literal(text)) : this.intern(`"${text}"`, UNESCAPED_STRING);
  }

  /** The plain string that has a term's text. */
  stringOf(id: number): number {
    if (this.kindOf(id) === Kind.string) return id;
    return getOrInsert(this.#stringIds, id, () => {
      this.#budget.spend(BYTES_PER_MAP_ENTRY);
      return this.internString(this.textOf(id));
    });
  }

  /** An integer or a decimal must be exactly what its double prints as. */
  internNumber(kind: number, value: number): number {
    const ids = (this.#numberIds[kind - Kind.integer] ??= new Map<number, number>());
    const known = ids.get(value);
    if (known !== undefined) return known;
    const term: Term = `"${numberText(kind, value)}"^^${NUMBER_TYPES[kind - Kind.integer]}`;
    const id = this.intern(term, { kind: kind as Kind, value });
    ids.set(value, id);
    return id;
  }

  newBlankNode(): number {
    for (;;) {
      const node = blankNode(`q${this.#blankNodeCount++}`);
      if (this.stored.find(node) === 0) return this.intern(node);
    }
  }

  termOf(id: number): Term {
    return id < this.storedEnd ? this.stored.termOf(id) : this.#own.terms[id - this.storedEnd]!;
  }

  kindOf(id: number): number {
    return id < this.storedEnd
      ? this.data.kinds[id]! & KIND_BITS
      : this.#own.values[id - this.storedEnd]!.kind;
  }

  numberOf(id: number): number {
    return id < this.storedEnd ? this.data.values[id]! : this.#own.values[id - this.storedEnd]!.value;
  }

  /** An IRI's address, a blank node's label or a literal's text. */
  textOf(id: number): string {
    const isUnescaped = id >= this.storedEnd && this.#own.values[id - this.storedEnd] === UNESCAPED_STRING;
    if (isUnescaped) return this.termOf(id).slice(1, -1);
    if (!this.hasPlainBytes(id)) return valueOf(this.termOf(id));
    return this.stored.slice(id, this.textStart(id), this.textEnd(id));
  }

  /** The snapshot's IRIs and literals that have the same text. `data.endings` must be known. */
  storedWithTextOf(id: number): number[] {
    const text = this.textOf(id);
    const quoted = literal(text);
    const spellings = [iri(text), quoted, ...this.data.endings!.map((ending): Term => `${quoted}${ending}`)];
    return spellings.map((term) => this.stored.find(term)).filter((found) => found !== 0);
  }

  /** Of a literal that has one. */
  languageOf(id: number): string {
    if (id >= this.storedEnd) return languageOf(this.termOf(id) as Literal)!;
    const { text, starts, lengths } = this.data;
    let language = '';
    const end = starts[id]! + lengths[id]!;
    for (let at = this.textEnd(id) + 2; at < end; at++) language += String.fromCharCode(text[at]!);
    return language;
  }

  /** Whether both are stored literals with the same language or datatype. */
  endAlike(one: number, other: number): boolean {
    if (one === 0 || other === 0 || one >= this.storedEnd || other >= this.storedEnd) return false;
    const { text, starts, lengths } = this.data;
    let at = starts[one]! + lengths[one]! - 1;
    let otherAt = starts[other]! + lengths[other]! - 1;
    for (; text[at] === text[otherAt]; at--, otherAt--) if (text[at] === QUOTE) return true;
    return false;
  }

  /** Whether the bytes of `data.text` from `textStart` to `textEnd` are the term's text as it is. */
  hasPlainBytes(id: number): boolean {
    return id !== 0 && id < this.storedEnd && (this.data.kinds[id]! & HAS_ESCAPES) === 0;
  }

  textStart(id: number): number {
    return this.data.starts[id]! + ((this.data.kinds[id]! & KIND_BITS) === Kind.blankNode ? 2 : 1);
  }

  textEnd(id: number): number {
    const { text, starts, lengths, kinds } = this.data;
    const kind = kinds[id]! & KIND_BITS;
    let end = starts[id]! + lengths[id]! - 1;
    if (kind <= Kind.string) return kind === Kind.blankNode ? end + 1 : end;
    if (kind > Kind.languageString && kind < Kind.other) {
      // A value's text is shorter than its datatype, and has no quote in it.
      for (end = starts[id]! + 1; text[end] !== QUOTE;) end++;
      return end;
    }
    while (text[end] !== QUOTE) end--;
    return end;
  }
}
