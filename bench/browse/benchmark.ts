/**
 * `[QUADS] [FOLDER]`: how long the web app's screens take to appear in Chromium, on a made-up community with that
 * many stated quads, by default ten million. A FOLDER keeps the data for the next run. Each visit is made in a new
 * tab with nothing cached, and the server's cache of answers is off.
 */

import { existsSync, rmSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { launchChromium } from '../../test/support/chromium.js';
import { spawnServer } from '../../test/support/command.js';
import { temporaryFolder } from '../../test/support/server.js';
import { median } from '../median.js';
import { costOf, usageOf } from '../process-tree.js';
import { storeCommunity } from '../sparql/community.js';

const VISITS = 5;
const PATIENCE_MS = 120_000;
const IDLE_CPU_SHARE = 0.1;

const [quads = '10000000', kept] = process.argv.slice(2);
const data = kept ?? temporaryFolder();
if (!kept || !existsSync(kept)) await storeCommunity(data, Number(quads));
const server = await spawnServer(['serve', '--data', data], { env: { ONTOLOOM_QUERY_CACHE_MB: '0' } });
const pid = server.child.pid!;
const browser = await launchChromium();

async function untilIdle(): Promise<void> {
  for (let used = -1; usageOf(pid).cpuSeconds - used > IDLE_CPU_SHARE; await sleep(1000)) {
    used = usageOf(pid).cpuSeconds;
  }
}

/** From asking for the address until `content` is there and nothing on the screen is still loading. */
async function visit(path: string, content: string): Promise<{ seconds: number; cpuSeconds: number }> {
  const page = await browser.newPage();
  page.setDefaultTimeout(PATIENCE_MS);
  const cost = await costOf(pid, async () => {
    await page.goto(server.url + path, { waitUntil: 'commit' });
    await page.waitForFunction(
      (selector) =>
        document.querySelector('[role=alert]') ??
        (document.querySelector(selector) && !document.querySelector('.loading')),
      content,
    );
  });
  const failures = await page.getByRole('alert').allInnerTexts();
  if (failures.length > 0) throw new Error(`${path} shows: ${failures.join(' ')}`);
  await page.close();
  return cost;
}

try {
  // A pending registration would expire in a kept folder, and an active one would be crawled.
  const [{ id }] = await server.admin('GET', '/api/providers');
  await server.admin('PATCH', `/api/providers/${id}`, { json: { status: 'suspended' } });
  await untilIdle();
  const [{ triples }] = await server.select('SELECT (COUNT(*) AS ?triples) { ?s ?p ?o }');
  const [{ author, links }] = await server.select(
    'SELECT ?author (COUNT(*) AS ?links) { ?work schema:author ?author } GROUP BY ?author ORDER BY DESC(?links) LIMIT 1',
  );
  await untilIdle();
  console.log(`${triples} triples in the default graph.`);

  const table = (parameters: Record<string, string>): [string, string] => [
    `/app/browse?${new URLSearchParams({ kind: 'schema:Article', ...parameters })}`,
    '.browser:has(tbody tr):has(.facets li)',
  ];
  const screens: Record<string, [path: string, content: string]> = {
    'The home page': ['/', '.kinds li'],
    'Articles, with facets': table({}),
    'People, with facets': table({ kind: 'schema:Person' }),
    [`An entity with ${links} incoming links`]: [
      `/app/entity?iri=${encodeURIComponent(author)}`,
      '.links li',
    ],
    'Articles with a keyword': table({ where: 'schema:keywords "topic 0"' }),
    'Articles of a year': table({ where: 'schema:datePublished year(2020)' }),
    'Articles by date': table({ sort: 'schema:datePublished', order: 'descending' }),
    'Articles by name': table({ sort: 'name' }),
    'Articles with a word': table({ q: '777' }),
  };
  const rows: Record<string, object> = {};
  for (const [name, screen] of Object.entries(screens)) {
    const costs = [];
    for (let count = 0; count < VISITS; count++) costs.push(await visit(...screen));
    const millis = (seconds: number): number => Math.round(1000 * seconds);
    rows[name] = {
      'first, ms': millis(costs[0].seconds),
      'median, ms': millis(median(costs.map(({ seconds }) => seconds))),
      "server's CPU: first": millis(costs[0].cpuSeconds),
      median: millis(median(costs.map(({ cpuSeconds }) => cpuSeconds))),
    };
  }
  console.table(rows);
} finally {
  await Promise.all([browser.close(), server.stop()]);
  if (!kept) rmSync(data, { recursive: true });
}
