import { afterEach, expect, test } from 'vitest';
import { openDatabase } from '../../dist/store/database.js';
import { startServer } from '../support/server.js';
import {
  datedSitemap,
  folderOf,
  harvest,
  people,
  person,
  scheduledCrawl,
  serverOf,
  sharedServer,
  siteOf,
  travel,
} from './harvest.js';

const DAY = 86_400_000;
const PATIENCE = { timeout: 60_000 };

const server = sharedServer();

// Otherwise their crawls would fall due when a later test moves the clock.
afterEach(async () => {
  for (const { id } of await server.admin('GET', '/api/providers')) await server.loom.providers.delete(id);
});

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
  const after = await serverOf({ data });
  await expect.poll(() => crawlsOf(after, id), PATIENCE).toEqual(['schedule done']);
  expect(Date.parse((await after.loom.crawls.status(id)).nextCrawlAt!)).toBeGreaterThan(Date.now() + DAY / 2);
});

test('a scheduled crawl trusts an unchanged lastmod for a week, and a requested one never does', async () => {
  const index = '<urlset><url><loc>/a</loc><lastmod>2024-01-01</lastmod></url></urlset>';
  const site = await siteOf({ '/index.txt': index, '/a': person('Ann') });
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
  const { id } = await harvest(server, (await siteOf({ '/robots.txt': 503 })).index);
  expect(Date.parse((await server.loom.crawls.status(id)).nextCrawlAt!)).toBeLessThan(Date.now() + DAY / 24);
});

test('a lastmod vouches only for a fetch after the day or month that it names', async () => {
  const now = new Date().toISOString();
  const index = datedSitemap({ '/a': now.slice(0, 10), '/b': now.slice(0, 7), '/c': '2024-01-01' });
  const site = await siteOf({
    '/index.txt': index,
    '/a': person('Ann'),
    '/b': person('Bob'),
    '/c': person('Cy'),
  });
  const provider = await harvest(server, site.index);
  Object.assign(site.pages, { '/a': person('Anna'), '/b': person('Bobby') });
  site.requests.length = 0;
  await scheduledCrawl(server, provider.id);
  expect(await provider.names()).toEqual(['Anna', 'Bobby', 'Cy']);
  expect(site.requests).not.toContain('/c');
});

test('an unchanged lastmod does not keep a page that robots.txt has come to disallow', async () => {
  const site = await siteOf({
    '/index.txt': datedSitemap({ '/Ann': '2024-01-01', '/Bob': '2024-01-01' }),
    ...people('Ann', 'Bob'),
  });
  const provider = await harvest(server, site.index);
  site.pages['/robots.txt'] = 'User-agent: *\nDisallow: /Bob';
  await scheduledCrawl(server, provider.id);
  expect(await provider.names()).toEqual(['Ann']);
});

test('a schedule that runs out does so for its own provider alone', async () => {
  const site = await siteOf(people('Ann'));
  const schedule = new Date(Date.now() + DAY / 2).toISOString().slice(0, 16).replace('T', ' ');
  const once = await harvest(server, site.index, { schedule });
  const daily = await harvest(server, site.index);
  await scheduledCrawl(server, daily.id);
  await expect.poll(() => crawlsOf(server, once.id), PATIENCE).toContain('schedule done');
  expect(await server.loom.crawls.status(once.id)).toMatchObject({ nextCrawlAt: null });
  await server.loom.providers.change(once.id, { status: 'suspended' });
  expect(await server.loom.providers.change(once.id, { status: 'active' })).toMatchObject({
    status: 'active',
  });
});

test('a provider cannot go below the shortest interval, and the operator can', async () => {
  const { index } = await siteOf(people('Ann'));
  const { id, token } = await harvest(server, index, { schedule: '10m' });
  const change = (json: object) => server.call('PATCH', `/api/providers/${id}`, { token, json });
  expect(await change({ name: 'Renamed', schedule: '10m' })).toMatchObject({ status: 200 });
  for (const schedule of ['59m', '* * * * * *', '0,30 3 1 1 *']) {
    expect(await change({ schedule })).toMatchObject({
      status: 400,
      text: expect.stringMatching(/minScheduleMinutes/),
    });
  }
  for (const schedule of ['hourly', '0 * * * *', 'manual']) {
    expect(await change({ schedule })).toMatchObject({ status: 200 });
  }
  const json = { name: 'Eager', email: 'a@example.org', index, schedule: '1s' };
  expect(await server.call('POST', '/api/providers', { json })).toMatchObject({ status: 400 });
});

test.for(['1s', '* * * * *'])(
  'the stored schedule %s is held to the limit until the operator sets it',
  async (schedule) => {
    const { id } = await harvest(server, (await siteOf(people('Ann'))).index);
    // As a version without the limit left it.
    const database = await openDatabase(server.loom.settings);
    await database.updateTable('providers').set({ schedule, scheduledBy: null }).execute();
    await database.destroy();
    const minutesToNext = async () =>
      (Date.parse((await server.loom.crawls.status(id)).nextCrawlAt!) - Date.now()) / 60_000;

    await scheduledCrawl(server, id);
    expect(await minutesToNext()).toBeGreaterThan(55);
    expect(await minutesToNext()).toBeLessThanOrEqual(60);
    await server.loom.providers.change(id, { schedule });
    travel(0.001);
    await expect.poll(minutesToNext, PATIENCE).toBeLessThan(2);
  },
);

test('the schedule resumes after the clock was a year ahead, and trusts nothing fetched then', async () => {
  const site = await siteOf({ '/index.txt': datedSitemap({ '/a': '2024-01-01' }), '/a': person('Ann') });
  const provider = await harvest(server, site.index);
  await scheduledCrawl(server, provider.id, 365);
  travel(-365);
  await expect
    .poll(async () => Date.parse((await server.loom.crawls.status(provider.id)).nextCrawlAt!) - Date.now())
    .toBeLessThanOrEqual(DAY);
  site.pages['/a'] = person('Bob');
  await scheduledCrawl(server, provider.id);
  expect(await provider.names()).toEqual(['Bob']);
});
