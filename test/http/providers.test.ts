import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import type { TestServer } from '../support/server.js';
import { startServer } from '../support/server.js';
import { startSite } from '../support/site.js';

let server: TestServer;
beforeAll(async () => void (server = await startServer()));
afterAll(() => server.close());

async function siteAbout(lastName: string) {
  const site = await startSite({ '/home': `<b onto="page:Researcher[lastName=body]">${lastName}</b>` });
  onTestFinished(() => site.close());
  return site;
}

const register = (index: string, more = {}) =>
  server.call('POST', '/api/providers', {
    json: { name: 'Café Lab', email: 'lab@example.org', index, ...more },
  });
const knows = async (lastName: string) =>
  (await server.select(`SELECT ?r { ?r ka:lastName "${lastName}" }`)).length > 0;

test('nothing is fetched for a provider until the operator approves it', async () => {
  const site = await siteAbout('Ames');
  const { status, json: provider } = await register(site.index);
  const path = `/api/providers/${provider.id}`;
  expect([status, provider.status]).toEqual([201, 'pending']);
  expect(
    (await server.call('PATCH', path, { token: provider.token, json: { status: 'active' } })).status,
  ).toBe(403);
  expect((await server.call('GET', '/api/providers')).text).not.toContain(site.index);
  expect(site.requests).toEqual([]);

  await server.admin('PATCH', path, { json: { status: 'active' } });
  await expect.poll(() => knows('Ames'), { timeout: 60_000 }).toBe(true);
  expect((await server.call('GET', '/api/providers')).text).toContain(site.index);
});

test('moving the index to another origin, or turning on rendering, needs approval again', async () => {
  const site = await siteAbout('Berg');
  const { id, token } = await server.harvest(site.index);
  const change = async (json) =>
    (await server.call('PATCH', `/api/providers/${id}`, { token, json })).json.status;
  expect(await change({ index: `${site.origin}/other.txt`, schedule: 'weekly' })).toBe('active');
  expect(await change({ index: 'http://127.0.0.1:1/index.txt' })).toBe('pending');
  await server.admin('PATCH', `/api/providers/${id}`, { json: { index: site.index, status: 'active' } });
  expect(await change({ render: true })).toBe('pending');
  expect(await knows('Berg')).toBe(true);
});

test('when a deletion is answered, the facts and the token are gone', async () => {
  const { id, token } = await server.harvest((await siteAbout('Cole')).index);
  expect(await knows('Cole')).toBe(true);
  expect((await server.call('DELETE', `/api/providers/${id}`, { token })).status).toBe(204);
  expect(await knows('Cole')).toBe(false);
  expect((await server.call('GET', '/api/search?q=Cole')).text).not.toContain('/home');
  expect((await server.call('GET', `/api/providers/${id}`, { token })).status).toBe(401);
});

test('a replaced token stops working, and no token or e-mail address is exposed', async () => {
  const { id, token } = await server.harvest((await siteAbout('Diaz')).index);
  const fresh = (await server.admin('POST', `/api/providers/${id}/token`)).token;
  expect((await server.call('GET', `/api/providers/${id}`, { token })).status).toBe(401);
  expect((await server.call('GET', `/api/providers/${id}`, { token: fresh })).json.email).toBe(
    'owner@example.org',
  );
  expect((await server.call('GET', '/api/export')).text).not.toContain('owner@example.org');
  for (const file of readdirSync(server.data).filter((name) => name.includes('sqlite'))) {
    expect(readFileSync(join(server.data, file)).includes(fresh)).toBe(false);
  }
});

test.each([
  [{ index: 'file:///etc/passwd' }, /index: must be an http or https URL/],
  [{ index: 'https://me:secret@example.org/' }, /must not hold a user name or password/],
  [{ email: undefined }, /email: is required/],
  [{ schedule: 'now and then' }, /schedule "now and then"/],
  [{ ontology: 'kb' }, /no ontology "kb". Choose from ka/],
  [{ extractors: ['embeded'] }, /no extractor "embeded"/],
  [{ status: 'active' }, /status/],
])('a registration with %j gets a problem that names the cause', async (wrong, cause) => {
  const reply = await register('https://example.org/index.txt', wrong);
  expect(reply.status).toBe(400);
  expect(reply.headers.get('content-type')).toMatch(/^application\/problem\+json/);
  expect(reply.json.detail).toMatch(cause);
});

test('providers of one name get ids of their own', async () => {
  const replies = await Promise.all([1, 2].map(() => register('https://example.org/', { name: 'Twin Lab' })));
  expect(replies.map((reply) => reply.json.id).sort((a, b) => a.length - b.length)).toEqual([
    'twin-lab',
    'twin-lab-2',
  ]);
});
