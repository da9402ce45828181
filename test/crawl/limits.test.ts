import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import {
  answer,
  folderOf,
  harvest,
  people,
  person,
  redirect,
  serverOf,
  sharedServer,
  siteOf,
} from './harvest.js';

const server = sharedServer({ maxIndexBytes: 100_000, maxProviderUrls: 5, maxStoredTriples: 25 });

/** Gzip members in a row are one stream: this one unpacks to 4 GB. */
const BOMB = Buffer.concat(Array(4000).fill(gzipSync(Buffer.alloc(1_000_000, 'a'))));

test('a bomb, an endless or dripping body, a loop, deep nesting and a hang each cost one page', async () => {
  const hanging = join(folderOf(), 'hanging.mjs');
  const page = 'page({ url }) { while (url.endsWith("/hang")); return { triples: [] }; }';
  writeFileSync(hanging, `export default { name: 'hanging', version: 1, ${page} };`);
  const site = await siteOf({
    ...people('Ann'),
    '/bomb': answer(200, { 'content-encoding': 'gzip' }, BOMB),
    '/endless': (_request, response) => {
      const pour = () => response.write(Buffer.alloc(100_000, 'a'));
      response.on('drain', pour);
      pour();
    },
    '/drip': (_request, response) => {
      const timer = setInterval(() => response.write('a'), 100);
      response.on('close', () => clearInterval(timer));
    },
    '/loop': redirect('/loop'),
    '/deep': '<div>'.repeat(50_000),
    '/hang': '<p>Text',
  });
  const own = await serverOf({
    fetchTimeoutMs: 4000,
    extractionTimeoutMs: 4000,
    maxPageBytes: 1e6,
    extractorModules: [hanging],
  });
  const before = process.memoryUsage().arrayBuffers;

  const harvesting = harvest(own, site.index, { extractors: ['embedded', 'hanging'] });
  await expect.poll(() => site.requests, { timeout: 60_000 }).toContain('/drip');
  expect(await own.select('SELECT (1 AS ?one) {}')).toEqual([{ one: '1' }]);
  const provider = await harvesting;

  expect(process.memoryUsage().arrayBuffers - before).toBeLessThan(200_000_000);
  expect(provider.first.status).toBe('partial');
  expect(await provider.names()).toEqual(['Ann']);
  expect(await provider.codesOf('/bomb')).toEqual(['too-large']);
  expect(await provider.codesOf('/endless')).toEqual(['too-large']);
  expect(await provider.codesOf('/drip')).toEqual(['fetch-timeout']);
  expect(await provider.codesOf('/loop')).toEqual(['bad-redirect']);
  expect(await provider.page('/deep')).toMatchObject({
    outcome: 'failed',
    diagnostics: [{ message: expect.stringMatching(/maxPageNesting/) }],
  });
  expect(await provider.codesOf('/hang')).toEqual(['extraction-timeout']);
});

test.each([
  ['unpacks past its limit', gzipSync(Buffer.alloc(10_000_000, 'a')), /maxIndexBytes/],
  ['lists too many URLs', '/1\n/2\n/3\n/4\n/5\n/6', /maxProviderUrls/],
])('an index that %s is refused, with the name of the setting', async (_how, index, error) => {
  const site = await siteOf({ '/index.txt': index });
  expect((await harvest(server, site.index)).first).toMatchObject({
    status: 'failed',
    pages: 0,
    error: expect.stringMatching(error),
  });
});

test('a full store ends a crawl in part, and takes pages again once there is room', async () => {
  const names = ['Ann', 'Bob', 'Cy', 'Di', 'Eve'];
  const other = await harvest(server, (await siteOf({ '/a': person('Zoe') })).index);
  const provider = await harvest(server, (await siteOf(people(...names))).index);
  expect(provider.first).toMatchObject({
    status: 'partial',
    error: expect.stringMatching(/maxStoredTriples/),
  });
  expect(await provider.names()).toHaveLength(4);

  await server.loom.providers.delete(other.id);
  expect(await provider.crawl()).toMatchObject({ status: 'done' });
  expect(await provider.names()).toEqual(names);
});
