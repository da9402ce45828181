/**
 * Complement naive Bayes (Rennie et al. 2003): a feature speaks for a label as much as it is rare among the
 * documents of all other labels.
 */

import type { Vector } from './svm.js';

/** How much it counts beside the SVM. By itself it is the weaker of the two. */
const SHARE = 0.25;
const SMOOTHING = 0.3;

/** `answers` are the numbers of the vectors' labels, and `weights` are by label. */
export function addBayes(
  weights: readonly Float32Array[],
  vectors: readonly Vector[],
  answers: readonly number[],
): void {
  const sizes = weights.map((_, label) => answers.filter((answer) => answer === label).length);
  const all = new Float32Array(weights[0]!.length).fill(SMOOTHING);
  const masses = weights.map(() => new Float32Array(all.length));
  vectors.forEach(({ features, values }, index) => {
    const mass = masses[answers[index]!]!;
    // Every label counts alike, however many examples it has.
    const scale = answers.length / sizes.length / sizes[answers[index]!]!;
    for (let entry = 0; entry < features.length; entry++) {
      mass[features[entry]!]! += values[entry]! * scale;
      all[features[entry]!]! += values[entry]! * scale;
    }
  });
  weights.forEach((ofLabel, label) => {
    const mass = masses[label]!;
    let total = 0;
    for (let feature = 0; feature < all.length; feature++) total += all[feature]! - mass[feature]!;
    // Dividing by `all` shifts every label's weight alike, and spares most features the logarithm.
    const base = Math.log(total);
    for (let feature = 0; feature < all.length; feature++) {
      const own = mass[feature]!;
      ofLabel[feature]! += SHARE * (own === 0 ? base : base - Math.log(1 - own / all[feature]!));
    }
  });
}
