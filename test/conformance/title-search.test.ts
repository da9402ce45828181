import { afterAll, beforeAll, expect, it } from 'vitest';
import { realPages } from '../../bench/real-pages.js';
import { startServer } from '../support/server.js';
import { startSite } from '../support/site.js';

const pages = realPages();
let site;
let server;

beforeAll(async () => {
  site = await startSite(pages);
  server = await startServer();
  await server.harvest(site.index, { extractors: ['embedded', 'content'] });
}, 600_000);
afterAll(async () => {
  await server.close();
  await site.close();
});

it('puts a real page first in at least 95% of the searches for its title', async () => {
  const titled = await server.select(
    'SELECT ?page ?title { ?graph ol:extractor "page"; prov:wasDerivedFrom ?page GRAPH ?graph { ?page dcterms:title ?title } }',
  );
  expect(titled.length).toBeGreaterThan(0.9 * Object.keys(pages).length);

  const misses = [];
  for (const { page, title } of titled) {
    const { hits } = await server.admin(
      'GET',
      `/api/search?${new URLSearchParams({ q: title, limit: '1' })}`,
    );
    if (hits[0]?.iri !== page) misses.push(`${title} -> ${hits[0]?.label}`);
  }
  console.info(`First in ${titled.length - misses.length} of ${titled.length} searches.`);
  expect(misses.length / titled.length, misses.join('\n')).toBeLessThanOrEqual(0.05);
});
