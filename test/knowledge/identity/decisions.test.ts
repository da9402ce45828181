import { rmSync } from 'node:fs';
import { afterAll, afterEach, beforeAll, expect, test } from 'vitest';
import { runCommand } from '../../support/command.js';
import { ADMIN_TOKEN, startServer, temporaryFolder } from '../../support/server.js';
import { startSite } from '../../support/site.js';

const page = (data: object) =>
  `<script type="application/ld+json">${JSON.stringify({ '@context': 'https://schema.org', ...data })}</script>`;
const person = (name: string, more = {}) => ({ '@type': 'Person', name, ...more });
const paper = (name: string, ...author: object[]) => page({ '@type': 'ScholarlyArticle', name, author });
const ORCID = 'https://orcid.org/0000-0002-1825-0097';

const data = temporaryFolder();
let server, lab, club, labProvider, clubProvider, ann, adam, annOfClub;
beforeAll(async () => {
  server = await startServer({ data });
  lab = await startSite({
    '/ann': page(person('Ann Weaver', { '@id': '#me', sameAs: ORCID, jobTitle: 'Reader' })),
    '/adam': page(person('Adam Weaver', { '@id': '#me' })),
    '/1': paper('Looms', person('Ann Weaver', { telephone: '555 0100' })),
    '/2': paper('Dyes', person('A. Weaver')),
    '/3': paper('Silk', person('Eva Roth')),
    '/4': paper('Flax', person('Eva Roth')),
  });
  club = await startSite({
    '/members/weaver': page(person('Ann B. Weaver', { '@id': '#me', sameAs: ORCID, award: 'Gold' })),
    '/members/adam': page(person('Adam Weaver', { '@id': '#me' })),
  });
  labProvider = await server.harvest(lab.index, { extractors: ['embedded'] });
  clubProvider = await server.harvest(club.index, { extractors: ['embedded'] });
  [ann, adam, annOfClub] = [
    `${lab.origin}/ann#me`,
    `${lab.origin}/adam#me`,
    `${club.origin}/members/weaver#me`,
  ];
});
afterEach(async () => {
  for (const owner of [undefined, labProvider.id, clubProvider.id]) {
    for (const { id } of await server.loom.corrections.list(owner)) {
      await server.loom.corrections.undo(id, owner);
    }
  }
});
afterAll(async () => {
  await Promise.all([server.close(), lab.close(), club.close()]);
  rmSync(data, { recursive: true });
});

const values = async (query: string) => (await server.select(query)).map((row) => row.value).sort();
const papersOf = (iri: string) => values(`SELECT ?value { [] schema:author <${iri}>; schema:name ?value }`);
const authorOf = async (title: string) =>
  (await values(`SELECT ?value { [] schema:name "${title}"; schema:author ?value }`))[0];
const aliasesOf = (iri: string) =>
  server.admin('GET', `/api/identity/aliases?iri=${encodeURIComponent(iri)}`);
const aliasOn = async (iri: string, path: string) =>
  (await aliasesOf(iri)).items.find((alias) => alias.iri.startsWith(lab.origin + path)).iri;
const decideAs = ({ id, token }, verdict: string, one: string, other: string) =>
  server.call('POST', `/api/providers/${id}/identity/decisions`, { token, json: { verdict, one, other } });

test('an entity has its aliases with their reasons, and each finds it', async () => {
  const { entity, items } = await aliasesOf(annOfClub);
  expect(entity).toEqual({ iri: ann, label: 'Ann Weaver' });
  expect(items).toMatchObject([
    { rule: 'name', providerId: labProvider.id },
    { iri: annOfClub, evidence: 'the same ORCID, 0000-0002-1825-0097', providerId: clubProvider.id },
  ]);
  for (const { iri } of items) {
    expect(await papersOf(iri)).toEqual(['Looms']);
    expect((await server.loom.search.describe(iri)).iri).toBe(ann);
    const [step] = await server.loom.reasoning.why(`<${iri}> a schema:Person`);
    expect(step.triple[0]).toBe(`<${ann}>`);
  }
  expect(await values(`SELECT ?value { <${ann}> owl:sameAs ?value }`)).toEqual([annOfClub]);
  expect((await server.call('GET', '/api/identity/aliases?iri=urn:nothing')).status).toBe(404);
});

test("a provider's export has its own representative", async () => {
  const { text } = await server.call('GET', `/api/export?provider=${clubProvider.id}`);
  expect(text).toContain(`<${annOfClub}> <https://schema.org/award>`);
  expect(text).not.toContain(ann);
});

test('search gives one hit for a thing, and the well-described one before a bare mention', async () => {
  const { hits } = await server.loom.search.find('weaver', { kind: 'entity' });
  expect(hits.filter(({ label }) => label.startsWith('Ann'))).toMatchObject([{ iri: ann }]);
  const labels = hits.map(({ label }) => label);
  expect(labels.indexOf('Ann Weaver')).toBeLessThan(labels.indexOf('Adam Weaver'));
});

test('a provider sees the doubts on its site, and the operator those across sites too', async () => {
  const pairsAt = async (path: string, token: string) =>
    (await server.call('GET', `${path}/identity/doubts`, { token })).json.items.map(
      ({ one, other }) => `${one.label}, ${other.label}`,
    );
  const own = await pairsAt(`/api/providers/${labProvider.id}`, labProvider.token);
  expect(own.toSorted()).toEqual(['A. Weaver, Adam Weaver', 'A. Weaver, Ann Weaver']);
  expect(await pairsAt('/api', ADMIN_TOKEN)).toEqual([...own, 'Adam Weaver, Adam Weaver']);
  expect((await server.call('GET', '/api/identity/doubts', { token: labProvider.token })).status).toBe(403);
});

test('"same" holds for later mentions, after the page that it was made on has gone', async () => {
  const rulesOf = async (iri: string) => (await aliasesOf(iri)).items.map(({ rule }) => rule);
  expect(await rulesOf(ann)).not.toContain('decision');
  expect((await decideAs(labProvider, 'same', await authorOf('Dyes'), ann)).status).toBe(201);
  expect(await papersOf(ann)).toEqual(['Dyes', 'Looms']);
  expect(await rulesOf(ann)).toContain('decision');
  const dyes = lab.pages['/2'];
  delete lab.pages['/2'];
  lab.pages['/5'] = paper('Wool', person('Weaver, A.'));
  await server.crawl(labProvider.id);
  expect(await papersOf(ann)).toEqual(['Looms', 'Wool']);
  expect((await server.loom.identity.doubts({ providerId: labProvider.id })).total).toBe(0);
  delete lab.pages['/5'];
  lab.pages['/2'] = dyes;
  await server.crawl(labProvider.id);
});

test('the reasons for aliases follow a crawl', async () => {
  const pathsOf = async (iri: string) =>
    (await aliasesOf(iri)).items.map((alias) => new URL(alias.iri).pathname).sort();
  expect(await pathsOf(ann)).toEqual(['/1', '/members/weaver']);
  lab.pages['/6'] = paper('Hemp', person('A. Weaver', { sameAs: ORCID }));
  await server.crawl(labProvider.id);
  expect(await pathsOf(ann)).toEqual(['/1', '/6', '/members/weaver']);
  delete lab.pages['/6'];
  await server.crawl(labProvider.id);
  expect(await pathsOf(ann)).toEqual(['/1', '/members/weaver']);
});

test('"different" splits an alias off its entity, and takes a pair out of the queue', async () => {
  await decideAs(labProvider, 'different', ann, await aliasOn(ann, '/1'));
  expect(await papersOf(ann)).toEqual([]);
  await decideAs(labProvider, 'different', await authorOf('Dyes'), adam);
  const { items } = await server.loom.identity.doubts({ providerId: labProvider.id });
  expect(items.filter(({ other }) => other.iri === adam)).toEqual([]);
});

test("a provider may detach its entity from another's, but only the operator joins across sites", async () => {
  const adamOfClub = `${club.origin}/members/adam#me`;
  expect((await decideAs(clubProvider, 'same', adamOfClub, adam)).status).toBe(403);
  expect((await decideAs(clubProvider, 'different', adam, await authorOf('Dyes'))).status).toBe(403);
  expect((await decideAs(clubProvider, 'different', ann, annOfClub)).status).toBe(201);
  expect(await values('SELECT ?value { ?value schema:award "Gold" }')).toEqual([annOfClub]);
  expect(await papersOf(ann)).toEqual(['Looms']);

  const env = { ONTOLOOM_TOKEN: ADMIN_TOKEN };
  await runCommand(['--server', server.url, 'identity', 'same', adamOfClub, adam], { env });
  const { stdout } = await runCommand(['--server', server.url, 'identity', 'aliases', adam], { env });
  expect(stdout).toMatch(/members\/adam#me +the decision/);
});

test('a fact that is rejected on a merged entity stays rejected when the merge is undone', async () => {
  const [merge] = await server.loom.corrections.add({ kind: 'merge', term: ann, into: adam });
  const object = { type: 'literal', value: '555 0100' };
  await server.loom.corrections.add({ kind: 'reject', subject: adam, predicate: 'schema:telephone', object });
  await server.loom.corrections.undo(merge.id);
  expect(await papersOf(adam)).toEqual([]);
  expect(await values('SELECT ?value { [] schema:telephone ?value }')).toEqual([]);
});

test("the operator's key makes one entity, and no copies, until its evidence goes", async () => {
  await server.loom.ontologies.put(
    'keys',
    `<https://schema.org/taxID> a <http://www.w3.org/2002/07/owl#InverseFunctionalProperty> .`,
  );
  const add = (subject: string) =>
    server.loom.corrections.add({
      kind: 'add',
      subject,
      predicate: 'schema:taxID',
      object: { type: 'literal', value: '7' },
    });
  await add(adam);
  const [made] = await add(await authorOf('Dyes'));
  expect(await values('SELECT ?value { ?value schema:taxID "7" }')).toEqual([adam]);
  expect((await aliasesOf(adam)).items).toMatchObject([{ rule: 'axiom' }]);
  await server.loom.corrections.undo(made.id);
  expect(await papersOf(adam)).toEqual([]);
});

test('an IRI that represented an entity finds it after its page has gone, and after a restart', async () => {
  const eva = await authorOf('Silk');
  delete lab.pages['/3'];
  await server.crawl(labProvider.id);
  expect(await authorOf('Flax')).not.toBe(eva);
  expect(await papersOf(eva)).toEqual(['Flax']);
  await server.close();
  server = await startServer({ data });
  expect((await aliasesOf(eva)).entity.iri).toBe(await authorOf('Flax'));
});
