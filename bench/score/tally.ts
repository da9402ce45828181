/** Precision, recall and F1, and the ways of counting that the measures share. */

/** A line of the printed table. */
export type Row = [name: string, figures: Record<string, number>];

/** How many answers were given, how many the truth has, and how many are in both. */
export interface Tally {
  readonly given: number;
  readonly wanted: number;
  readonly right: number;
}

export type Scores = Record<'precision' | 'recall' | 'f1', number>;

export const sum = (values: readonly number[]): number => values.reduce((total, value) => total + value, 0);

export const mean = (values: readonly number[]): number => sum(values) / (values.length || 1);

/** The share of items that pass a test, such as an accuracy. */
export function shareOf<Item>(
  items: readonly Item[],
  passes: (item: Item, index: number) => boolean,
): number {
  return items.filter(passes).length / (items.length || 1);
}

/** An answer that is given twice is right twice only if it is wanted twice. */
export function tallyOf(given: readonly string[], wanted: readonly string[]): Tally {
  const unmet = new Map<string, number>();
  for (const answer of wanted) unmet.set(answer, (unmet.get(answer) ?? 0) + 1);
  for (const answer of given) if (unmet.get(answer)) unmet.set(answer, unmet.get(answer)! - 1);
  return { given: given.length, wanted: wanted.length, right: wanted.length - sum([...unmet.values()]) };
}

export function pooled(tallies: readonly Tally[]): Tally {
  const totalOf = (count: keyof Tally): number => sum(tallies.map((tally) => tally[count]));
  return { given: totalOf('given'), wanted: totalOf('wanted'), right: totalOf('right') };
}

export function withF1(precision: number, recall: number): Scores {
  return { precision, recall, f1: (2 * precision * recall) / (precision + recall || 1) };
}

/** Silence scores 1 where nothing is wanted, and 0 anywhere else. */
export function scoresOf({ given, wanted, right }: Tally): Scores {
  return given + wanted === 0 ? withF1(1, 1) : withF1(right / (given || 1), right / (wanted || 1));
}

/** Each item counts alike, however many answers it has. */
export function meanScores(all: readonly Scores[]): Scores {
  const meanOf = (score: keyof Scores): number => mean(all.map((scores) => scores[score]));
  return { precision: meanOf('precision'), recall: meanOf('recall'), f1: meanOf('f1') };
}

/** Pairs given with wanted answers one to one, the closest first. A closeness of 0 makes no pair. */
export function pairOff<Given, Wanted>(
  allGiven: readonly Given[],
  allWanted: readonly Wanted[],
  closenessOf: (given: Given, wanted: Wanted) => number,
): { given: Given; wanted: Wanted; closeness: number }[] {
  const candidates = allWanted.flatMap((wanted, row) =>
    allGiven.map((given, column) => ({ row, column, given, wanted, closeness: closenessOf(given, wanted) })),
  );
  const [takenRows, takenColumns] = [new Set<number>(), new Set<number>()];
  const pairs = [];
  for (const { row, column, ...pair } of candidates.sort((one, other) => other.closeness - one.closeness)) {
    if (pair.closeness === 0 || takenRows.has(row) || takenColumns.has(column)) continue;
    takenRows.add(row);
    takenColumns.add(column);
    pairs.push(pair);
  }
  return pairs;
}

/** Runs of letters and digits, in lower case. */
export function wordsOf(text: string): string[] {
  const folded = text.normalize('NFKC').toLowerCase();
  return folded.split(/[^\p{L}\p{N}]+/u).filter(Boolean);
}

/** What is compared of a value: not its case, spaces or punctuation. */
export const lettersOf = (text: string): string => wordsOf(text).join('');
