/**
 * Quick hashes of text, all from FNV-1a (Fowler, Noll and Vo). The shipped models and stored site templates are
 * keyed on them, so a change here means training and extracting again. Digests come from `node:crypto`.
 */

const FNV_START = 0x811c9dc5 | 0;
const FNV_PRIME = 0x01000193;
/** Integers of 30 bits are never boxed, so they make quick keys. */
const SMALL = 0x3fffffff;

/** Where a run of `mix` starts. */
export const EMPTY_HASH = FNV_START & SMALL;

/** Takes one more character or number into a hash of 32 bits. */
export function fnvStep(hash: number, code: number): number {
  return Math.imul(hash ^ code, FNV_PRIME);
}

/** The same step, for a hash of 30 bits. */
export function mix(hash: number, code: number): number {
  return fnvStep(hash, code) & SMALL;
}

/** What `mix` gives for the text's UTF-16 code units. */
export function plainHash(text: string): number {
  return fnvOf(text) & SMALL;
}

/** With a last scramble, so that its low bits can choose a slot in a model's table. */
export function hashText(text: string): number {
  return combine(fnvOf(text), text.length);
}

/** One hash from two, where order matters. */
export function combine(first: number, second: number): number {
  const mixed = Math.imul(Math.imul(first, 0x2c1b3c6d) ^ second, 0x85ebca6b);
  return (mixed ^ (mixed >>> 15)) & SMALL;
}

/** With a random `seed`, no page can be written to collide. It too ends with a scramble for the low bits. */
export function hashOfBytes(bytes: Uint8Array, start: number, end: number, seed: number): number {
  let hash = seed;
  for (let at = start; at < end; at++) hash = fnvStep(hash, bytes[at]!);
  hash = Math.imul(hash ^ (hash >>> 16), 0x85ebca6b);
  return hash ^ (hash >>> 13);
}

function fnvOf(text: string): number {
  let hash = FNV_START;
  for (let index = 0; index < text.length; index++) hash = fnvStep(hash, text.charCodeAt(index));
  return hash;
}
