/**
 * Times every command, route and library call on a tiny knowledge base and on a large one, and tells what
 * each extractor adds to a page of the manual. Arguments: the folder of an HTML manual, by default that of
 * Debian's sqlite3-doc; then any of `commands`, `routes`, `calls`, `tiny` and `large` to run only those,
 * and `all` to print every row.
 */

import { cpSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { printGraphSizes } from '../graph-sizes.js';
import { usageOf } from '../process-tree.js';
import { commands } from './commands.js';
import type { Face } from './face.js';
import type { Input, Size } from './input.js';
import { makeInput } from './input.js';
import { calls } from './library.js';
import { routes } from './routes.js';

const FACES: Record<string, Face> = { commands, routes, calls };
const SIZES: Record<string, Size> = {
  tiny: { manualPages: 3, books: 6, pageBytes: 10_000, items: 10 },
  large: { manualPages: 1000, books: 1500, pageBytes: 1_000_000, items: 1000 },
};
const ROWS_SHOWN = 12;
/** CPU time is counted in ticks of 10 ms, and an idle server's timers take one now and then. */
const IDLE_MS = 40;
const IDLE_CPU_SECONDS = 0.015;

const [manualFolder = '/usr/share/doc/sqlite3', ...choices] = process.argv.slice(2);
const tables: Record<string, Record<string, Record<string, number>>> = {};

function chosen<Item>(items: Record<string, Item>): [string, Item][] {
  const named = Object.entries(items).filter(([name]) => choices.includes(name));
  return named.length > 0 ? named : Object.entries(items);
}

/** Of this process and all below it, once they have finished what a step set off. */
async function cpuSecondsWhenIdle(): Promise<number> {
  for (let used = usageOf(process.pid).cpuSeconds; ;) {
    await sleep(IDLE_MS);
    const before = used;
    used = usageOf(process.pid).cpuSeconds;
    if (used - before < IDLE_CPU_SECONDS) return used;
  }
}

async function timeFace(
  face: Face,
  input: Input,
  size: string,
  table: (typeof tables)[string],
): Promise<void> {
  const data = join(input.folder, 'data');
  cpSync(input.harvested, data, { recursive: true });
  input.listBooks();
  const opened = await face(input, data);
  try {
    const timed = new Set(Object.keys(opened.steps).map((name) => name.split(',')[0]));
    const missing = opened.offers.filter((name) => !timed.has(name));
    if (missing.length > 0) throw new Error(`These have no step: ${missing.join(', ')}.`);

    let used = await cpuSecondsWhenIdle();
    for (const [name, step] of Object.entries(opened.steps)) {
      const [start, before] = [performance.now(), used];
      try {
        await step();
      } catch (error) {
        console.error(`${name} failed. ${String(error).slice(0, 300)}`);
        process.exitCode = 1;
        continue;
      }
      if (name.startsWith('(')) {
        used = usageOf(process.pid).cpuSeconds;
        continue;
      }
      const row = (table[name] ??= {});
      row[`${size} ms`] = Math.round(performance.now() - start);
      used = await cpuSecondsWhenIdle();
      row[`${size} CPU ms`] = Math.round(1000 * (used - before));
    }
  } finally {
    await opened.close?.();
    rmSync(data, { recursive: true });
  }
}

for (const [sizeName, size] of chosen(SIZES)) {
  const input = await makeInput(manualFolder, size);
  try {
    console.log(
      `${sizeName}: ${Object.keys(input.manual.pages).length} pages of the manual, ${size.books} of books`,
    );
    if (sizeName === 'large') {
      printGraphSizes(input.harvested, 'manual', Object.keys(input.manual.pages).length);
    }
    for (const [name, face] of chosen(FACES)) await timeFace(face, input, sizeName, (tables[name] ??= {}));
  } finally {
    await Promise.all([input.manual.close(), input.catalogue.close()]);
    rmSync(input.folder, { recursive: true });
  }
}

for (const [name, table] of Object.entries(tables)) {
  const costOf = (row: Record<string, number>): number => Object.values(row).at(-1)!;
  const rows = Object.entries(table).sort(([, one], [, other]) => costOf(other) - costOf(one));
  const shown = choices.includes('all') ? rows : rows.slice(0, ROWS_SHOWN);
  const median = rows[rows.length >> 1];
  console.log(`${rows.length} ${name}, the costliest first`);
  console.table(Object.fromEntries([...shown, [`The median: ${median[0]}`, median[1]]]));
}
