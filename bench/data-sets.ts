import { readFileSync } from 'node:fs';
import { join } from 'node:path';

/** A path inside the folder of public data sets, which `BENCH_DATA` names. */
export function dataSetPath(...parts: string[]): string {
  const folder = process.env.BENCH_DATA;
  if (!folder) {
    throw new Error('Set BENCH_DATA to the folder that holds the data sets (see docs/figures.md).');
  }
  return join(folder, ...parts);
}

export function readJsonLines<Item>(file: string): Item[] {
  const lines = readFileSync(file, 'utf8').split('\n');
  return lines.filter((line) => line.trim() !== '').map((line) => JSON.parse(line) as Item);
}
