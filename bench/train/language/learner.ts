/**
 * Fits hashed log-linear weights by AdaGrad (Duchi, Hazan and Singer, 2011), and averages the later passes.
 */

import type { Features } from '../../../dist/language/models/linear-model.js';
import { MOST_CLASSES, placeMask, WEIGHT_UNIT } from '../../../dist/language/models/linear-model.js';

/** Smaller errors are ignored, which saves most updates and leaves most weights at zero. */
const LEAST_ERROR = 0.01;

export interface LearnerOptions {
  readonly hashBits: number;
  readonly rate: number;
  /** Damps a feature's first steps, so that rare features stay small. */
  readonly damping: number;
}

export class Learner {
  readonly weights: Float32Array;
  readonly #squares: Float32Array;
  readonly #sums: Float32Array;
  readonly #rate: number;
  #snapshots = 0;

  constructor({ hashBits, rate, damping }: LearnerOptions) {
    this.weights = new Float32Array(2 ** hashBits + MOST_CLASSES);
    this.#squares = new Float32Array(this.weights.length).fill(damping);
    this.#sums = new Float32Array(this.weights.length);
    this.#rate = rate * WEIGHT_UNIT;
  }

  /** `error` is the probability that the class should have had, less the one that it had. */
  update(features: Pick<Features, 'ids' | 'length'>, offset: number, error: number): void {
    if (Math.abs(error) < LEAST_ERROR) return;
    const mask = placeMask(this.weights);
    for (let index = 0; index < features.length; index++) {
      const place = (features.ids[index]! & mask) + offset;
      this.#squares[place]! += error * error;
      this.weights[place]! += (this.#rate * error) / Math.sqrt(this.#squares[place]!);
    }
  }

  /** Learns from a choice in which any of the classes that `isRight` accepts would have done. */
  correct(
    features: Features,
    classes: readonly number[],
    chances: Float64Array,
    isRight: (choice: number) => boolean,
  ): void {
    const right = classes.map(isRight);
    const mass = right.reduce((sum, is, position) => (is ? sum + chances[position]! + 1e-9 : sum), 0);
    if (mass === 0) return;
    classes.forEach((choice, position) => {
      this.update(
        features,
        choice,
        (right[position] ? (chances[position]! + 1e-9) / mass : 0) - chances[position]!,
      );
    });
  }

  /** Counts the present weights towards the average. */
  snapshot(): void {
    for (let place = 0; place < this.weights.length; place++) this.#sums[place]! += this.weights[place]!;
    this.#snapshots++;
  }

  /** After dropout, `scale` is the share of features that was kept. */
  finish(scale = 1): Int8Array {
    return Int8Array.from(this.#sums, (sum) =>
      Math.max(-127, Math.min(127, Math.round((sum * scale) / this.#snapshots))),
    );
  }
}

/** A seeded generator (Park and Miller's), so that training gives the same models every time. */
export function seededRandom(seed = 1): () => number {
  let state = seed;
  return () => (state = (state * 48_271) % 2_147_483_647) / 2_147_483_647;
}

/** Dropout (Srivastava and others, 2014): fills `kept` with a random part of the features. */
export function thinned(ids: Int32Array, dropout: number, random: () => number, kept: Features): Features {
  kept.clear();
  for (const id of ids) if (random() >= dropout) kept.ids[kept.length++] = id;
  return kept;
}

export function shuffled<Item>(items: readonly Item[], random: () => number): Item[] {
  const keyed = items.map((item) => ({ item, key: random() }));
  return keyed.sort((one, other) => one.key - other.key).map(({ item }) => item);
}
