/** Every route, each asked for the first time of a server that has loaded. */

import { readdirSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { ROUTES } from '../../dist/http/route-table.js';
import { PATH_PARAMETER } from '../../dist/http/route.js';
import { packagePath } from '../../dist/package/package-path.js';
import { spawnServer } from '../../test/support/command.js';
import type { Face, Steps } from './face.js';
import { COUNT_TYPES, FLOGIC, PAIRS, RULES, SHAPES, SYNONYMS, TEMPLATE, WRAPPER } from './input.js';

interface Request {
  /** The values of the path's parameters, in order. */
  readonly at?: string[];
  readonly query?: Record<string, string>;
  readonly json?: unknown;
  readonly body?: string | URLSearchParams;
}

export const routes: Face = async (input, data) => {
  const { book, bookUrl, staff } = input;
  const env = { ONTOLOOM_ADMIN_TOKEN: '', ONTOLOOM_ALLOW_HOSTS: '127.0.0.1' };
  const server = await spawnServer(['serve', '--data', data], { env });
  let token = /only this once: (\S+)/.exec(server.output.stdout)![1];
  await server.call('GET', '/sparql?query=ASK{}');
  let last: Awaited<ReturnType<typeof server.call>>;

  const send = async (route: string, { at = ['catalogue'], query, json, body }: Request = {}) => {
    const [method, pattern] = route.split(',')[0].split(' ');
    const values = [...at];
    const path = `${pattern.replace(PATH_PARAMETER, () => values.shift()!)}?${new URLSearchParams(query)}`;
    const headers = pattern === '/mcp' ? { accept: 'application/json, text/event-stream' } : undefined;
    last = await server.call(method, path, { token, json, body, headers });
    if (last.status >= 400) throw new Error(`${route} answered ${last.status}: ${last.text}`);
    return last.json;
  };
  const step = (route: string, request?: Request | (() => Request)): Steps => ({
    [route]: () => send(route, typeof request === 'function' ? request() : request),
  });
  const reads = (...paths: string[]): Steps[] => paths.map((path) => step(`GET ${path}`));
  const document = (collection: string, name: string, body: string): Steps[] => [
    step(`PUT ${collection}/{+name}`, { at: [name], body }),
    step(`GET ${collection}`),
    step(`GET ${collection}/{+name}`, { at: [name], query: { part: '1' } }),
    step(`DELETE ${collection}/{+name}`, { at: [name] }),
  ];
  const corrections = (path: string, query: Record<string, string>, ...at: string[]): Steps[] => [
    step(`GET /api/site-ontology${at.length > 0 ? ', of one provider' : ''}`, { query }),
    step(`POST ${path}/import`, () => ({ body: last.text })),
    step(`POST ${path}`, { json: { kind: 'rename', term: book(1), label: 'First' } }),
    step(`GET ${path}`),
    step(`DELETE ${path}/{correction}`, () => ({ at: [...at, last.json[0].id] })),
  ];
  const crawlEnded = async (): Promise<void> => {
    const { id } = await send('POST /api/providers/{id}/crawls');
    while (!(await send('GET /api/crawls/{id}', { at: [id] })).endedAt) await sleep(50);
  };

  const provider = '/api/providers/{id}';
  const change = (part: string, json: object): Steps[] => {
    const at = ['catalogue', staff.group, staff.field].map((value) => encodeURIComponent(value));
    const path = `${provider}/things/{group}/${part}`;
    return [step(`PUT ${path}`, { at, json }), step(`DELETE ${path}`, { at })];
  };
  const example = { name: 'book', examples: [{ url: bookUrl(1), values: { name: 'Volume 1' } }] };
  const pages = [input.page, { ...input.page, url: `${input.page.url}?again` }];
  const asset = readdirSync(packagePath('dist/web/assets'))[0];
  const search = { name: 'search', arguments: { query: 'volume' } };
  let crawlId: string;

  const steps: Steps = Object.assign(
    {},
    ...reads(
      '/healthz',
      '/metrics',
      '/api/extractors',
      '/api/me',
      '/openapi.json',
      '/',
      '/app',
      '/app/{+view}',
    ),
    step('GET /assets/{file}', { at: [asset] }),
    step('GET /sparql', { query: { query: COUNT_TYPES } }),
    step('GET /sparql, its plan', { query: { query: COUNT_TYPES, show: 'plan' } }),
    step('GET /sparql, with a search', {
      query: { query: 'SELECT * { (?hit ?score) ol:search "volume 1" }' },
    }),
    step('POST /sparql', { body: new URLSearchParams({ query: `DESCRIBE <${book(1)}>` }) }),
    step('GET /graph-store', { query: { default: '' } }),
    ...reads('/api/summary', '/api/export', '/api/contradictions', '/api/tables/synonyms'),
    step('GET /flogic', { query: { query: FLOGIC, ontology: 'schema' } }),
    step('POST /flogic', { body: 'FORALL C <- C::Publication.' }),
    step('GET /api/search', { query: { q: 'the database' } }),
    step('GET /api/describe', { query: { iri: bookUrl(0) } }),
    step('GET /api/kinds'),
    step('GET /api/kinds, with properties', { query: { properties: '20' } }),
    ...['', '/facets', '/download'].map((part) =>
      step(`GET /api/browse${part}`, { query: { kind: 'schema:Book' } }),
    ),
    step('GET /api/profile', { query: { iri: book(1) } }),
    step('GET /api/why-empty', {
      query: { query: 'SELECT * { ?s a schema:Book ; schema:birthPlace ?place }' },
    }),
    step('POST /api/labels', { json: { iris: input.examples.map((_example, n) => book(n)) } }),
    step('GET /api/paths', { query: { from: bookUrl(1), to: bookUrl(2) } }),
    step('GET /api/similar', { query: { iri: bookUrl(1) } }),
    step('GET /api/why', { query: { triple: `<${book(1)}> a schema:CreativeWork` } }),
    step('GET /api/tables', { query: { q: 'price' } }),
    step('GET /api/tables/missing-columns', { query: { column: 'Edition' } }),
    step('POST /mcp', { json: { jsonrpc: '2.0', id: 1, method: 'tools/call', params: search } }),
    ...document('/api/templates', 'books', TEMPLATE),
    step('GET /api/templates/{+name}, why it is empty', {
      at: ['publications'],
      query: { since: '2999', show: 'why' },
    }),
    step('POST /api/templates/{+name}', { at: ['instances'], json: { class: 'schema:Book' } }),
    step('GET /api-local/{+name}', { at: ['classes.csv'] }),
    step('POST /api-local/{+name}', { at: ['changed-pages'] }),
    step('GET /api/template-suggestions/{+name}', { at: ['instances'], query: { parameter: 'class' } }),
    ...reads('/api/providers', provider),
    ...reads(...['status', 'pages', 'contradictions', 'crawls'].map((part) => `${provider}/${part}`)),
    { '(take the crawl)': () => (crawlId = last.json.at(-1).id) },
    step('GET /api/crawls/{id}', () => ({ at: [crawlId] })),
    step('GET /api/crawls/{id}/changes', () => ({ at: [crawlId] })),
    step(`GET ${provider}/page`, { query: { url: bookUrl(1) } }),
    step(`GET ${provider}/page-tree`, { query: { url: bookUrl(1) } }),
    step('POST /api/preview', { json: { html: input.page.body } }),
    step('POST /api/wrappers/learn', { json: { name: 'draft', pages } }),
    step('POST /api/wrappers/test', { json: { text: WRAPPER, pages } }),
    step(`POST ${provider}/wrappers/learn`, { json: example }),
    step(`POST ${provider}/wrappers/test`, { json: { text: WRAPPER } }),
    step(`PUT ${provider}/wrappers/{name}`, { at: ['catalogue', 'book'], body: WRAPPER }),
    step(`GET ${provider}/wrappers`),
    ...['GET', 'DELETE'].map((method) =>
      step(`${method} ${provider}/wrappers/{name}`, { at: ['catalogue', 'book'] }),
    ),
    step(`GET ${provider}/things`),
    ...change('fields/{field}', { property: 'description' }),
    ...change('kind', { kind: 'organization' }),
    step('PUT /api/topics/{name}', { json: { examples: input.examples } }),
    ...reads('/api/topics', '/api/topics/{name}'),
    step('DELETE /api/topics/{name}'),
    step('POST /api/patterns', { json: { name: 'catalogue', property: 'schema:location', examples: PAIRS } }),
    ...reads('/api/patterns', '/api/patterns/{name}'),
    step('PUT /api/patterns/{name}/approved', { json: { patterns: ['{subject}, based in {object}'] } }),
    step('DELETE /api/patterns/{name}'),
    step('GET /api/identity/aliases', { query: { iri: book(1) } }),
    ...['/api', provider].flatMap((owner) => [
      step(`GET ${owner}/identity/doubts`),
      step(`POST ${owner}/identity/decisions`, {
        json: { verdict: 'different', one: book(1), other: book(2) },
      }),
    ]),
    ...corrections('/api/corrections', {}),
    ...corrections(`${provider}/corrections`, { provider: 'catalogue' }, 'catalogue'),
    step('POST /api/tables/synonyms', { json: SYNONYMS }),
    step('GET /api/outlines/{+name}', { at: ['schema'] }),
    step('GET /api/originals', { query: { kind: 'template' } }),
    ...document('/api/rules', 'knows', RULES),
    ...document('/api/ontologies', 'kinds', input.ontology),
    ...document('/api/shapes', 'books', SHAPES),
    step('POST /api/check'),
    step('POST /api/providers', {
      json: { name: 'new', email: 'a@example.org', index: `${input.manual.origin}/none` },
    }),
    step(`PATCH ${provider}`, { json: { schedule: 'weekly' } }),
    step(`POST ${provider}/token`),
    step(`POST ${provider}/crawls`),
    { '(start a crawl)': () => send(`POST ${provider}/crawls`) },
    step('POST /api/crawls/{id}/cancel', () => ({ at: [last.json.id] })),
    { '(hold a removal)': () => Promise.resolve(input.unlistBooks()).then(crawlEnded) },
    step(`POST ${provider}/confirm-removal`),
    ...reads('/api/changes', '/api/changes.atom'),
    step(`DELETE ${provider}`, { at: ['manual'] }),
    { 'POST /api/admin-token': async () => ({ token } = await send('POST /api/admin-token')) },
  );
  return { offers: ROUTES.map(({ method, path }) => `${method} ${path}`), steps, close: () => server.stop() };
};
