import { text } from 'node:stream/consumers';
import { Store } from 'oxigraph';
import { afterAll, beforeAll, beforeEach, expect, it, onTestFinished } from 'vitest';
import type { BareDataset } from '../support/bare-dataset.js';
import { serveBareDataset, STATED } from '../support/bare-dataset.js';
import type { Answer, Site } from '../support/site.js';
import { startSite } from '../support/site.js';

const JSON_TYPE = { 'content-type': 'application/sparql-results+json' };
const remote = new Store();
remote.load(
  `@prefix s: <http://schema.org/> .
   <urn:ada> a s:Person ; s:birthPlace "London" ; s:address [ s:postalCode "W1" ] .
   <urn:eve> a s:Person ; s:birthPlace "Eden" ; s:alternateName "Eva"@de .`,
  { format: 'ttl' },
);

let site: Site;
let server: BareDataset;
let asked: string[];
let service: string;

beforeEach(() => void (asked = []));
beforeAll(async () => {
  const results = (term: object) =>
    JSON.stringify({ head: { vars: ['x'] }, results: { bindings: [{ x: term }] } });
  const pages: Record<string, Answer> = {
    '/endpoint': async (request, response) => {
      const query = new URLSearchParams((await text(request)) || request.url!.split('?')[1]).get('query')!;
      asked.push(query);
      response.writeHead(200, JSON_TYPE).end(remote.query(query, { results_format: 'json' }));
    },
    '/huge': (_request, response) =>
      response.writeHead(200, JSON_TYPE).end(`{"results":{"bindings":[${'{},'.repeat(5e6)}{}]}}`),
    '/down': 500,
    '/silent': () => {},
    '/page': '<html>Maintenance</html>',
    '/cut': (_request, response) =>
      response.writeHead(200, JSON_TYPE).end(results({ type: 'literal', value: 'a' }).slice(0, -3)),
    '/timed-out': (_request, response) =>
      response
        .writeHead(200, { ...JSON_TYPE, 'x-sql-state': 'S1TAT' })
        .end(results({ type: 'literal', value: 'a' })),
    '/odd': (_request, response) =>
      response.writeHead(200, JSON_TYPE).end(results({ type: 'uri', value: 'urn:a> ) } <b' })),
  };
  site = await startSite(new Proxy(pages, { get: (_pages, path: string) => pages[path.split('?')[0]] }));
  service = `SERVICE <${site.origin}/endpoint>`;
  server = await serveBareDataset(
    [
      `<urn:ada> <https://schema.org/name> "Ada" ${STATED} .`,
      `<urn:bob> <https://schema.org/name> "Bob" ${STATED} .`,
      '<urn:ada> <https://schema.org/name> "Ada" <urn:page> .',
    ],
    {
      serviceEndpoints: [...Object.keys(site.pages), '/endpoint?key=1'].map((path) => site.origin + path),
      maxQueryRows: 20,
    },
  );
});
afterAll(async () => {
  await server.close();
  await site.close();
});

const PREFIX = 'PREFIX s: <http://schema.org/>';
const select = (pattern: string) => server.select(`${PREFIX} SELECT * { ${pattern} } ORDER BY ?who`);

it('joins local and remote facts, and respells schema.org only in the local part', async () => {
  expect(await select(`?who s:name ?name ${service} { ?who a ?type ; s:birthPlace ?place }`)).toEqual([
    { who: 'urn:ada', name: 'Ada', place: 'London', type: 'http://schema.org/Person' },
  ]);
});

it('asks once, and only about the values that can join', async () => {
  await select(`?who s:name ?name ${service} { ?who s:birthPlace ?place } FILTER(?name = "Ada")`);
  expect(asked).toEqual([expect.stringMatching(/VALUES[^}]*<urn:ada>/)]);
  expect(asked[0]).not.toContain('urn:bob');
});

it.each([
  ['?who s:name ?name OPTIONAL { REMOTE }', ['urn:ada', 'urn:bob']],
  ['?who s:name ?name MINUS { REMOTE }', ['urn:bob']],
  ['?who s:name ?name FILTER EXISTS { REMOTE }', ['urn:ada']],
  ['{ ?who s:name "Bob" } UNION { REMOTE }', ['urn:ada', 'urn:bob', 'urn:eve']],
  ['REMOTE GRAPH ?g { ?who s:name ?name }', ['urn:ada']],
  ['GRAPH ?g { ?who s:name ?name REMOTE }', ['urn:ada']],
  ['?who s:name "Nobody" REMOTE', []],
  ['?who s:name ?name { SELECT (COUNT(*) AS ?n) { REMOTE } } FILTER(?n = 2)', ['urn:ada', 'urn:bob']],
])('gives %s its usual meaning', async (pattern, people) => {
  const rows = await select(pattern.replace('REMOTE', `${service} { ?who s:birthPlace ?place }`));
  expect(rows.map((row) => row.who)).toEqual(people);
});

it('answers ASK and CONSTRUCT, and keeps no answer', async () => {
  const query = `${PREFIX} CONSTRUCT { ?who <urn:code> ?code } { ${service} { ?who s:address ?a . ?a s:postalCode ?code } }`;
  expect(await server.sparql.construct(query)).toEqual([['<urn:ada>', '<urn:code>', '"W1"']]);
  await server.sparql.construct(query);
  expect(asked).toHaveLength(2);
  expect(await server.sparql.ask(`ASK { ${service} { ?s ?p "Eden" } }`)).toBe(true);
});

it('keeps the language of a remote text', async () => {
  expect(await select(`${service} { ?who s:alternateName ?name } BIND(LANG(?name) AS ?language)`)).toEqual([
    { who: 'urn:eve', name: 'Eva', language: 'de' },
  ]);
});

it('leaves a function that it does not know to the endpoint', async () => {
  const pattern = `?who s:birthPlace "Eden" FILTER(COALESCE(<urn:own>(?who), true))`;
  await select(`SERVICE SILENT <${site.origin}/down> { ${pattern} }`);
  expect(site.requests.join()).toContain(encodeURIComponent('<urn:own>'));
});

it('calls an endpoint whose address has parameters', async () => {
  expect(await select(`SERVICE <${site.origin}/endpoint?key=1> { ?who s:birthPlace "Eden" }`)).toEqual([
    { who: 'urn:eve' },
  ]);
});

it('calls no endpoint that is not listed', async () => {
  const unlisted = `SERVICE SILENT <${site.origin}/other> { ?s ?p ?o }`;
  for (const pattern of [unlisted, `${service} { ${unlisted} }`]) {
    await expect(server.sparql.ask(`ASK { ${pattern} }`)).rejects.toThrow('serviceEndpoints');
  }
  await expect(server.sparql.ask('ASK { SERVICE ?any { ?s ?p ?o } }')).rejects.toThrow("an endpoint's IRI");
  expect(site.requests.join()).not.toContain('/other');
});

it.each(['/down', '/page', '/cut', '/timed-out'])(
  'fails when the endpoint is %s, unless the SERVICE is SILENT',
  async (path) => {
    const pattern = `<${site.origin}${path}> { ?x ?p ?o }`;
    await expect(server.sparql.ask(`ASK { SERVICE ${pattern} }`)).rejects.toMatchObject({
      kind: 'upstream-failed',
    });
    expect(await select(`?who s:name "Bob" SERVICE SILENT ${pattern}`)).toEqual([{ who: 'urn:bob' }]);
  },
);

it('keeps what an endpoint says from changing the query', async () => {
  expect(await select(`SERVICE <${site.origin}/odd> { ?x a s:Thing }`)).toEqual([
    { x: 'urn:a%3E%20)%20%7D%20%3Cb' },
  ]);
});

it('holds remote answers to the row limit', async () => {
  const query = `ASK { ${service} { ?a ?b ?c . ?d ?e ?f } }`;
  await expect(server.sparql.ask(query)).rejects.toThrow('maxQueryRows');
});

it('survives an answer that does not fit in memory, and asks again afterwards', async () => {
  const serviceEndpoints = [`${site.origin}/huge`, `${site.origin}/endpoint`];
  const small = await serveBareDataset([], { serviceEndpoints, maxQueryMemoryMb: 64 });
  onTestFinished(() => small.close());
  const [huge, usual] = serviceEndpoints.map((endpoint) => `ASK { SERVICE <${endpoint}> { ?s ?p ?o } }`);
  await expect(small.sparql.ask(huge)).rejects.toThrow('maxQueryMemoryMb');
  expect(await small.sparql.ask(usual)).toBe(true);
});

it('counts an empty remote answer as 0', async () => {
  const query = `SELECT (COUNT(*) AS ?n) { ${service} { ?s ?p "Nowhere" } }`;
  expect(await server.select(query)).toEqual([{ n: '0' }]);
});

it('answers more clients than it has processes', async () => {
  const ask = (client) => server.sparql.ask(`ASK { ${service} { ?s ?p "Eden" } }`, { client });
  expect(await Promise.all(['a', 'b', 'c', 'a'].map(ask))).toEqual([true, true, true, true]);
});

it('stops waiting at the time limit, and passes the address guard', async () => {
  const endpoint = `${site.origin}/silent`;
  const query = `ASK { SERVICE <${endpoint}> { ?s ?p ?o } }`;
  const hasty = await serveBareDataset([], { serviceEndpoints: [endpoint], queryTimeoutMs: 200 });
  await expect(hasty.sparql.ask(query).finally(() => hasty.close())).rejects.toMatchObject({
    kind: 'timeout',
  });

  site.requests.length = 0;
  const guarded = await serveBareDataset([], { serviceEndpoints: [endpoint], allowHosts: [] });
  await expect(guarded.sparql.ask(query).finally(() => guarded.close())).rejects.toMatchObject({
    kind: 'upstream-failed',
  });
  expect(site.requests).toEqual([]);
});
