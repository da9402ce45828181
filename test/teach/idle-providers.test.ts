/** A lesson or a choice that is taken back takes its facts along, whatever state their provider is in. */

import { afterEach, beforeEach, expect, test } from 'vitest';
import { sharedServer } from '../crawl/harvest.js';
import { EXAMPLES, TEXTS } from '../language/topics/examples.js';
import type { Site } from '../support/site.js';
import { startSite } from '../support/site.js';

const WRAPPER = 'name: match\npages: { url: /* }\nclass: schema:Event\nfields: { name: h1 }\n';

const server = sharedServer();
let site: Site;
let provider: { id: string; token: string };

beforeEach(async () => {
  site = await startSite({
    '/match': `<main><h1>Final</h1><p>${TEXTS.Football[0]}</p><b onto="page:Researcher[lastName=body]">Holt</b></main>`,
  });
  await server.admin('PUT', '/api/topics/subjects', { json: { examples: EXAMPLES } });
  provider = await server.harvest(site.index, { schedule: 'manual' });
});
afterEach(() => Promise.all([server.admin('DELETE', `/api/providers/${provider.id}`), site.close()]));

const count = async (pattern: string) => (await server.select(`SELECT DISTINCT ?s { ${pattern} }`)).length;
const topics = () => count('?s ?has [ rdfs:label "Football" ]');
const change = (json: object, token?: string) =>
  server.admin('PATCH', `/api/providers/${provider.id}`, { json, ...(token && { token }) });

test.each([
  ['suspended', () => change({ status: 'suspended' })],
  ['pending', () => change({ index: 'https://example.org/moved' }, provider.token)],
])('while it is %s, and with no fetching', async (status, enter) => {
  const path = `/api/providers/${provider.id}/wrappers/match`;
  await server.admin('PUT', path, { body: WRAPPER });
  expect((await enter()).status).toBe(status);
  site.requests.length = 0;

  expect(await topics()).toBeGreaterThan(0);
  await server.admin('DELETE', '/api/topics/subjects');
  expect(await topics()).toBe(0);

  expect(await count('?s a schema:Event')).toBe(1);
  await server.admin('DELETE', path);
  expect(await count('?s a schema:Event')).toBe(0);

  expect(await count('?s ka:lastName "Holt"')).toBe(1);
  await change({ extractors: ['content'] });
  expect(await count('?s ka:lastName "Holt"')).toBe(0);
  expect(site.requests).toEqual([]);
});

test.each([
  ['fails', (answer: () => void) => answer()],
  ['is cancelled', (_answer: () => void, id: string) => server.admin('POST', `/api/crawls/${id}/cancel`)],
  ['ends with a suspension', () => change({ status: 'suspended' })],
])('when the crawl that should have done it %s', async (_how, end) => {
  const answers: (() => void)[] = [];
  site.pages['/index.txt'] = (_request, response) => answers.push(() => response.writeHead(404).end());
  const { id } = await server.admin('POST', `/api/providers/${provider.id}/crawls`);
  await expect.poll(() => answers.length).toBe(1);
  const deletion = server.admin('DELETE', '/api/topics/subjects');
  // The server's clock has then seen the deletion, and left it to the crawl under way.
  await new Promise((resolve) => setTimeout(resolve, 2500));
  await end(answers[0], id);
  await deletion;
  await expect.poll(topics).toBe(0);
});
