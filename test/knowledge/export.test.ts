import { expect, test } from 'vitest';
import { harvest, serverOf, siteOf } from '../crawl/harvest.js';

test('an export never lacks a fact without saying so', async () => {
  const site = await siteOf({ '/a.ttl': '<#ann> <https://schema.org/name> "Ann", "Ann\\u0008e" .' });
  const server = await serverOf();
  await harvest(server, site.index);

  const refusal = await server.call('GET', '/api/export?format=rdfxml');
  expect(refusal.status).toBe(406);
  expect(refusal.text).toMatch(/schema.org\/name> of <[^>]*#ann>.*Ask for Turtle/);
  expect((await server.call('GET', '/api/export?format=rdfxml&layers=inferred')).status).toBe(200);
  expect((await server.call('GET', '/api/export?format=ntriples')).text).toContain('"Ann\\be"');
  expect((await server.call('GET', '/api/site-ontology')).text).toMatch(/Facts left out, .*: 1\./);
});
