/** The query service of a real server process, while it is crawled, flooded and killed. */

import { existsSync, readFileSync, rmSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { afterEach, beforeEach, expect, it, vi } from 'vitest';
import { usageOf } from '../../bench/process-tree.js';
import { spawnServer } from '../support/command.js';
import { ADMIN_TOKEN, rowsOf, temporaryFolder } from '../support/server.js';
import type { Site } from '../support/site.js';
import { startSite } from '../support/site.js';

const PAGES = 20;
const PATIENT = { timeout: 100_000, interval: 100 };
const CROSS_PRODUCT = 'SELECT (COUNT(*) AS ?n) { ?a ?b ?c . ?d ?e ?f . ?g ?h ?i }';

let data: string;
let site: Site;
let server: Awaited<ReturnType<typeof spawnServer>>;

beforeEach(async () => {
  data = temporaryFolder();
  site = await startSite();
  const env = { ONTOLOOM_QUERY_TIMEOUT_MS: '3000', ONTOLOOM_TRUSTED_PROXIES: 'loopback' };
  server = await spawnServer(['serve', '--data', data, '--allow-host', site.host], { env });
});
afterEach(async () => {
  await server.stop();
  await site.close();
  rmSync(data, { recursive: true });
});

function writePage(page: number, edition: number, facts: number) {
  const line = (fact: number) =>
    `<https://example.org/thing/${page}/${fact}> <https://example.org/note> "Note ${fact} on page ${page}, in edition ${edition}" .\n`;
  site.pages[`/${page}.ttl`] = Array.from({ length: facts }, (_none, fact) => line(fact)).join('');
}

function harvest(facts: number) {
  for (let page = 0; page < PAGES; page++) writePage(page, 0, facts);
  return server.harvest(site.index, { extractors: ['embedded'] });
}

async function replicas() {
  const { pid } = server.child;
  const children = readFileSync(`/proc/${pid}/task/${pid}/children`, 'utf8').match(/\d+/g) ?? [];
  const commandOf = (child: string) => readFile(`/proc/${child}/cmdline`, 'utf8').catch(() => 'ended');
  const commands = await Promise.all(children.map(commandOf));
  return children.filter((_child, position) => commands[position].includes('replica-main')).map(Number);
}

const twoReplicas = () =>
  vi.waitFor(async () => {
    const found = await replicas();
    expect(found).toHaveLength(2);
    return found;
  }, PATIENT);
const from = (address: string) => ({ headers: { 'x-forwarded-for': address } });
const sendCrossProduct = () =>
  server.call('GET', `/sparql?query=${encodeURIComponent(CROSS_PRODUCT)}`, from('192.0.2.1'));

it("answers all of one client's template calls while another sends cross products, during a crawl", async () => {
  const provider = await harvest(200);
  const body = 'SELECT ?note WHERE { ?_thing_iri <https://example.org/note> ?note }';
  await server.call('PUT', '/api/templates/note', {
    token: ADMIN_TOKEN,
    body,
    headers: { 'content-type': 'application/sparql-query' },
  });

  const flood = { isOver: false };
  const flooding = Promise.all([1, 2, 3].map(sendCrossProduct)).finally(() => (flood.isOver = true));
  const crawling = (async () => {
    for (let edition = 1; !flood.isOver; edition++) {
      writePage(edition % PAGES, edition, 200);
      expect((await server.crawl(provider.id)).status).toBe('done');
    }
  })();
  for (let call = 0; !flood.isOver; call++) {
    const path = `/api/templates/note?thing=https://example.org/thing/${call % PAGES}/${call % 199}`;
    const reply = await server.call('GET', path, from('192.0.2.2'));
    expect(reply.status, reply.text).toBe(200);
    expect(rowsOf(reply.json)).toHaveLength(1);
  }
  expect((await flooding).map((reply) => reply.status)).toEqual([504, 504, 504]);
  await crawling;
});

it('replaces killed replicas, and misses no change meanwhile', async () => {
  const provider = await harvest(10);
  const count = async () => (await server.select('SELECT ?s { ?s <https://example.org/note> ?o }')).length;
  expect(await count()).toBe(200);
  const killed = await twoReplicas();
  for (const pid of killed) process.kill(pid, 'SIGKILL');
  writePage(0, 1, 11);
  await server.crawl(provider.id);
  expect(await count()).toBe(201);
  expect((await twoReplicas()).filter((pid) => killed.includes(pid))).toEqual([]);
});

it('leaves no replica behind after kill -9, not even a busy one', async () => {
  await harvest(200);
  await server.select('SELECT * {}');
  const orphans = await twoReplicas();
  const cpuSeconds = () => orphans.reduce((sum, pid) => sum + usageOf(pid).cpuSeconds, 0);
  const before = cpuSeconds();
  const runaway = sendCrossProduct().catch(() => 'cut off');
  await vi.waitFor(() => expect(cpuSeconds()).toBeGreaterThan(before + 0.5), PATIENT);
  await server.stop('SIGKILL');
  expect(await runaway).toBe('cut off');
  // An ended process that nobody has waited for is still listed, with no memory.
  await vi.waitFor(
    () =>
      expect(orphans.filter((pid) => existsSync(`/proc/${pid}`) && usageOf(pid).megabytes > 0)).toEqual([]),
    PATIENT,
  );
});

it(
  'keeps memory flat over 20 recrawls that each change a tenth of the facts',
  { timeout: 600_000 },
  async () => {
    const facts = 5000;
    const provider = await harvest(facts);
    const samples: { replica: number; server: number }[] = [];
    for (let edition = 1; edition <= 20; edition++) {
      for (const page of [edition, edition + PAGES / 2]) writePage(page % PAGES, edition, facts);
      await server.crawl(provider.id);
      expect(
        await server.select(`SELECT ?s { ?s ?p "Note 0 on page ${edition % PAGES}, in edition ${edition}" }`),
      ).toHaveLength(1);
      const sizes = (await replicas()).map((pid) => usageOf(pid).megabytes);
      const total = usageOf(server.child.pid!).megabytes;
      samples.push({ replica: Math.max(...sizes), server: sizes.reduce((rest, size) => rest - size, total) });
    }
    for (const part of ['replica', 'server'] as const) {
      const peak = (half: typeof samples) => Math.max(...half.map((sample) => sample[part]));
      expect(peak(samples.slice(10)), part).toBeLessThan(1.2 * peak(samples.slice(0, 10)));
    }
  },
);
