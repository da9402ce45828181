/**
 * Log-linear models with hashed features (Weinberger and others, 2009). A feature is a number, and its
 * weights for all classes lie side by side at that place in one array. So there is no table of feature
 * names to load, and scoring a feature touches one cache line.
 */

import { lazily, readModelBytes } from './model-files.js';

/** Bytes when shipped, floats in training. The length is a power of two plus `MOST_CLASSES`. */
export type Weights = Int8Array | Float32Array;

export const MOST_CLASSES = 64;
/** A stored weight of this size adds 1 to a class's log-odds. Coarse steps compress well. */
export const WEIGHT_UNIT = 20;

/** One chance in 3,000: not worth an exponential. */
const NEGLIGIBLE_LOG_ODDS = -8;

export function shippedWeights(name: string): () => Weights {
  return lazily(() => new Int8Array(readModelBytes(name)));
}

/** The features of one decision. A list is used again and again, so that deciding allocates nothing. */
export class Features {
  readonly ids = new Int32Array(256);
  length = 0;
  #template = 0;

  clear(): void {
    this.length = 0;
    this.#template = 0;
  }

  /**
   * Adds a conjunction of values. Its meaning comes from its place in the order of calls. The hash is two
   * rounds of `combine`, written out: this is the hottest code, and the workers' compiler does not inline.
   */
  add(first: number, second = 0, third = 0, fourth = 0): void {
    const rest = Math.imul(second, 0x27d4eb2f) + Math.imul(third, 0x165667b1) + Math.imul(fourth, 0x9e3779b1);
    let hash = Math.imul(Math.imul(++this.#template, 0x2c1b3c6d) ^ first, 0x85ebca6b);
    hash = (hash ^ (hash >>> 15)) & 0x3fffffff;
    hash = Math.imul(Math.imul(hash, 0x2c1b3c6d) ^ rest, 0x85ebca6b);
    this.ids[this.length++] = (hash ^ (hash >>> 15)) & 0x3fffffff;
  }

  /** Adds one more value of the feature that was added last, as for a bag of words. */
  addAnother(first: number, second = 0, third = 0): void {
    this.#template--;
    this.add(first, second, third);
  }
}

export function placeMask(weights: Weights): number {
  return weights.length - MOST_CLASSES - 1;
}

/** Writes the log-odds of each listed class to `scores`, in the order of the list. `scores` has room for `MOST_CLASSES`. */
export function score(
  weights: Weights,
  features: Features,
  classes: readonly number[],
  scores: Float64Array,
): void {
  const mask = placeMask(weights);
  const { ids, length } = features;
  // Three classes at a time share the work of finding a feature's place.
  for (let position = 0; position < classes.length; position += 3) {
    const first = classes[position]!;
    const second = position + 1 < classes.length ? classes[position + 1]! : first;
    const third = position + 2 < classes.length ? classes[position + 2]! : first;
    let firstSum = 0;
    let secondSum = 0;
    let thirdSum = 0;
    for (let index = 0; index < length; index++) {
      const place = ids[index]! & mask;
      firstSum += weights[place + first]!;
      secondSum += weights[place + second]!;
      thirdSum += weights[place + third]!;
    }
    scores[position] = firstSum / WEIGHT_UNIT;
    scores[position + 1] = secondSum / WEIGHT_UNIT;
    scores[position + 2] = thirdSum / WEIGHT_UNIT;
  }
}

/** The position of the highest of the first `count` scores. */
export function highest(scores: Float64Array, count: number): number {
  let best = 0;
  for (let position = 1; position < count; position++) {
    if (scores[position]! > scores[best]!) best = position;
  }
  return best;
}

/** Turns the first `count` scores into probabilities, and gives the position of the highest. */
export function normalize(scores: Float64Array, count: number): number {
  const best = highest(scores, count);
  const top = scores[best]!;
  let total = 0;
  for (let position = 0; position < count; position++) {
    const gap = scores[position]! - top;
    scores[position] = gap < NEGLIGIBLE_LOG_ODDS ? 0 : Math.exp(gap);
    total += scores[position]!;
  }
  for (let position = 0; position < count; position++) scores[position]! /= total;
  return best;
}
