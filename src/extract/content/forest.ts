/**
 * Runs boosted oblivious trees (as in CatBoost, Prokhorenkova et al. 2018). All nodes on one level of
 * such a tree ask the same question, so a tree is a few comparisons and a table look-up, with no branch.
 */
export const TREE_DEPTH = 6;
/** Leaves are whole numbers of this many log-odds, which keeps the model file small. */
export const LEAF_UNIT = 0.001;

export interface Tree {
  /** For each level, the column to read and the value that it must exceed to set that bit of the leaf. */
  readonly columns: readonly number[];
  readonly thresholds: readonly number[];
  readonly leaves: readonly number[];
}

export type Forest = readonly Tree[];

/** The chance for each row, and 0 for those that are not wanted. */
export function runForest(
  forest: Forest,
  columns: readonly Float32Array[],
  isWanted: (row: number) => boolean,
): Float32Array {
  const chances = new Float32Array(columns[0]!.length);
  const rows = new Int32Array([...chances.keys()].filter(isWanted));
  const sums = new Int32Array(chances.length);
  for (const tree of forest) addTree(tree, columns, rows, sums);
  for (const row of rows) chances[row] = chanceOf(sums[row]! * LEAF_UNIT);
  return chances;
}

/** The levels are spelt out because this loop is most of the cost of scoring a page. */
export function addTree(
  tree: Tree,
  columns: readonly Float32Array[],
  rows: Int32Array,
  sums: Int32Array,
): void {
  const { leaves, thresholds } = tree;
  const a = columns[tree.columns[0]!]!;
  const b = columns[tree.columns[1]!]!;
  const c = columns[tree.columns[2]!]!;
  const d = columns[tree.columns[3]!]!;
  const e = columns[tree.columns[4]!]!;
  const f = columns[tree.columns[5]!]!;
  const overA = thresholds[0]!;
  const overB = thresholds[1]!;
  const overC = thresholds[2]!;
  const overD = thresholds[3]!;
  const overE = thresholds[4]!;
  const overF = thresholds[5]!;
  for (let index = 0; index < rows.length; index++) {
    const row = rows[index]!;
    const leaf =
      +(a[row]! > overA) |
      (+(b[row]! > overB) << 1) |
      (+(c[row]! > overC) << 2) |
      (+(d[row]! > overD) << 3) |
      (+(e[row]! > overE) << 4) |
      (+(f[row]! > overF) << 5);
    sums[row]! += leaves[leaf]!;
  }
}

export function chanceOf(logOdds: number): number {
  return 1 / (1 + Math.exp(-logOdds));
}
