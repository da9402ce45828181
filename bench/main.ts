/** `npm run bench -- NAME [ARGUMENT...]` runs `bench/NAME/benchmark.ts`; with no name, the harvest. */

import { existsSync, readdirSync } from 'node:fs';

const fileOf = (name: string): URL => new URL(`${name}/benchmark.ts`, import.meta.url);
const names = readdirSync(new URL('.', import.meta.url)).filter((name) => existsSync(fileOf(name)));
const [name = 'harvest'] = process.argv.splice(2, 1);
if (!names.includes(name)) {
  console.error(`Usage: npm run bench -- NAME\nBenchmarks: ${names.join(', ')}`);
  process.exit(2);
}

process.env.ONTOLOOM_OFFLINE = 'true';
await import(fileOf(name).href);
