import { afterAll, beforeAll, expect, test } from 'vitest';
import { startServer } from '../../support/server.js';
import { startSite } from '../../support/site.js';

const stated = (...entities: [id: string, type: string, name: string][]) => {
  const graph = entities.map(([id, type, name]) => ({
    '@id': `https://id.example/${id}`,
    '@type': type,
    name,
  }));
  return `<script type="application/ld+json">${JSON.stringify({ '@context': 'https://schema.org', '@graph': graph })}</script>`;
};
const NEWS =
  '<article><p>Maria Santos founded Acme Robotics. John Smith lives in Vienna. Albert Einstein left Berlin.</p></article>';

let server, news, register;
beforeAll(async () => {
  server = await startServer();
  news = await startSite({ '/a': NEWS, '/b': '<article><p>Einstein moved to Princeton.</p></article>' });
  register = await startSite({
    '/': stated(
      ['maria', 'Person', 'Maria Santos'],
      ['john1', 'Person', 'John Smith'],
      ['john2', 'Person', 'John Smith'],
      ['vienna', 'City', 'Vienna'],
      ['song', 'MusicRecording', 'Berlin'],
    ),
  });
});
afterAll(() => Promise.all([server.close(), news.close(), register.close()]));

const links = async () => {
  const rows = await server.select(
    'SELECT ?label ?entity { ?thing owl:sameAs ?entity; rdfs:label ?label FILTER(STRSTARTS(STR(?entity), "https:")) } ORDER BY ?label',
  );
  return rows.map(({ label, entity }) => `${label} ${entity}`);
};

test('links follow the stated entities of another provider, where name and type fit just one', async () => {
  await server.harvest(news.index, { extractors: ['text'] });
  expect(await links()).toEqual([]);

  const { id } = await server.harvest(register.index, { extractors: ['embedded'] });
  expect(await links()).toEqual([
    'Maria Santos https://id.example/maria',
    'Vienna https://id.example/vienna',
  ]);
  expect(
    await server.select(
      'SELECT ?p { <https://id.example/maria> ?p ?o FILTER(STRSTARTS(STR(?p), "urn:ontoloom:site:")) }',
    ),
  ).toEqual([]);

  await server.admin('DELETE', `/api/providers/${id}`);
  expect(await links()).toEqual([]);
});

test("one query finds what several pages say under an entity's different names", async () => {
  const rows = await server.select(`SELECT DISTINCT ?place {
    ?thing rdfs:label "Albert Einstein"; ?link [ a owl:NamedIndividual; rdfs:label ?place ] . ?link a owl:ObjectProperty
  } ORDER BY ?place`);
  expect(rows.map(({ place }) => place)).toEqual(['Berlin', 'Princeton']);
});
