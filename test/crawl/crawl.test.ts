import { expect, test } from 'vitest';
import { startServer } from '../support/server.js';
import { startSite } from '../support/site.js';

test('harvests the pages of an index', async () => {
  const site = await startSite({ '/a': '<title>A</title><p>Text', '/b': '<title>B</title><p>Text' });
  const server = await startServer();
  const { id, crawl } = await server.harvest(site.index);
  expect(crawl).toMatchObject({ status: 'done', pages: 2, outcomes: { added: 2 } });
  expect(await server.crawl(id)).toMatchObject({ status: 'done', outcomes: { unchanged: 2 }, factsAdded: 0 });
  delete site.pages['/b'];
  expect((await server.crawl(id)).factsRemoved).toBeGreaterThan(0);
  await server.close();
  await site.close();
});
