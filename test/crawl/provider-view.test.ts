import { expect, test } from 'vitest';
import { runCommand } from '../support/command.js';
import { exportOf, folderOf, harvest, people, person, serverOf, sharedServer, siteOf } from './harvest.js';

const server = sharedServer();
const NAME = '<https://schema.org/name>';

test("a provider reads its last and next crawl, each URL's outcome, and what changed", async () => {
  const site = await siteOf({ ...people('Ann', 'Bob'), '/lost': 404, '/broken': 500 });
  const { id, token, crawl } = await harvest(server, site.index);
  site.pages['/Ann'] = person('Ann').replace('"name":"Ann"', '"name":"Anna"');
  const last = await crawl();
  const get = async (path) => (await server.call('GET', path, { token })).json;

  expect(await get(`/api/providers/${id}/status`)).toMatchObject({
    lastCrawl: { id: last.id, status: 'partial', pages: 4, factsAdded: 1, factsRemoved: 1 },
    nextCrawlAt: expect.any(String),
    outcomes: { changed: 1, unchanged: 1, gone: 1, failed: 1 },
  });
  expect((await get(`/api/providers/${id}/crawls`)).map(({ trigger }) => trigger)).toEqual([
    'request',
    'registration',
  ]);

  const first = await get(`/api/providers/${id}/pages?limit=3`);
  const rest = await get(`/api/providers/${id}/pages?limit=3&after=${encodeURIComponent(first.next)}`);
  expect([...first.pages, ...rest.pages].map(({ outcome }) => outcome)).toEqual([
    'changed',
    'unchanged',
    'failed',
    'gone',
  ]);
  expect(rest).toMatchObject({ total: 4, next: null });
  expect(await get(`/api/providers/${id}/pages?contains=bro`)).toMatchObject({
    pages: [{ httpStatus: 500 }],
  });

  const change = {
    added: [['<urn:person:Ann>', NAME, '"Anna"']],
    removed: [['<urn:person:Ann>', NAME, '"Ann"']],
  };
  expect(await get(`/api/crawls/${last.id}/changes`)).toEqual({
    changes: [{ url: `${site.origin}/Ann`, ...change }],
    next: null,
  });
  expect(await get(`/api/providers/${id}/page?url=${site.origin}/Ann`)).toMatchObject({ lastChange: change });
});

test("a provider's view is closed to others", async () => {
  const site = await siteOf(people('Ann'));
  const [mine, theirs] = [await harvest(server, site.index), await harvest(server, site.index)];
  for (const [method, path] of [
    ['GET', `/api/crawls/${mine.first.id}`],
    ['GET', `/api/crawls/${mine.first.id}/changes`],
    ['POST', `/api/crawls/${mine.first.id}/cancel`],
    ['GET', `/api/providers/${mine.id}/pages`],
    ['POST', `/api/providers/${mine.id}/crawls`],
    ['POST', `/api/providers/${mine.id}/confirm-removal`],
  ]) {
    expect((await server.call(method, path)).status).toBe(401);
    expect((await server.call(method, path, { token: theirs.token })).status).toBe(403);
  }
});

test('a preview needs a token, reads a URL or pasted HTML, and stores nothing', async () => {
  const site = await siteOf({ '/index.txt': '/Ann', ...people('Ann', 'Bob') });
  const { id, token } = await harvest(server, site.index);
  const before = await exportOf(server.loom, id);
  for (const json of [{ url: `${site.origin}/Bob` }, { html: person('Bob') }]) {
    expect((await server.call('POST', '/api/preview', { json })).status).toBe(401);
    const { graphs } = (await server.call('POST', '/api/preview', { json, token })).json;
    expect(graphs.flatMap(({ triples }) => triples)).toContainEqual(['<urn:person:Bob>', NAME, '"Bob"']);
  }
  expect(
    (await server.call('POST', '/api/preview', { json: { url: `${site.origin}/no` }, token })).json.detail,
  ).toMatch(/404/);
  expect(await exportOf(server.loom, id)).toBe(before);
});

test('new shapes and a new choice of extractors apply to the kept pages with no request', async () => {
  const own = await serverOf();
  const site = await siteOf(people('Ann'));
  const provider = await harvest(own, site.index, { extractors: ['annotations'] });
  site.requests.length = 0;
  await own.admin('PATCH', `/api/providers/${provider.id}`, { json: { extractors: ['embedded'] } });
  expect(await provider.names()).toEqual(['Ann']);

  const body = `@prefix sh: <http://www.w3.org/ns/shacl#> . @prefix s: <https://schema.org/> .
    [] a sh:NodeShape ; sh:targetClass s:Person ; sh:property [ sh:path s:email ; sh:minCount 1 ] .`;
  await own.admin('PUT', '/api/shapes/people', { body });
  await expect
    .poll(async () => JSON.stringify((await provider.page('/Ann')).diagnostics), { timeout: 60_000 })
    .toMatch(/email/);
  expect(site.requests).toEqual([]);
  await expect(own.admin('PUT', '/api/shapes/none', { body: '<urn:a> <urn:b> 1 .' })).rejects.toThrow(
    /no SHACL shape/,
  );
});

test('the webhook tells once of a registration, a held removal and a failing provider', async () => {
  const events: string[] = [];
  const receiver = await siteOf({
    '/hook': async (request, response) =>
      response.end(String(events.push(JSON.parse((await request.toArray()).join('')).event))),
  });
  const site = await siteOf(people('Ann'));
  const own = await serverOf({ webhookUrl: `${receiver.origin}/hook`, allowHosts: [site.host] });
  await own.call('POST', '/api/providers', {
    json: { name: 'New', email: 'a@example.org', index: site.index },
  });
  const provider = await harvest(own, site.index);
  for (const index of ['', '', 500, 500]) {
    site.pages['/index.txt'] = index;
    await provider.crawl();
  }
  await expect
    .poll(() => events, { timeout: 30_000 })
    .toEqual(['registration', 'removal-held', 'provider-failing']);
});

test('`crawl` allows the origin typed, recrawls the same provider, and tells the result by its exit code', async () => {
  const site = await siteOf(people('Ann', 'Bob'));
  const data = ['--data', folderOf()];
  const first = await runCommand(['crawl', site.index, '--extractors', 'embedded', '--json', ...data]);
  expect(first.code).toBe(0);
  const { providerId } = JSON.parse(first.stdout);

  site.pages['/Bob'] = 500;
  const second = await runCommand(['crawl', site.index, ...data]);
  expect(second).toMatchObject({
    code: 3,
    stdout: expect.stringContaining(`${providerId}: partial. 2 pages`),
  });
  const pages = await runCommand(['harvest', 'pages', providerId, '--outcome', 'failed', ...data]);
  expect(pages.stdout).toMatch(/\/Bob: failed, 5 facts\n.*answered 500/);
  expect((await runCommand(['crawl', 'pages.txt', ...data])).code).toBe(2);
});

test('a page whose only script is JSON-LD gets no hint to turn on rendering', async () => {
  const site = await siteOf({ '/page': '<script type="application/ld+json">{}</script>' });
  expect(await (await harvest(server, site.index)).codesOf('/page')).toEqual([]);
});
