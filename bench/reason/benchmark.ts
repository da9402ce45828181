/**
 * The reasoner beside N3.js's, on LUBM(1) and on ten renamed copies of it: `npm run bench -- reason [COPIES...]`.
 * Every run is a fresh process, so neither side is warmed up. N3.js is given its rules in two forms, and the
 * faster one counts.
 */

import { execFileSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { medianRun } from '../median.js';
import type { Measurement, Timing } from './measure.js';

const SCRIPT = fileURLToPath(new URL('measure.ts', import.meta.url));
const sizes = process.argv.length > 2 ? process.argv.slice(2).map(Number) : [1, 10];

function measure(engine: string, copies: number): Measurement {
  const words = [
    '--expose-gc',
    '--max-old-space-size=4096',
    '--import',
    'tsx',
    SCRIPT,
    engine,
    String(copies),
  ];
  return JSON.parse(execFileSync(process.execPath, words, { encoding: 'utf8' })) as Measurement;
}

const timeText = ({ ms, cpuMs, mainThreadMs }: Timing): string =>
  `${ms.toFixed(0)} ms (CPU: main thread ${mainThreadMs.toFixed(0)}, all ${cpuMs.toFixed(0)})`;

for (const copies of sizes) {
  // The general rules are several times slower, and would take up most of a large run.
  const engines = ['ontoloom', 'n3-compiled', ...(copies === 1 ? ['n3-general'] : [])];
  const results: (Measurement & { engine: string })[] = [];
  for (const engine of engines) {
    const run = await medianRun(
      () => measure(engine, copies),
      ({ reasoning }) => reasoning.ms,
    );
    results.push({ engine, ...run });
  }
  const [ours, ...peers] = results as [(typeof results)[0], ...typeof results];
  console.log(`\nLUBM(1) x ${copies}`);
  for (const { engine, loading, reasoning, factCount } of results) {
    console.log(
      `  ${engine.padEnd(12)} reasoning ${timeText(reasoning)}, loading ${timeText(loading)}, ${factCount} facts`,
    );
  }
  if (peers.some(({ factCount }) => factCount !== ours.factCount)) {
    throw new Error('The engines disagree on the facts.');
  }
  const ratio = (clock: keyof Timing): string =>
    (Math.min(...peers.map(({ reasoning }) => reasoning[clock])) / ours.reasoning[clock]).toFixed(1);
  console.log(
    `  Reasoning is ${ratio('ms')} times as fast as N3.js at its best (by CPU time: main thread ${ratio('mainThreadMs')}, all ${ratio('cpuMs')})`,
  );
  for (const { pageSize, medianMs, p99Ms } of ours.changes!) {
    console.log(
      `  Changing a tenth of a page of ${pageSize} triples: median ${medianMs.toFixed(3)} ms, 99th percentile ${p99Ms.toFixed(3)} ms`,
    );
  }
  console.log(
    `  Memory: ${ours.bytesPerTriple!.toFixed(0)} bytes a triple (${ours.bytesPerGivenTriple!.toFixed(0)} for each given one)`,
  );
}
