/** The query service of a real server process, while it is crawled and flooded. */

import { rmSync } from 'node:fs';
import { afterEach, beforeEach, expect, it } from 'vitest';
import { usageOf } from '../../bench/process-tree.js';
import { spawnServer } from '../support/command.js';
import { ADMIN_TOKEN, rowsOf, temporaryFolder } from '../support/server.js';
import type { Site } from '../support/site.js';
import { startSite } from '../support/site.js';

const PAGES = 20;
const CROSS_PRODUCT = 'SELECT (COUNT(*) AS ?n) { ?a ?b ?c . ?d ?e ?f . ?g ?h ?i FILTER(?g NOT IN (?a, ?d)) }';

let data: string;
let site: Site;
let server: Awaited<ReturnType<typeof spawnServer>>;

beforeEach(async () => {
  data = temporaryFolder();
  site = await startSite();
  const env = { ONTOLOOM_QUERY_TIMEOUT_MS: '3000', ONTOLOOM_TRUSTED_PROXIES: 'loopback' };
  server = await spawnServer(['serve', '--data', data, '--allow-host', site.host], {
    env,
    isAsDeployed: true,
  });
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

it('shows no reader half a page, also while runs are merged', async () => {
  const provider = await harvest(200);
  const crawls = { areOver: false };
  const crawling = (async () => {
    for (let edition = 1; edition <= 12; edition++) {
      for (let page = edition % 3; page < PAGES; page += 3) writePage(page, edition, 200);
      await server.crawl(provider.id);
    }
  })().finally(() => (crawls.areOver = true));
  while (!crawls.areOver) {
    const pages =
      await server.select(`SELECT (COUNT(*) AS ?notes) (COUNT(DISTINCT ?edition) AS ?editions) (RAND() AS ?r) {
      ?s <https://example.org/note> ?note
      GRAPH ?g { ?s ?p ?note }
      BIND(STRAFTER(?note, "edition") AS ?edition)
    } GROUP BY ?g`);
    expect(pages.map(({ notes, editions }) => `${notes} ${editions}`)).toEqual(Array(PAGES).fill('200 1'));
  }
  await crawling;
});

it(
  'keeps memory flat over 50 recrawls that each change a tenth of the facts',
  { timeout: 600_000 },
  async () => {
    const facts = 5000;
    const provider = await harvest(facts);
    const samples: number[] = [];
    for (let edition = 1; edition <= 50; edition++) {
      for (const page of [edition, edition + PAGES / 2]) writePage(page % PAGES, edition, facts);
      await server.crawl(provider.id);
      expect(
        await server.select(`SELECT ?s { ?s ?p "Note 0 on page ${edition % PAGES}, in edition ${edition}" }`),
      ).toHaveLength(1);
      samples.push(usageOf(server.child.pid!).megabytes);
    }
    expect(Math.max(...samples.slice(25))).toBeLessThan(1.2 * Math.max(...samples.slice(0, 25)));
  },
);
