import { subscribe, unsubscribe } from 'node:diagnostics_channel';
import { expect, onTestFinished, test } from 'vitest';
import { serverOf, sharedServer } from '../crawl/harvest.js';
import { ADMIN_TOKEN } from '../support/server.js';

const usual = sharedServer();

test('under a public URL with a sub-path, it answers with and without the path and links to the former', async () => {
  const server = await serverOf({ publicUrl: 'https://example.org/kb/' });
  expect((await server.call('GET', '/healthz')).status).toBe(200);
  expect((await server.call('GET', '/kb/openapi.json')).json.servers).toEqual([
    { url: 'https://example.org/kb' },
  ]);
  const json = { name: 'Lab', email: 'lab@example.org', index: 'https://example.org/' };
  const { headers } = await server.call('POST', '/kb/api/providers', { json });
  expect(headers.get('location')).toBe('https://example.org/kb/api/providers/lab');
  expect((await server.call('GET', '/metrics')).text).toMatch(
    /ontoloom_http_request_seconds_count\{.*status="201"\} 1/,
  );
});

test.each([
  ['a trusted proxy names the client', ['loopback'], 200],
  ['anyone else cannot pose as another client', [], 429],
])('the rate limit is per client: %s', async (_how, trustedProxies, statusOfOther) => {
  const server = await serverOf({ rateLimitPerMinute: 2, trustedProxies });
  const from = (address: string) =>
    server.call('GET', '/api/me', { headers: { 'x-forwarded-for': address } });
  await Promise.all([from('192.0.2.1'), from('192.0.2.1')]);
  const refused = await from('192.0.2.1');
  expect([refused.status, refused.headers.has('retry-after')]).toEqual([429, true]);
  expect((await from('192.0.2.2')).status).toBe(statusOfOther);
  expect((await server.call('GET', '/healthz')).status).toBe(200);
  expect((await server.call('GET', '/api/me', { token: ADMIN_TOKEN })).status).toBe(200);
});

test('a request that cannot be served gets a problem', async () => {
  const replies = await Promise.all([
    usual.call('GET', '/api/nothing'),
    usual.call('PUT', '/api/providers'),
    usual.call('POST', '/api/providers', { body: '{"name":' }),
    usual.call('POST', '/api/providers', { body: 'x'.repeat(5_000_000) }),
    usual.call('GET', '/api/providers/%zz', { token: ADMIN_TOKEN }),
    usual.call('GET', '/api/export', { headers: { accept: 'image/png' } }),
    usual.call('GET', '/api/export?layers=guessed'),
  ]);
  expect(replies.map((reply) => reply.json.status)).toEqual([404, 405, 400, 413, 400, 406, 400]);
});

test('a body that quotes a page in another encoding is still read as UTF-8', async () => {
  const html = '<meta charset=iso-8859-1><title>Grüße</title>';
  const preview = await usual.admin('POST', '/api/preview', { json: { html, extractors: ['embedded'] } });
  expect(preview.title).toBe('Grüße');
  const { json } = await usual.call('POST', '/sparql', {
    body: `SELECT ("${html}" AS ?html) {}`,
    headers: { 'content-type': 'application/sparql-query' },
  });
  expect(json.results.bindings[0].html.value).toBe(html);
});

test('Express finds each request and response with the prototype that it would give them', async () => {
  const server = await serverOf({});
  const born = new Map<object, object>();
  const note = ({ request, response }): void => {
    for (const message of [request, response]) born.set(message, Object.getPrototypeOf(message));
  };
  subscribe('http.server.request.start', note);
  onTestFinished(() => void unsubscribe('http.server.request.start', note));
  expect((await server.call('GET', '/api/me')).status).toBe(200);
  const isKept = [...born].map(([message, prototype]) => Object.getPrototypeOf(message) === prototype);
  expect(isKept).toEqual([true, true]);
});

test.each(['/app', '/app/'])('%s is the web app, as / is', async (path) => {
  const [home, same] = await Promise.all([usual.call('GET', '/'), usual.call('GET', path)]);
  expect([same.status, same.text]).toEqual([200, home.text]);
});
