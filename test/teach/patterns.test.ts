import { afterAll, beforeAll, expect, test } from 'vitest';
import { runCommand } from '../support/command.js';
import { ADMIN_TOKEN, startServer } from '../support/server.js';
import { startSite } from '../support/site.js';

const article = (text: string) => `<article><p>${text}</p></article>`;
const examples = [
  { subject: 'Microsoft', object: 'Redmond' },
  { subject: 'IBM', object: 'Armonk' },
  { subject: 'Intel', object: 'Santa Clara' },
];

let server, site, provider;
beforeAll(async () => {
  server = await startServer();
  site = await startSite({
    '/a': article(
      'Servers at Microsoft’s headquarters in Redmond failed. The Armonk-based IBM has introduced a tool.',
    ),
    '/b': article(
      'Intel, Santa Clara, cut prices of its Pentium. The Seattle-based Boeing sold more planes.',
    ),
    '/c': article("Staff at Exxon's headquarters in Irving went home."),
  });
  provider = await server.harvest(site.index, { extractors: ['content', 'text'] });
});
afterAll(() => Promise.all([server.close(), site.close()]));

const locations = async (layers = 'mined') => {
  const rows = await server.select(
    'SELECT ?firm ?town { [ rdfs:label ?firm ] schema:location [ rdfs:label ?town ] } ORDER BY ?firm',
    { layers },
  );
  return rows.map(({ firm, town }) => `${firm}=${town}`);
};

test('patterns give facts only while approved, on kept pages and in later crawls', async () => {
  const set = await server.admin('POST', '/api/patterns', {
    json: { property: 'schema:location', examples },
  });
  expect(set).toMatchObject({
    name: 'location',
    subjectType: 'organization',
    objectType: 'place',
    pagesRead: 3,
  });
  expect(set.pairs).toContainEqual(
    expect.objectContaining({ subject: 'Boeing', object: 'Seattle', page: `${site.origin}/b` }),
  );
  expect(await locations()).toEqual([]);

  await server.admin('PUT', '/api/patterns/location/approved', {
    json: { patterns: ['{object}-based {subject}'] },
  });
  expect(await locations()).toEqual(['Boeing=Seattle', 'IBM=Armonk']);
  expect(await locations('stated')).toEqual([]);

  site.pages['/d'] = article('The Espoo-based Nokia hired more staff.');
  await server.crawl(provider.id);
  expect(await locations()).toContain('Nokia=Espoo');

  const again = await server.admin('POST', '/api/patterns', {
    json: { property: 'schema:location', examples },
  });
  expect(again.patterns.filter(({ approved }) => approved)).toMatchObject([
    { text: '{object}-based {subject}' },
  ]);

  await server.admin('DELETE', '/api/patterns/location');
  expect(await locations()).toEqual([]);
});

test('the command line learns, approves and withdraws', async () => {
  const run = async (...words: string[]) => {
    const { stdout, stderr } = await runCommand(['patterns', ...words, '--server', server.url], {
      env: { ONTOLOOM_TOKEN: ADMIN_TOKEN },
    });
    return stdout + stderr;
  };
  const count = async () =>
    (await server.select('SELECT * { ?link rdfs:label "has its seat in" . ?firm ?link ?town }')).length;
  expect(await run('learn', 'has its seat in', 'Microsoft=Redmond', '--name', 'seat')).toMatch(
    /Exxon +Irving/,
  );
  await run('approve', 'seat', '1');
  expect(await count()).toBe(2);
  await run('withdraw', 'seat', 'all');
  expect(await count()).toBe(0);
});

test.each([
  [{ property: 'schema:locaton', examples }, 400, /no property/],
  [{ property: 'owl:sameAs', examples }, 400, /cannot state/],
  [{ property: 'nope:seat', examples }, 400, /prefix/],
  [{ property: 'seat', examples: [] }, 400, /examples/],
  [{ property: 'seat', examples: [{ subject: 'Sony', object: 'Tokyo' }] }, 400, /No sentence/],
  [{ property: 'seat', examples, provider: 'nobody' }, 404, /no provider/],
])('refuses to learn %j', async (json, status, detail) => {
  const reply = await server.call('POST', '/api/patterns', { token: ADMIN_TOKEN, json });
  expect([reply.status, reply.json.detail]).toEqual([status, expect.stringMatching(detail)]);
});

test('refuses a pattern without both slots', async () => {
  await server.admin('POST', '/api/patterns', { json: { property: 'town', examples } });
  const reply = await server.call('PUT', '/api/patterns/town/approved', {
    token: ADMIN_TOKEN,
    json: { patterns: ['{subject} in'] },
  });
  expect([reply.status, reply.json.detail]).toEqual([400, expect.stringContaining('is no pattern')]);
});

test('only the operator teaches patterns', async () => {
  expect((await server.call('GET', '/api/patterns', { token: provider.token })).status).toBe(403);
});
