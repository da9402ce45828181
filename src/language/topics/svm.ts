/**
 * A linear support vector machine with squared hinge loss, trained by dual coordinate descent with
 * shrinking (Hsieh et al. 2008). Each step fits one document, and touches only the features that it has.
 */

import { seededRandom, shuffle } from './random.js';

export interface Vector {
  readonly features: Int32Array;
  readonly values: Float32Array;
}

/** How much a mistake costs against a wide margin. */
const COST = 1;
/** Training ends when no document's gradient is further off than this. Going on gains no accuracy. */
const TOLERANCE = 0.4;
const MOST_ROUNDS = 100;

/** Takes vectors of length 1, and gives the weights that set those for which `isPositive` holds apart from the rest. */
export function trainSvm(
  vectors: readonly Vector[],
  isPositive: (index: number) => boolean,
  featureCount: number,
): Float32Array {
  const weights = new Float32Array(featureCount);
  const multipliers = new Float64Array(vectors.length);
  const random = seededRandom(1);
  const positives = vectors.filter((_, index) => isPositive(index)).length;
  // Missing a document of a rare label costs more, or that label would seldom be given.
  const positiveCost = COST * Math.sqrt(Math.max(1, vectors.length / positives - 1));
  let active = [...vectors.keys()];
  let slack = TOLERANCE;
  for (let round = 0; round < MOST_ROUNDS; round++) {
    const wasWhole = active.length === vectors.length;
    const stillActive: number[] = [];
    let worst = 0;
    shuffle(active, random);
    for (const index of active) {
      const { features, values } = vectors[index]!;
      const sign = isPositive(index) ? 1 : -1;
      const multiplier = multipliers[index]!;
      let product = 0;
      const diagonal = 0.5 / (sign > 0 ? positiveCost : COST);
      for (let entry = 0; entry < features.length; entry++) {
        product += weights[features[entry]!]! * values[entry]!;
      }
      const gradient = sign * product - 1 + diagonal * multiplier;
      // A document well beyond the margin is left out until the rest has settled.
      if (multiplier > 0 || gradient <= slack) stillActive.push(index);
      if (multiplier === 0 && gradient >= 0) continue;

      worst = Math.max(worst, Math.abs(gradient));
      multipliers[index] = Math.max(0, multiplier - gradient / (1 + diagonal));
      const step = sign * (multipliers[index] - multiplier);
      for (let entry = 0; entry < features.length; entry++) {
        weights[features[entry]!]! += step * values[entry]!;
      }
    }
    if (worst <= TOLERANCE && wasWhole) break;
    active = worst <= TOLERANCE ? [...vectors.keys()] : stillActive;
    slack = worst / 4;
  }
  return weights;
}
