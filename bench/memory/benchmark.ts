/**
 * Memory, start times and runaway queries: `npm run bench -- memory [QUADS] [RECRAWLS]`, by default a million and 50. Each
 * recrawl replaces a tenth as many facts as are stored. The generated database is kept for the next run.
 */

import { cpSync, readFileSync, rmSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { spawnServer } from '../../test/support/command.js';
import { temporaryFolder } from '../../test/support/server.js';
import { startSite } from '../../test/support/site.js';
import { medianRun } from '../median.js';
import { untilIdle, usageOf } from '../process-tree.js';
import { newsPages, TRIPLES_PER_PAGE } from '../sparql/articles.js';
import { keptCommunity, TEMPLATE_VALUES } from '../sparql/community.js';
import { LIMIT_MS, reportRunaways } from './runaways.js';

const quads = Number(process.argv[2] ?? 1_000_000);
const recrawls = Number(process.argv[3] ?? 50);

const CACHE = 'graph.cache';
const FIRST_QUERY = 'ASK { <https://journal.example/article/1> a schema:CreativeWork }';
/** By then the server's workers have ended. */
const IDLE_SECONDS = 35;
const RECRAWLS_PER_REPORT = 10;

type Server = Awaited<ReturnType<typeof spawnServer>>;

async function idleMegabytes({ child }: Server): Promise<string> {
  await untilIdle(child.pid!, IDLE_SECONDS);
  return usageOf(child.pid!).megabytes.toFixed(0);
}

async function start(
  env?: Record<string, string>,
): Promise<{ server: Server; seconds: number; cpuSeconds: number }> {
  const begun = performance.now();
  const server = await spawnServer(['serve', '--data', data, '--allow-host', site.host], { env });
  const ask = () => server.call('GET', `/sparql?query=${encodeURIComponent(FIRST_QUERY)}`);
  let { status, text } = await ask();
  // A busy machine may miss the short limit that is set for the runaways.
  while (status === 504) ({ status, text } = await ask());
  if (!/"boolean":\s*true/.test(text)) throw new Error(`The first answer is wrong: ${text}`);
  const seconds = (performance.now() - begun) / 1000;
  return { server, seconds, cpuSeconds: usageOf(server.child.pid!).cpuSeconds };
}

/** Prints the median of several starts, and leaves the last one running. */
async function reportStarts(
  occasion: string,
  keepsCache: boolean,
  env?: Record<string, string>,
): Promise<Server> {
  const restart = async () => {
    await server?.stop();
    if (!keepsCache) rmSync(join(data, CACHE), { force: true });
    const run = await start(env);
    server = run.server;
    return run;
  };
  const { seconds, cpuSeconds } = await medianRun(restart, (run) => run.seconds);
  console.log(`${occasion}: first answer after ${seconds.toFixed(1)} s (CPU ${cpuSeconds.toFixed(1)} s)`);
  return server!;
}

/** The most that the server's own process has ever held, from Linux's /proc. */
function peakMegabytes({ child }: Server): string {
  const kilobytes = /VmHWM:\s*(\d+)/.exec(readFileSync(`/proc/${child.pid}/status`, 'utf8'))![1];
  return (Number(kilobytes) * 1.024e-3).toFixed(0);
}

async function askTemplates(server: Server): Promise<void> {
  const templates = (await server.call('GET', '/api/templates')).json;
  for (const { name } of templates) {
    const values = new URLSearchParams(TEMPLATE_VALUES[name]).toString();
    const { status, text } = await server.call('GET', `/api/templates/${name}?${values}`);
    if (status !== 200) console.log(`  The template ${name} gives ${status}: ${text}`);
  }
}

async function recrawl(server: Server): Promise<void> {
  const provider = await server.harvest(site.index);
  const samples: number[] = [];
  for (let edition = 1; edition <= recrawls; edition++) {
    Object.assign(site.pages, newsPages(quads / TRIPLES_PER_PAGE, edition));
    const { status } = await server.crawl(provider.id);
    if (status !== 'done') throw new Error(`Recrawl ${edition} ended as ${status}.`);
    samples.push(usageOf(server.child.pid!).megabytes);
    if (edition % RECRAWLS_PER_REPORT !== 0) continue;
    const mean = samples.splice(0).reduce((sum, value) => sum + value) / RECRAWLS_PER_REPORT;
    console.log(`  Mean after the ${RECRAWLS_PER_REPORT} recrawls up to ${edition}: ${mean.toFixed(0)} MB`);
  }
  console.log(`  Idle after ${recrawls} recrawls: ${await idleMegabytes(server)} MB`);
}

const data = temporaryFolder();
cpSync(await keptCommunity(quads), data, { recursive: true });
const site = await startSite(newsPages(recrawls > 0 ? quads / TRIPLES_PER_PAGE : 0, 0));
let server: Server | undefined;
try {
  server = await reportStarts(`${quads} stated quads, from the database`, false);
  console.log(`  Idle, all processes: ${await idleMegabytes(server)} MB`);
  await askTemplates(server);
  console.log(`  Peak with the templates answered: ${peakMegabytes(server)} MB`);

  const stopping = performance.now();
  await server.stop();
  const megabytes = statSync(join(data, CACHE)).size / 1e6;
  console.log(
    `  Stopped in ${((performance.now() - stopping) / 1000).toFixed(1)} s; cache ${megabytes.toFixed(0)} MB`,
  );

  server = await reportStarts('After a clean stop', true, { ONTOLOOM_QUERY_TIMEOUT_MS: String(LIMIT_MS) });
  console.log(`  Idle, all processes: ${await idleMegabytes(server)} MB; peak ${peakMegabytes(server)} MB`);
  await reportRunaways(server);
  if (recrawls > 0) await recrawl(server);
} finally {
  await server?.stop();
  await site.close();
  rmSync(data, { recursive: true });
}
