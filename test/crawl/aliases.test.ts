import { expect, test } from 'vitest';
import { answer, exportOf, harvest, NOTICE, person, redirect, sharedServer, siteOf } from './harvest.js';

const server = sharedServer();

/** `/a` and `/b` lead to `/page`. */
async function harvestOf(...listed: string[]) {
  const state = { listed, page: person('Ann'), a: redirect('/page') };
  const site = await siteOf({
    '/list.txt': (_request, response) => response.end(state.listed.join('\n')),
    '/page': (_request, response) => response.setHeader('content-type', 'text/html').end(state.page),
    '/a': (request, response) => state.a(request, response),
    '/b': redirect('/page'),
  });
  const provider = await harvest(server, `${site.origin}/list.txt`);
  const count = async (text: string) => (await exportOf(server.loom, provider.id)).split(text).length - 1;
  return { state, provider, count };
}

test('a page that several listed URLs lead to has its facts once, and each URL is recorded', async () => {
  const { provider, count } = await harvestOf('/a', '/b', '/page');
  expect([await count('"Ann"'), await count('WebPage>'), await count('listedAs>')]).toEqual([1, 1, 2]);
  expect([await provider.codesOf('/a'), await provider.codesOf('/page')]).toEqual([['same-page'], []]);
  expect(await provider.crawl()).toMatchObject({ factsAdded: 0, factsRemoved: 0 });
});

test('the facts stay when the URL that held them is no longer listed', async () => {
  const { state, provider, count } = await harvestOf('/a', '/page');
  state.listed = ['/a'];
  await provider.crawl();
  expect([await count('"Ann"'), await provider.codesOf('/a')]).toEqual([1, []]);
});

test('a change of the page arrives although the URL that held its facts fails', async () => {
  const { state, provider } = await harvestOf('/a', '/b');
  Object.assign(state, { a: answer(403), page: person('Bob') });
  await provider.crawl();
  expect(await provider.names()).toEqual(['Bob']);
});

test('a maintenance notice behind all the URLs removes nothing', async () => {
  const { state, provider } = await harvestOf('/a', '/page');
  state.page = NOTICE;
  await provider.crawl();
  expect(await provider.names()).toEqual(['Ann']);
});
