/**
 * The names of tags and attributes, each made once. A fresh slice of the source would be hashed again by every
 * map and object that it meets.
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

const kept = Array.from<Name>({ length: SLOTS }).fill(nameOf(''));

/** `hash` is any hash of the characters from `start` to `end`. */
export function nameAt(source: string, start: number, end: number, hash: number): Name {
  const slot = hash & (SLOTS - 1);
  const known = kept[slot]!;
  if (known.written.length === end - start && source.startsWith(known.written, start)) return known;
  const name = nameOf(source.slice(start, end));
  if (end - start <= LONGEST_KEPT) kept[slot] = name;
  return name;
}

function nameOf(slice: string): Name {
  // A kept slice would keep the page's whole source alive.
  const written = structuredClone(slice);
  const text = written.replace(/[A-Z]+/g, (capitals) => capitals.toLowerCase());
  return { text, tagID: html.getTagID(text), written };
}
