/**
 * Numbers the terms, and forgets a term when its last user releases it.
 *
 * Other threads read the same buffers, so forgetting takes two steps. An unused term stays findable until
 * no snapshot that had it is pinned. Its id then stays unused until no reader that may have found it is left.
 */

import { randomInt } from 'node:crypto';
import { Problem } from '../problems/problem.js';
import type { Term } from '../rdf/term.js';
import { hashOfBytes } from '../text/hashing.js';
import { sharedBytes, sharedCopy, sharedIntegers } from './shared-arrays.js';
import { Kind, termValueOf } from './term-value.js';
import type { TermsData } from './terms.js';
import { EMPTY_SLOT, HAS_ESCAPES, IS_NOT_ASCII, Terms, VACATED_SLOT } from './terms.js';

const FIRST_CAPACITY = 1024;
/** Linear probing slows down sharply in a table that is fuller than this. */
const MAX_LOAD = 0.6;
/** The share of the text that forgotten terms may take before the rest is moved together. */
const MAX_GARBAGE = 0.2;
/** The longest array that Node 20 makes. */
export const MAX_TEXT_BYTES = 2 ** 32 - 1;
/** Trying this many endings for a text still takes well under a millisecond. */
const MAX_ENDINGS = 500;
/** If the live terms alone take this share of the allowed load, dropping the dead ones would not last long. */
const CROWDED = 0.75;

/** Ids that wait for the snapshots up to a version to go out of use. */
interface Waiting {
  readonly version: number;
  readonly ids: number[];
}

export class Dictionary extends Terms {
  /** The bytes of the buffers that it has outgrown. */
  discardedBytes = 0;
  #end = 1;
  #textEnd = 0;
  #garbageBytes = 0;
  #takenSlots = 0;
  /** For a term that has lost its last user, the complement (`~`) of the version at that time. */
  #users = new Int32Array(FIRST_CAPACITY);
  #version = 0;
  readonly #unused: Waiting[] = [];
  readonly #hidden: Waiting[] = [];
  readonly #freeIds: number[] = [];
  readonly #endings = new Set<string>();

  constructor() {
    super({
      text: sharedBytes(FIRST_CAPACITY),
      starts: sharedCopy(new Uint32Array(FIRST_CAPACITY)),
      lengths: sharedIntegers(FIRST_CAPACITY),
      kinds: sharedBytes(FIRST_CAPACITY),
      values: sharedCopy(new Float64Array(FIRST_CAPACITY)),
      slots: sharedIntegers(FIRST_CAPACITY),
      seed: randomInt(2 ** 31),
      endings: undefined,
    });
  }

  override get end(): number {
    return this.#end;
  }

  /** The terms so far, without the room for more. */
  override get data(): TermsData {
    const { text, starts, lengths, kinds, values } = this.current;
    return {
      ...this.current,
      text: text.subarray(0, this.#textEnd),
      starts: starts.subarray(0, this.#end),
      lengths: lengths.subarray(0, this.#end),
      kinds: kinds.subarray(0, this.#end),
      values: values.subarray(0, this.#end),
      endings: this.#endings.size > MAX_ENDINGS ? undefined : [...this.#endings],
    };
  }

  /** The memory in use. */
  get bytes(): number {
    const { starts, lengths, kinds, values, slots } = this.current;
    const columns = [starts, lengths, kinds, values, this.#users];
    const bytesPerTerm = columns.reduce((sum, column) => sum + column.BYTES_PER_ELEMENT, 0);
    return this.#textEnd + this.#end * bytesPerTerm + slots.byteLength;
  }

  intern(term: Term): number {
    return this.find(term) || this.#add(term);
  }

  /** Interns a term for a user that is no row, such as a rule. */
  hold(term: Term): number {
    return this.retain(this.intern(term));
  }

  retain(id: number): number {
    this.#users[id] = Math.max(this.#users[id]!, 0) + 1;
    return id;
  }

  /** Once snapshots are published, the term lasts for as long as they need it. Until then it goes at once. */
  release(id: number): void {
    if (--this.#users[id]! > 0) return;
    if (this.#version === 0) {
      this.#hide(id);
      this.#free(id);
      return;
    }
    this.#users[id] = ~this.#version;
    this.#enqueue(this.#unused, id);
  }

  /** Tells it that a snapshot is about to be published, and which is the oldest that can still be read. */
  advance(version: number, oldestInUse: number): void {
    while (this.#hidden[0] && this.#hidden[0].version < oldestInUse) {
      for (const id of this.#hidden.shift()!.ids) this.#free(id);
    }
    while (this.#unused[0] && this.#unused[0].version < oldestInUse) {
      const unused = this.#unused.shift()!;
      for (const id of unused.ids) {
        if (this.#users[id] !== ~unused.version) continue;
        this.#hide(id);
        this.#enqueue(this.#hidden, id);
      }
    }
    this.#version = version;
  }

  #enqueue(queue: Waiting[], id: number): void {
    if (queue.at(-1)?.version !== this.#version) queue.push({ version: this.#version, ids: [] });
    queue.at(-1)!.ids.push(id);
  }

  /** Adds what `find` has just missed. */
  #add(term: Term): number {
    const length = this.soughtLength;
    this.#makeRoom(length);
    const id = this.#freeIds.pop() ?? this.#end++;
    const { kind, value } = termValueOf(term);
    const { starts, lengths, kinds, values, slots } = this.current;
    this.sought.copy(this.buffer, this.#textEnd, 0, length);
    starts[id] = this.#textEnd;
    lengths[id] = length;
    kinds[id] = kind | (term.includes('\\') ? HAS_ESCAPES : 0) | (length > term.length ? IS_NOT_ASCII : 0);
    values[id] = value;
    this.#textEnd += length;
    if (kind > Kind.string) this.#noteEnding(id, term);

    const slot = this.#slotWith(EMPTY_SLOT, id, slots);
    Atomics.store(slots, slot, id);
    this.#takenSlots++;
    return id;
  }

  #noteEnding(id: number, term: Term): void {
    const ending = term.slice(term.lastIndexOf('"') + 1);
    if (this.#endings.size > MAX_ENDINGS || this.#endings.has(ending)) return;
    // Cut from a copy: a term that was cut from a page's text would keep all of that text alive.
    this.#endings.add(this.termOf(id).slice(-ending.length));
  }

  #hide(id: number): void {
    const { slots } = this.current;
    slots[this.#slotWith(id, id, slots)] = VACATED_SLOT;
    this.#users[id] = 0;
  }

  #free(id: number): void {
    this.#garbageBytes += this.current.lengths[id]!;
    this.current.lengths[id] = 0;
    this.#freeIds.push(id);
  }

  /** The first slot with that content on the way that a search for the term takes. */
  #slotWith(content: number, id: number, slots: Int32Array): number {
    const { text, starts, lengths, seed } = this.current;
    const mask = slots.length - 1;
    let slot = hashOfBytes(text, starts[id]!, starts[id]! + lengths[id]!, seed) & mask;
    while (slots[slot] !== content) slot = (slot + 1) & mask;
    return slot;
  }

  #makeRoom(length: number): void {
    const before = this.current;
    const isWasteful = this.#garbageBytes > FIRST_CAPACITY + this.#textEnd * MAX_GARBAGE;
    if (isWasteful || this.#textEnd + length > before.text.length) this.#moveText(length);
    if (this.#end === before.kinds.length) this.#growColumns();
    if (this.#takenSlots > before.slots.length * MAX_LOAD) this.#rehash();
    // Readers of the old buffers must not find terms that only the new ones hold.
    else if (this.current !== before) this.#replace({ slots: sharedCopy(before.slots) });
  }

  #moveText(extraBytes: number): void {
    const needed = this.#textEnd - this.#garbageBytes + extraBytes;
    if (needed > MAX_TEXT_BYTES) {
      throw new Problem('over-limit', 'The terms take over 4 GB. Split the knowledge base in two.');
    }
    const { text: old, lengths } = this.current;
    const text = sharedBytes(Math.min(needed * 2, MAX_TEXT_BYTES));
    const starts = sharedCopy(this.current.starts.subarray(0, this.#end), lengths.length);
    if (this.#garbageBytes === 0) {
      text.set(old.subarray(0, this.#textEnd));
    } else {
      let to = 0;
      for (let id = 1; id < this.#end; id++) {
        const from = starts[id]!;
        starts[id] = to;
        for (let at = 0; at < lengths[id]!; at++) text[to++] = old[from + at]!;
      }
      this.#textEnd = to;
      this.#garbageBytes = 0;
    }
    this.#replace({ text, starts });
    this.buffer = Buffer.from(text.buffer);
  }

  #growColumns(): void {
    const { starts, lengths, kinds, values } = this.current;
    const capacity = this.#end * 2;
    this.#replace({
      starts: sharedCopy(starts, capacity),
      lengths: sharedCopy(lengths, capacity),
      kinds: sharedCopy(kinds, capacity),
      values: sharedCopy(values, capacity),
    });
    const users = new Int32Array(capacity);
    users.set(this.#users);
    this.#users = users;
  }

  #rehash(): void {
    const old = this.current.slots;
    const ids = old.filter((id) => id > 0).sort();
    const slots = sharedIntegers(ids.length > old.length * MAX_LOAD * CROWDED ? old.length * 2 : old.length);
    for (const id of ids) slots[this.#slotWith(EMPTY_SLOT, id, slots)] = id;
    this.#takenSlots = ids.length;
    this.#replace({ slots });
  }

  #replace(parts: Partial<Omit<TermsData, 'seed' | 'endings'>>): void {
    for (const name of Object.keys(parts) as (keyof typeof parts)[]) {
      this.discardedBytes += this.current[name].byteLength;
    }
    this.current = { ...this.current, ...parts };
  }
}
