/** 749 saved pages of real sites, harvested through the whole server and held against what extruct finds. */

import { readdirSync, readFileSync } from 'node:fs';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { dataSetPath, readJsonLines } from '../../bench/data-sets.js';
import type { TestServer } from '../support/server.js';
import { rowsOf, startServer } from '../support/server.js';
import type { Site } from '../support/site.js';
import { startSite } from '../support/site.js';

const HARVEST_TIMEOUT_MS = 600_000;

let site: Site;
let server: TestServer;
let provider;

beforeAll(async () => {
  const pages = ['aeb', 'wcxb'].flatMap((set) =>
    readdirSync(dataSetPath(set, 'pages')).map((file) => [
      `/${file}`,
      readFileSync(dataSetPath(set, 'pages', file)),
    ]),
  );
  site = await startSite(Object.fromEntries(pages));
  server = await startServer({ extractionWorkers: 2, replicas: 2 });
  provider = await server.harvest(site.index, { extractors: ['annotations', 'embedded'] });
}, HARVEST_TIMEOUT_MS);

afterAll(async () => {
  await server.close();
  await site.close();
});

test('the crawl ends with every page', () => {
  expect(provider.crawl).toMatchObject({ status: 'done', pages: 749 });
});

test("at least 98% of extruct's page and type pairs are found, and each miss has a diagnostic", async () => {
  const rows = await server.select(`
    PREFIX prov: <http://www.w3.org/ns/prov#>
    SELECT DISTINCT ?page ?type { ?graph prov:wasDerivedFrom ?page; <urn:ontoloom:vocab:extractor> "embedded" . GRAPH ?graph { ?item a ?type } }`);
  const found = new Set(
    rows.map(({ page, type }) => `${page} ${decodeURIComponent(type!.split(/[/#]/).at(-1)!)}`),
  );
  const pairs = readJsonLines<{ id: string; types: string[] }>(dataSetPath('extruct-items.jsonl')).flatMap(
    ({ id, types }) => types.map((type) => ({ url: `${site.origin}/${id}.html`, type })),
  );
  const misses = pairs.filter(({ url, type }) => !found.has(`${url} ${type}`));
  console.log(`Found ${pairs.length - misses.length} of ${pairs.length} pairs.`);
  expect(misses.length / pairs.length).toBeLessThanOrEqual(0.02);

  const { pages } = await server.admin('GET', `/api/providers/${provider.id}/pages?limit=1000`);
  expect(pages).toHaveLength(749);
  const explained = new Set(pages.filter((page) => page.diagnostics.length > 0).map((page) => page.url));
  expect(misses.filter(({ url }) => !explained.has(url))).toEqual([]);
});

test.each(['articles', 'products', 'organizations'])('the template %s has answers', async (name) => {
  expect(rowsOf(await server.admin('GET', `/api/templates/${name}`)).length).toBeGreaterThan(20);
});
