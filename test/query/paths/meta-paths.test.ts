import { afterAll, beforeAll, expect, test } from 'vitest';
import { departmentPages } from '../../support/department.js';
import type { TestServer } from '../../support/server.js';
import { startServer } from '../../support/server.js';
import type { Site } from '../../support/site.js';
import { startSite } from '../../support/site.js';

let server: TestServer;
let site: Site;
const term = (name: string) => `urn:ontoloom:site:${site.host}/${name}`;
const get = (path: string, query: Record<string, string>) =>
  server.call('GET', `${path}?${new URLSearchParams(query)}`);

beforeAll(async () => {
  [server, site] = await Promise.all([startServer(), startSite(departmentPages())]);
  await server.harvest(site.index);
});
afterAll(() => Promise.all([server.close(), site.close()]));

test('a person in a list and in a sentence is one individual', async () => {
  const rows = await server.select(
    `SELECT ?place { ?person a <${term('class/faculty')}> ; rdfs:label "Maren Holt" ; <${term('link/lives_in')}>/rdfs:label ?place }`,
  );
  expect(rows).toEqual([{ place: 'Vienna' }]);
});

test("PathSim ranks a person's group colleagues first", async () => {
  const { json } = await get('/api/similar', { iri: term('thing/maren_holt') });
  expect(json.along.steps[0].type.label).toBe('Research Group');
  expect(json.entities.map(({ label, score }) => [label, score])).toEqual([
    ['Ines Varga', 1],
    ['Tomas Okafor', 1],
  ]);
});

test('PathSim follows a path of several steps, and scores a peer with other ties lower', async () => {
  const [linksTo, group] = [term('link/links_to'), term('class/research_group')];
  const fact = {
    subject: term('thing/tomas_okafor'),
    predicate: linksTo,
    object: term('thing/theory_group'),
  };
  const [{ id }] = await server.admin('POST', '/api/corrections', { json: { kind: 'add', ...fact } });
  const scores = async (path: string) =>
    (await get('/api/similar', { iri: term('thing/maren_holt'), path })).json.entities.map(
      ({ label, score }) => [label, score],
    );
  expect(await scores(`${linksTo} ${group}`)).toEqual([
    ['Ines Varga', 1],
    ['Tomas Okafor', 2 / 3],
  ]);
  expect(await scores(`${linksTo} * ${linksTo}`)).toEqual([
    ['Ines Varga', 1],
    ['Tomas Okafor', 6 / 8],
  ]);
  await server.admin('DELETE', `/api/corrections/${id}`);
});

test('the paths between two entities are grouped by their properties and classes', async () => {
  const { json } = await get('/api/paths', {
    from: term('thing/maren_holt'),
    to: term('thing/tomas_okafor'),
    maxLength: '2',
    limit: '100',
  });
  const path = json.paths.find(({ description }) => /–links to→ Research Group ←links to–/.test(description));
  expect(path.examples[0].map(({ label }) => label)).toEqual([
    'Maren Holt',
    'Database Group',
    'Tomas Okafor',
  ]);
  expect(path.count).toBe(1);
  expect(json.isComplete).toBe(true);
});

test('a path that is no list of IRIs is refused', async () => {
  const { status, json } = await get('/api/similar', { iri: term('thing/maren_holt'), path: '?p } DROP' });
  expect([status, json.detail]).toEqual([400, expect.stringContaining('is no IRI')]);
});

test('a link in the main content is a fact, and one in a menu is none', async () => {
  expect(await server.select(`SELECT ?to { <${site.origin}/> dcterms:references ?to }`)).toEqual([
    { to: `${site.origin}/admissions` },
  ]);
});

test('search finds a page by the words of a link to it', async () => {
  const { json } = await get('/api/search', { q: 'enrolment', kind: 'page' });
  expect(json.hits.map(({ iri }) => iri)).toEqual([`${site.origin}/admissions`, `${site.origin}/`]);
});
