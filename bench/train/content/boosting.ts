/**
 * Gradient boosting of oblivious trees under log loss. Values are cut into bins once; each tree is grown
 * on histograms of a sample of the columns and of the rows, drawn by the size of their gradient.
 */

import type { Forest, Tree } from '../../../dist/extract/content/forest.js';
import { addTree, chanceOf, LEAF_UNIT, TREE_DEPTH } from '../../../dist/extract/content/forest.js';
import { seededRandom } from '../../../dist/language/topics/random.js';

export interface Examples {
  readonly columns: readonly Float32Array[];
  readonly targets: Float32Array;
  readonly weights: Float32Array;
}

const BINS = 32;
const LEAVES = 1 << TREE_DEPTH;
const LEARNING_RATE = 0.07;
const COLUMN_SHARE = 0.15;
const ROWS_PER_TREE = 10_000;
/** In units of weight, of which a page has about one: a leaf must rest on several pages to count. */
const SMOOTHING = 1.5;

export function boost({ columns, targets, weights }: Examples, trees: number): Forest {
  const random = seededRandom(1);
  const edges = columns.map(binEdges);
  const bins = columns.map((column, index) => binned(column, edges[index]!));
  const rows = Int32Array.from(targets.keys());
  const sums = new Int32Array(targets.length);
  const gradients = new Float32Array(targets.length);
  const curvatures = new Float32Array(targets.length);
  return Array.from({ length: trees }, () => {
    for (let row = 0; row < targets.length; row++) {
      const chance = chanceOf(sums[row]! * LEAF_UNIT);
      gradients[row] = weights[row]! * (targets[row]! - chance);
      curvatures[row] = weights[row]! * chance * (1 - chance);
    }
    const candidates = [...columns.keys()].filter(
      (index) => edges[index]!.length > 0 && random() < COLUMN_SHARE,
    );
    const tree = growTree(drawSample(gradients, curvatures, random), candidates, bins, edges);
    addTree(tree, columns, rows, sums);
    return tree;
  });
}

/** Quantiles, rounded so that they are short to write and never equal to a whole-numbered value. */
function binEdges(column: Float32Array): number[] {
  const sample = column.filter((_, row) => row % 11 === 0).sort();
  const distinct = [...new Set(sample)];
  const quantiles = (values: ArrayLike<number>, count: number) =>
    Array.from({ length: count }, (_, step) => values[Math.floor(((step + 0.5) * values.length) / count)]!);
  const edges = [...quantiles(sample, 20), ...quantiles(distinct, BINS - 21)];
  const rounded = edges.map((edge) => Number((edge + 0.0001).toFixed(4)));
  return [...new Set(rounded)].filter((edge) => edge < sample.at(-1)!).sort((one, other) => one - other);
}

function binned(column: Float32Array, edges: number[]): Uint8Array {
  const bins = new Uint8Array(column.length);
  for (const edge of edges) for (let row = 0; row < bins.length; row++) bins[row]! += +(column[row]! > edge);
  return bins;
}

interface Sample {
  readonly rows: Int32Array;
  readonly gradients: Float32Array;
  readonly curvatures: Float32Array;
}

function drawSample(gradients: Float32Array, curvatures: Float32Array, random: () => number): Sample {
  const sizeAt = (row: number) => Math.abs(gradients[row]!) + curvatures[row]!;
  let total = 0;
  for (let row = 0; row < gradients.length; row++) total += sizeAt(row);
  const rows: number[] = [];
  const scales: number[] = [];
  for (let row = 0; row < gradients.length; row++) {
    const chance = Math.min(1, (sizeAt(row) * ROWS_PER_TREE) / total);
    if (random() >= chance) continue;
    rows.push(row);
    scales.push(1 / chance);
  }
  const scaled = (values: Float32Array) =>
    new Float32Array(rows.map((row, index) => values[row]! * scales[index]!));
  return { rows: new Int32Array(rows), gradients: scaled(gradients), curvatures: scaled(curvatures) };
}

function growTree(sample: Sample, candidates: number[], bins: Uint8Array[], edges: number[][]): Tree {
  const sampledBins = candidates.map((column) => gather(bins[column]!, sample.rows));
  const leafOf = new Uint8Array(sample.rows.length);
  const columns: number[] = [];
  const thresholds: number[] = [];
  for (let level = 0; level < TREE_DEPTH; level++) {
    const splits = sampledBins.map((values) => bestSplit(sample, values, leafOf, 1 << level));
    const best = splits.reduce((top, split, index) => (split.gain > splits[top]!.gain ? index : top), 0);
    const columnEdges = edges[candidates[best]!]!;
    const bin = Math.min(splits[best]!.bin, columnEdges.length - 1);
    columns.push(candidates[best]!);
    thresholds.push(columnEdges[bin]!);
    sampledBins[best]!.forEach((value, row) => (leafOf[row]! |= +(value > bin) << level));
  }
  const gradients = new Float64Array(LEAVES);
  const curvatures = new Float64Array(LEAVES).fill(SMOOTHING);
  leafOf.forEach((leaf, row) => {
    gradients[leaf]! += sample.gradients[row]!;
    curvatures[leaf]! += sample.curvatures[row]!;
  });
  const leaves = Array.from(
    gradients,
    (sum, leaf) => Math.round((LEARNING_RATE * sum) / curvatures[leaf]! / LEAF_UNIT) | 0,
  );
  return { columns, thresholds, leaves };
}

function gather(values: Uint8Array, rows: Int32Array): Uint8Array {
  const gathered = new Uint8Array(rows.length);
  for (let index = 0; index < rows.length; index++) gathered[index] = values[rows[index]!]!;
  return gathered;
}

/** For each leaf and bin, the sum of the gradients and, next to it, of the curvatures. */
const histogram = new Float64Array(LEAVES * BINS * 2);
const gains = new Float64Array(BINS);

function bestSplit(
  { gradients, curvatures }: Sample,
  values: Uint8Array,
  leafOf: Uint8Array,
  leaves: number,
) {
  histogram.fill(0, 0, leaves * BINS * 2);
  for (let row = 0; row < values.length; row++) {
    const cell = (leafOf[row]! * BINS + values[row]!) * 2;
    histogram[cell]! += gradients[row]!;
    histogram[cell + 1]! += curvatures[row]!;
  }
  gains.fill(0);
  for (let start = 0; start < leaves * BINS * 2; start += BINS * 2) {
    for (let cell = start + 2; cell < start + BINS * 2; cell++) histogram[cell]! += histogram[cell - 2]!;
    const gradient = histogram[start + BINS * 2 - 2]!;
    const curvature = histogram[start + BINS * 2 - 1]!;
    for (let bin = 0; bin < BINS; bin++) {
      const below = histogram[start + bin * 2]!;
      const weight = histogram[start + bin * 2 + 1]!;
      gains[bin]! +=
        below ** 2 / (weight + SMOOTHING) + (gradient - below) ** 2 / (curvature - weight + SMOOTHING);
    }
  }
  const bin = gains.reduce((top, gain, index) => (gain > gains[top]! ? index : top), 0);
  return { bin, gain: gains[bin]! };
}
