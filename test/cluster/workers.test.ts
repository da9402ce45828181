import { readdirSync, readFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Options } from 'ontoloom';
import { Ontoloom, startWorker } from 'ontoloom';
import { expect, onTestFinished, test } from 'vitest';
import { closeParts, openParts } from '../../dist/library/parts.js';
import { exportOf, folderOf, harvest, people, person, serverOf, siteOf } from '../crawl/harvest.js';
import { runCommand } from '../support/command.js';
import { TEST_SETTINGS } from '../support/server.js';
import { freePort } from '../support/virtuoso.js';
import { newDatabase, newQueue } from './services.js';

async function startWorkers(count: number, options: Options) {
  const workers = await Promise.all(
    Array.from({ length: count }, () => startWorker({ ...TEST_SETTINGS, ...options })),
  );
  onTestFinished(async () => {
    await Promise.all(workers.map((worker) => worker.close()));
  });
}

function demoPages(site: string) {
  const folder = new URL(`../../data/demo/${site}/`, import.meta.url);
  const files = readdirSync(folder, { recursive: true, encoding: 'utf8' }).filter((file) =>
    file.endsWith('.html'),
  );
  return Object.fromEntries(files.map((file) => [`/${file}`, readFileSync(new URL(file, folder))]));
}

test('the same sites give the same quads embedded and with three workers', async () => {
  const sites = await Promise.all(['institute', 'press', 'programme'].map((name) => siteOf(demoPages(name))));
  const services = { databaseUrl: await newDatabase(), queueUrl: await newQueue() };
  await startWorkers(3, services);
  async function quadsWith(options: Options) {
    const server = await serverOf(options);
    for (const { index } of sites) expect((await server.harvest(index)).crawl.status).toBe('done');
    return (await exportOf(server.loom))
      .split('\n')
      .filter((line) => !line.includes('generatedAtTime'))
      .sort();
  }
  const embedded = await quadsWith({ extractionWorkers: 2 });
  expect(embedded.filter((line) => line.includes('urn:ontoloom:graph:')).length).toBeGreaterThan(1000);
  expect(await quadsWith(services)).toEqual(embedded);
});

test('workers that share only a queue and a folder keep one delay at a host between them', async () => {
  const delayMs = 150;
  const visits: { start: number; end: number }[] = [];
  const slowly = (name: string) => async (_request, response) => {
    const visit = { start: performance.now(), end: Infinity };
    visits.push(visit);
    await sleep(20);
    visit.end = performance.now();
    response.end(person(name));
  };
  const site = await siteOf(
    Object.fromEntries(Array.from({ length: 20 }, (_, n) => [`/${n}`, slowly(`N${n}`)])),
  );
  const options = { queueUrl: await newQueue(), crawlDelayMs: delayMs };
  const server = await serverOf(options);
  await startWorkers(3, { ...options, data: server.data });

  expect(await (await harvest(server, site.index)).names()).toHaveLength(20);
  // The server reads robots.txt for the index, and each worker that took a page reads it again.
  expect(site.requests.filter((path) => path === '/robots.txt').length).toBeGreaterThan(2);
  expect(visits).toHaveLength(20);
  const pauses = visits.slice(1).map(({ start }, place) => start - visits[place].end);
  expect(Math.min(...pauses)).toBeGreaterThanOrEqual(delayMs - 1);
});

test('jobs that run twice, at once or late, do no harm', async () => {
  const site = await siteOf(people('Ann', 'Bob'));
  const loom = await Ontoloom.open({ ...TEST_SETTINGS, data: folderOf(), databaseUrl: await newDatabase() });
  const parts = await openParts(loom.settings);
  onTestFinished(async () => {
    await Promise.all([closeParts(parts), loom.close()]);
  });
  const pages = parts.crawler.pageWorker;
  await parts.crawler.start({
    async run(task, signal) {
      await Promise.all([
        pages.run(task, signal),
        pages.run(task, signal).catch(() => pages.run(task, signal)),
      ]);
      await pages.run({ ...task, kind: 'sample' }, signal);
    },
  });
  const { id } = await loom.providers.register(
    { name: 'Site', email: 'a@example.org', index: site.index },
    'provider',
  );
  await parts.database.updateTable('providers').set({ status: 'active' }).execute();
  await parts.crawler.request(id);
  await expect.poll(async () => (await loom.crawls.history(id))[0].status, { timeout: 200_000 }).toBe('done');
  expect((await loom.crawls.history(id))[0]).toMatchObject({ pages: 2, factsRemoved: 0 });
  expect(await loom.crawls.page(id, `${site.origin}/Ann`)).toMatchObject({ outcome: 'added' });
  expect(await parts.database.selectFrom('pageBodies').select('state').execute()).toEqual([
    { state: 'kept' },
    { state: 'kept' },
  ]);
});

test('a schedule fires once, and one server runs the crawl, however many servers share the database', async () => {
  const site = await siteOf(people('Ann'));
  const databaseUrl = await newDatabase();
  const servers = await Promise.all([1, 2, 3].map(() => serverOf({ databaseUrl })));
  const { id } = await harvest(servers[0], site.index);
  site.requests.length = 0;
  site.pages['/Bob'] = (_request, response) => setTimeout(() => response.end(person('Bob')), 2500);

  const parts = await openParts(servers[0].loom.settings);
  await parts.database.updateTable('providers').set({ nextCrawlAt: new Date().toISOString() }).execute();
  await closeParts(parts);
  const history = () => servers[1].loom.crawls.history(id);
  const fetching = async () => (await history()).filter(({ trigger }) => trigger !== 'refresh');
  await expect
    .poll(fetching, { timeout: 200_000 })
    .toMatchObject([{ trigger: 'schedule', status: 'done' }, {}]);
  expect(site.requests.toSorted()).toEqual(['/Ann', '/Bob', '/index.txt', '/robots.txt']);
  for (const server of servers) {
    await server.waitForCrawl((await history())[0].id);
    expect(await server.select('SELECT * { ?who schema:jobTitle [] }')).toHaveLength(2);
  }
});

test.each([
  ['databaseUrl', 'postgresql://someone:secret@HOST/none'],
  ['queueUrl', 'redis://:secret@HOST'],
])('a server does not start without the service that %s names, and says so', async (key, url) => {
  const name = `ONTOLOOM_${key.replace(/[A-Z]/g, '_$&').toUpperCase()}`;
  const env = { [name]: url.replace('HOST', `127.0.0.1:${await freePort()}`) };
  const { code, stderr } = await runCommand(['serve', '--port', '0', '--data', folderOf()], { env });
  expect(code).toBe(1);
  expect(stderr).toContain(`(${key}) cannot be used: connect ECONNREFUSED`);
  expect(stderr).not.toContain('secret');
});
