import { afterEach, expect, test, vi } from 'vitest';
import { startServer } from '../support/server.js';
import { folderOf, harvest, people, person, serverOf, siteOf } from './harvest.js';

const DAY = 86_400_000;
const PATIENCE = { timeout: 60_000 };

function travel(days: number) {
  vi.useFakeTimers({ toFake: ['Date'], now: Date.now() + days * DAY, shouldAdvanceTime: true });
}

afterEach(() => void vi.useRealTimers());

async function crawlsOf({ loom }, id: string) {
  return (await loom.crawls.history(id)).map(({ trigger, status }) => `${trigger} ${status}`);
}

test('runs missed while the server was down are made up for once, and old crawls are forgotten', async () => {
  const site = await siteOf(people('Ann'));
  const data = folderOf();
  const before = await startServer({ data });
  const { id } = await harvest(before, site.index);
  await before.close();

  travel(40);
  const server = await serverOf({ data });
  await expect.poll(() => crawlsOf(server, id), PATIENCE).toEqual(['schedule done']);
  expect(Date.parse((await server.loom.crawls.status(id)).nextCrawlAt!)).toBeGreaterThan(
    Date.now() + DAY / 2,
  );
});

test('a scheduled crawl trusts an unchanged lastmod for a week, and a requested one never does', async () => {
  const index = '<urlset><url><loc>/a</loc><lastmod>2024-01-01</lastmod></url></urlset>';
  const site = await siteOf({ '/index.txt': index, '/a': person('Ann') });
  const server = await serverOf();
  const provider = await harvest(server, site.index);
  const scheduledAfter = async (days: number) => {
    const earlier = await crawlsOf(server, provider.id);
    travel(days);
    await expect.poll(() => crawlsOf(server, provider.id), PATIENCE).toEqual(['schedule done', ...earlier]);
    return provider.names();
  };

  site.pages['/a'] = person('Bob');
  expect(await scheduledAfter(1.1)).toEqual(['Ann']);
  await provider.crawl();
  expect(await provider.names()).toEqual(['Bob']);
  site.pages['/a'] = person('Cy');
  expect(await scheduledAfter(7.1)).toEqual(['Cy']);
});

test('a failed crawl is tried again before its schedule', async () => {
  const server = await serverOf();
  const { id } = await harvest(server, (await siteOf({ '/robots.txt': 503 })).index);
  expect(Date.parse((await server.loom.crawls.status(id)).nextCrawlAt!)).toBeLessThan(Date.now() + DAY / 24);
});
