/**
 * SPARQL over HTTP beside Virtuoso, which is given the same merged graph, and the memory of all our processes.
 * Fresh queries are never the same twice, so no cache can answer them; repeated ones are drawn from a few.
 * The argument is the number of stated quads, by default a million. `memory` after it leaves Virtuoso out.
 */

import { deepStrictEqual } from 'node:assert';
import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { spawnServer } from '../../test/support/command.js';
import { rowsOf, temporaryFolder } from '../../test/support/server.js';
import { startSite } from '../../test/support/site.js';
import { startVirtuoso } from '../../test/support/virtuoso.js';
import { childrenOf, costOf, usageOf } from '../process-tree.js';
import { newsPages, queriesOver, storeArticles, TRIPLES_PER_PAGE } from './articles.js';
import { generateLoad } from './load.js';

const GRAPH = 'urn:merged';
const SECONDS = 1;
const MIX_SECONDS = 0.2;
/** V8 needs some thousands of requests to compile the server and the engine. */
const WARMING_SECONDS = 3;
const REPEATED_QUERIES = 4;

interface Endpoint {
  readonly url: string;
  readonly pid: number;
  readonly parameters: string;
}

const pages = Number(process.argv[2] ?? 1_000_000) / TRIPLES_PER_PAGE;
const queries = queriesOver(pages);
let serial = 0;

const pathOf = ({ parameters }: Endpoint, query: string): string =>
  `/sparql?${parameters}query=${encodeURIComponent(`PREFIX schema: <https://schema.org/> ${query}`)}`;

/** The parameters run out after some thousands of queries, so a comment keeps the text fresh. */
const fresh = (query: (number: number) => string) => (): string => `${query(++serial)} # ${serial}`;
const repeated = (query: (number: number) => string) => (): string => query(++serial % REPEATED_QUERIES);

async function answerOf(endpoint: Endpoint, query: string): Promise<string[]> {
  const headers = { accept: 'application/sparql-results+json' };
  const rows = rowsOf(await (await fetch(endpoint.url + pathOf(endpoint, query), { headers })).json());
  return rows.map((row) => Object.values(row).sort().join(' ')).sort();
}

async function measure(endpoint: Endpoint, next: () => string, seconds = SECONDS) {
  const [start, before] = [performance.now(), usageOf(endpoint.pid)];
  const answered = await generateLoad(endpoint.url, () => pathOf(endpoint, next()), seconds);
  return {
    rate: answered / ((performance.now() - start) / 1000),
    cpuMillis: (1000 * (usageOf(endpoint.pid).cpuSeconds - before.cpuSeconds)) / answered,
  };
}

async function compare(ours: Endpoint, theirs: Endpoint): Promise<void> {
  const rounded = (value: number): number => Number(value.toPrecision(3));
  for (const endpoint of [ours, theirs]) {
    for (const kind of [fresh, repeated]) {
      await measure(endpoint, kind(queries['selective join']), WARMING_SECONDS);
    }
  }
  const rows: Record<string, object> = {};
  for (const [name, query] of Object.entries(queries)) {
    for (let number = 0; number < REPEATED_QUERIES; number++) {
      deepStrictEqual(
        await answerOf(ours, query(number)),
        await answerOf(theirs, query(number)),
        `${name} differs`,
      );
    }
    for (const [kind, next] of Object.entries({ repeated: repeated(query), fresh: fresh(query) })) {
      const [we, they] = [await measure(ours, next), await measure(theirs, next)];
      rows[`${name}, ${kind}`] = {
        'queries/s': rounded(we.rate),
        'Virtuoso queries/s': rounded(they.rate),
        'times Virtuoso': rounded(we.rate / they.rate),
        'CPU ms': rounded(we.cpuMillis),
        'Virtuoso CPU ms': rounded(they.cpuMillis),
      };
    }
  }
  console.table(rows);
}

async function compareWithVirtuoso(ours: Endpoint): Promise<void> {
  const virtuoso = await startVirtuoso({ megabytes: 1024 });
  try {
    const merged = await fetch(`${ours.url}/api/export?format=ntriples`);
    writeFileSync(join(virtuoso.folder, 'merged.nt'), await merged.text());
    await virtuoso.sql(`ld_dir('.', 'merged.nt', '${GRAPH}'); rdf_loader_run(); checkpoint;`);
    await compare(ours, {
      url: virtuoso.url,
      pid: virtuoso.pid(),
      parameters: `default-graph-uri=${GRAPH}&`,
    });
  } finally {
    await virtuoso.close();
  }
}

async function askEachKind(ours: Endpoint): Promise<void> {
  for (const query of Object.values(queries)) await measure(ours, fresh(query), MIX_SECONDS);
}

/** Until no replica is loading. */
async function untilIdle(pid: number): Promise<void> {
  for (let used = -1; usageOf(pid).cpuSeconds - used > 0.1; await sleep(1000)) used = usageOf(pid).cpuSeconds;
}

function replicasOf(pid: number): number[] {
  return childrenOf(pid).filter((child) => readFileSync(`/proc/${child}/cmdline`).includes('replica-main'));
}

const data = temporaryFolder();
await storeArticles(data, pages);
const news = await startSite();
const start = performance.now();
const server = await spawnServer(['serve', '--data', data, '--allow-host', news.host]);
const ours = { url: server.url, pid: server.child.pid!, parameters: '' };
const megabytes: Record<string, object> = {};

async function phase(name: string, work: () => Promise<unknown>): Promise<void> {
  const { peakMegabytes } = await costOf(ours.pid, () => work().then(() => untilIdle(ours.pid)));
  megabytes[name] = {
    'peak MB': Math.round(peakMegabytes),
    'MB after it': Math.round(usageOf(ours.pid).megabytes),
  };
}

try {
  await phase('restart', async () => {
    await server.select(queries.lookup(0));
    const seconds = ((performance.now() - start) / 1000).toFixed(1);
    console.log(`${pages * TRIPLES_PER_PAGE} stated quads: first answer after ${seconds} s`);
  });
  await phase('queries', () => askEachKind(ours));
  if (process.argv[3] !== 'memory') await compareWithVirtuoso(ours);

  Object.assign(news.pages, newsPages(pages, 0));
  const { id } = await server.harvest(news.index);
  const old = replicasOf(ours.pid);
  for (let edition = 1; replicasOf(ours.pid).some((pid) => old.includes(pid)); edition++) {
    Object.assign(news.pages, newsPages(pages, edition));
    await phase(`recrawl ${edition}, with queries`, () => Promise.all([server.crawl(id), askEachKind(ours)]));
  }
  console.log(
    'A tenth as many quads again are crawled, and all of those change, until every replica has been rebuilt.',
  );
  console.table(megabytes);
} finally {
  await Promise.all([server.stop(), news.close()]);
  rmSync(data, { recursive: true });
}
