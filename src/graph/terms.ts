/**
 * The terms as any thread reads them: N-Triples text in UTF-8, and a hash table with linear probing that finds
 * a text's id. A `Dictionary` may be adding to the same buffers, but changes nothing that a pinned snapshot uses.
 */

import type { Term } from '../rdf/term.js';
import { hashOfBytes } from '../text/hashing.js';

/** Plain data, which crosses threads without a copy. The columns are indexed by id, and no term has id 0. */
export interface TermsData {
  readonly text: Uint8Array;
  readonly starts: Uint32Array;
  readonly lengths: Int32Array;
  /** A `Kind`, with the flags below. */
  readonly kinds: Uint8Array;
  readonly values: Float64Array;
  /** Ids by hash. Its length is a power of two. */
  readonly slots: Int32Array;
  readonly seed: number;
  /** What follows the closing quote in the literals, such as `@en`. Unknown if there are very many. */
  readonly endings: readonly string[] | undefined;
}

export const KIND_BITS = 0x0f;
export const HAS_ESCAPES = 0x10;
export const IS_NOT_ASCII = 0x20;

export const EMPTY_SLOT = 0;
export const VACATED_SLOT = -1;

const MAX_BYTES_PER_CHARACTER = 3;
/** Copying this many takes as long as a call of Node's encoder. */
const MAX_COPIED_CHARACTERS = 32;
const MAX_ASCII = 0x7f;
const USUAL_SCRATCH = Buffer.allocUnsafeSlow(64 * 1024);

/** Writes UTF-8, and gives its length. */
function encode(text: string, to: Buffer): number {
  if (text.length > MAX_COPIED_CHARACTERS) return to.write(text);
  for (let at = 0; at < text.length; at++) {
    const code = text.charCodeAt(at);
    if (code > MAX_ASCII) return to.write(text);
    to[at] = code;
  }
  return text.length;
}

export class Terms {
  protected current: TermsData;
  /** The same memory as the data's `text`. */
  protected buffer: Buffer;
  /** What `find` last looked for. */
  soughtHash = 0;
  protected sought: Buffer = USUAL_SCRATCH;
  protected soughtLength = 0;

  constructor(data: TermsData) {
    this.current = data;
    this.buffer = Buffer.from(data.text.buffer, data.text.byteOffset, data.text.length);
  }

  get data(): TermsData {
    return this.current;
  }

  /** Every id is below this. */
  get end(): number {
    return this.current.kinds.length;
  }

  /** 0 for an unknown term. */
  find(term: Term): number {
    const fits = term.length * MAX_BYTES_PER_CHARACTER <= USUAL_SCRATCH.length;
    const sought = fits ? USUAL_SCRATCH : Buffer.from(term);
    const length = fits ? encode(term, sought) : sought.length;
    this.sought = sought;
    this.soughtLength = length;

    const { slots, seed, lengths, starts, text } = this.current;
    const mask = slots.length - 1;
    this.soughtHash = hashOfBytes(sought, 0, length, seed);
    for (let slot = this.soughtHash & mask; ; slot = (slot + 1) & mask) {
      const id = slots[slot]!;
      if (id === EMPTY_SLOT) return 0;
      if (id === VACATED_SLOT || id >= lengths.length || lengths[id] !== length) continue;
      const start = starts[id]!;
      let at = length - 1;
      while (at >= 0 && text[start + at] === sought[at]) at--;
      if (at < 0) return id;
    }
  }

  termOf(id: number): Term {
    const start = this.current.starts[id]!;
    return this.slice(id, start, start + this.current.lengths[id]!) as Term;
  }

  /** Part of a term's text, between two positions in the buffer. */
  slice(id: number, start: number, end: number): string {
    return this.buffer.toString(this.current.kinds[id]! & IS_NOT_ASCII ? 'utf8' : 'latin1', start, end);
  }

  kindOf(id: number): number {
    return this.current.kinds[id]! & KIND_BITS;
  }
}
