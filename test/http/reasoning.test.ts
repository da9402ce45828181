import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import type { TestServer } from '../support/server.js';
import { ADMIN_TOKEN, startServer } from '../support/server.js';
import type { Site } from '../support/site.js';
import { startSite } from '../support/site.js';

const PREFIXES = `@prefix ex: <https://example.org/> . @prefix owl: <http://www.w3.org/2002/07/owl#> .
  @prefix rdfs: <http://www.w3.org/2000/01/rdf-schema#> . @prefix ka: <urn:ontoloom:ka:> .`;
const PETS = `${PREFIXES} ex:Cat a owl:Class; rdfs:subClassOf ex:Pet. ex:Pet a owl:Class. ex:age a owl:FunctionalProperty.`;

let server: TestServer;
let sites: Site[];
let providers: { id: string; token: string }[];

const put = (path: string, body: string, type = 'text/turtle') =>
  server.call('PUT', path, { token: ADMIN_TOKEN, body, headers: { 'content-type': type } });
const remove = (path: string) => server.call('DELETE', path, { token: ADMIN_TOKEN });
const why = (triple: string) => server.call('GET', `/api/why?triple=${encodeURIComponent(triple)}`);
const pets = () => server.select('SELECT ?x { ?x a <https://example.org/Pet> }');

beforeAll(async () => {
  server = await startServer();
  const facts = [
    'ex:tom a ex:Cat; ex:age 3. ex:ann a ka:PhDStudent. ex:paper ka:author ex:ann, ex:bob.',
    'ex:tom ex:age 4.',
    'ex:rex ex:age 5.',
  ];
  sites = await Promise.all(facts.map((text) => startSite({ '/facts.ttl': PREFIXES + text })));
  providers = await Promise.all(
    sites.map((site) => server.harvest(site.index, { extractors: ['embedded'] })),
  );
});

afterAll(() => Promise.all([server, ...sites].map((part) => part.close())));

describe('ontologies', () => {
  test('one is in force when its reply comes, and its inferences go with it', async () => {
    expect((await put('/api/ontologies/pets', PETS)).json).toMatchObject({
      name: 'pets',
      triples: 4,
      classes: 2,
      properties: 1,
    });
    expect(await pets()).toEqual([{ x: 'https://example.org/tom' }]);
    expect((await server.call('GET', '/api/ontologies/pets')).text).toBe(PETS);

    expect((await remove('/api/ontologies/pets')).status).toBe(204);
    expect(await pets()).toEqual([]);
  });

  test.each(['application/rdf+xml', 'application/ld+json'])(
    'one can be read and sent back as %s',
    async (type) => {
      await put('/api/ontologies/pets', PETS);
      const { text } = await server.call('GET', '/api/ontologies/pets', { headers: { accept: type } });
      expect((await put('/api/ontologies/pets', text, type)).json.triples).toBe(4);
      expect(await pets()).toHaveLength(1);
    },
  );

  test('a broken or empty one is refused, and the one before it stays', async () => {
    await put('/api/ontologies/pets', PETS);
    expect((await put('/api/ontologies/pets', `${PREFIXES}\nex:Cat ex:Pet.`)).json).toMatchObject({
      status: 400,
      detail: expect.stringContaining('line 3'),
    });
    expect((await put('/api/ontologies/pets', '')).status).toBe(400);
    expect((await put('/api/ontologies/pets', PETS, 'image/png')).status).toBe(415);
    expect(await pets()).toHaveLength(1);
  });

  test('ka and schema.org are there from the start, and only the operator changes anything', async () => {
    expect((await server.call('GET', '/api/ontologies')).json.map(({ name }) => name)).toEqual(
      expect.arrayContaining(['ka', 'schema']),
    );
    expect((await server.call('GET', '/api/outlines/schema')).json.terms).toContainEqual(
      expect.objectContaining({ label: 'Person', parents: ['<https://schema.org/Thing>'] }),
    );
    expect(
      (await server.call('PUT', '/api/ontologies/mine', { token: providers[0].token, body: PETS })).status,
    ).toBe(403);
    expect((await remove('/api/ontologies/ka')).json.detail).toContain('uses the ontology');
    expect((await remove('/api/ontologies/schema')).status).toBe(409);
    expect((await remove('/api/ontologies/none')).status).toBe(404);
  });
});

describe('rules', () => {
  test('they are in force when the reply comes, and a proof quotes them', async () => {
    const rule = 'FORALL A, B A[cooperatesWith->>B] <- EXISTS P P[author->>A; author->>B] AND A != B.';
    const fact = '<https://example.org/ann> ka:cooperatesWith <https://example.org/bob>';
    expect((await put('/api/rules/coauthors', rule, 'text/plain')).json).toEqual({
      name: 'coauthors',
      rules: 1,
    });
    expect((await why(fact)).json.steps.map((step) => step.rule)).toContain(rule);

    await remove('/api/rules/coauthors');
    expect((await why(fact)).status).toBe(404);
  });

  test('a mistake is pointed at, and an ontology that rules need cannot go', async () => {
    await put('/api/ontologies/pets', PETS);
    expect((await put('/api/rules/pets', 'FORALL X X:Pet <- X:Catt.', 'text/plain')).json).toMatchObject({
      status: 400,
      line: 1,
      detail: expect.stringContaining('Cat'),
    });
    await put('/api/rules/pets', 'FORALL X X:Pet <- X:Cat.', 'text/plain');
    expect((await remove('/api/ontologies/pets')).status).toBe(409);
    await remove('/api/rules/pets');
  });
});

test('a proof goes down to pages and axioms', async () => {
  const { steps } = (await why('<https://example.org/ann> a schema:Person')).json;
  const leaves = steps.filter((step) => !step.rule);

  expect(steps[0]).toMatchObject({ layer: 'inferred', rule: 'cax-sco' });
  expect(leaves.flatMap((step) => step.sources.map(({ page }) => page))).toEqual([
    `${sites[0].origin}/facts.ttl`,
  ]);
  expect(new Set(leaves.flatMap((step) => step.ontologies))).toEqual(new Set(['ka']));
  expect((await why('ann is a person')).status).toBe(400);
});

test('a contradiction is reported to the providers whose pages cause it, and to no other', async () => {
  await put('/api/ontologies/pets', PETS);
  const lists = await Promise.all(
    providers.map(({ id, token }) => server.call('GET', `/api/providers/${id}/contradictions`, { token })),
  );

  expect(lists.map(({ json }) => json.total)).toEqual([1, 1, 0]);
  expect(lists[0].json.items[0]).toMatchObject({
    rule: 'prp-fp',
    providerIds: [providers[0].id, providers[1].id].sort(),
  });
  expect(
    await server.select('SELECT ?age { <https://example.org/tom> <https://example.org/age> ?age }'),
  ).toHaveLength(2);

  const pages = () =>
    Promise.all(providers.map(({ id }) => server.admin('GET', `/api/providers/${id}/pages`)));
  const reported = [{ severity: 'warning', code: 'contradiction', message: lists[0].json.items[0].message }];
  expect((await pages()).map((list) => list.pages[0].diagnostics)).toEqual([reported, reported, []]);

  await remove(`/api/providers/${providers[1].id}`);
  expect((await server.admin('GET', `/api/providers/${providers[0].id}/pages`)).pages[0].diagnostics).toEqual(
    [],
  );
  expect((await server.admin('GET', '/api/contradictions')).total).toBe(0);
});

test('a provider is told that the axioms of its page are not obeyed', async () => {
  const site = await startSite({ '/terms.ttl': `${PREFIXES} ex:Dog rdfs:subClassOf ex:Pet.` });
  sites.push(site);
  const { id } = await server.harvest(site.index, { extractors: ['embedded'] });
  const page = await server.admin('GET', `/api/providers/${id}/page?url=${site.origin}/terms.ttl`);
  expect(page.diagnostics).toMatchObject([
    { code: 'axioms-not-obeyed', message: expect.stringContaining('Dog') },
  ]);
});
