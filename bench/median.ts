/** One sample of a time is at the mercy of the machine, so the benchmarks report the median of several. */

/** Three outvote one disturbed run. `BENCH_SAMPLES` asks for more, or for one quick look. */
export const SAMPLES = Number(process.env.BENCH_SAMPLES ?? 3);

/** The middle item by `sizeOf`. Of two in the middle it is the larger, which does not flatter a time. */
export function median<Item>(items: readonly Item[], sizeOf: (item: Item) => number = Number): Item {
  if (items.length === 0) throw new Error('A median needs at least one sample.');
  return items.toSorted((one, other) => sizeOf(one) - sizeOf(other))[items.length >> 1]!;
}

/** Measures several times in turn, and gives the median run. `timeOf` reads a run that is more than a number. */
export async function medianRun<Run>(
  measure: () => Run | Promise<Run>,
  timeOf: (run: Run) => number = Number,
  samples = SAMPLES,
): Promise<Run> {
  const runs: Run[] = [];
  while (runs.length < samples) runs.push(await measure());
  return median(runs, timeOf);
}
