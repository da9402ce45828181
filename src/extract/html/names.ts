/**
 * The names of tags and attributes, each made once. A fresh slice of the source would be hashed again by every
 * map and object that it meets, and compared letter by letter.
 */

import { html } from 'parse5';

export interface Name {
  /** In lower case. */
  readonly text: string;
  readonly tagID: html.TAG_ID;
  readonly written: string;
}

/** A power of two, and several times the names that a site uses. Of two names with one slot, the later stays. */
const SLOTS = 2048;
const LONGEST_KEPT = 64;

const kept = Array.from({ length: SLOTS }, () => nameOf(''));

/** `hash` is any hash of the characters from `start` to `end`. */
export function nameAt(source: string, start: number, end: number, hash: number): Name {
  const slot = hash & (SLOTS - 1);
  const known = kept[slot]!;
  if (known.written.length === end - start && source.startsWith(known.written, start)) return known;
  const name = nameOf(source.slice(start, end));
  if (end - start <= LONGEST_KEPT) kept[slot] = name;
  return name;
}

function nameOf(written: string): Name {
  const text = asKey(written.replace(/[A-Z]+/g, (capitals) => capitals.toLowerCase()));
  return { text, tagID: html.getTagID(text), written: asKey(written) };
}

/** V8 holds one copy of each property key, apart from the source, and compares keys by address. */
function asKey(text: string): string {
  return Object.keys({ __proto__: null, [text]: true })[0]!;
}
