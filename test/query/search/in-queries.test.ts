import { afterAll, beforeAll, expect, test } from 'vitest';
import type { TestServer } from '../../support/server.js';
import { rowsOf, startServer } from '../../support/server.js';
import type { Site } from '../../support/site.js';
import { startSite } from '../../support/site.js';

/** One more than a search may match. */
const COMMON = 20_001;
const ORCID = 'https://orcid.org/0000-0002-1825-0097';

const jsonLd = (item: object) =>
  `<script type="application/ld+json">${JSON.stringify({ '@context': 'https://schema.org', ...item })}</script>`;
const page = (title: string, text: string, item?: object) =>
  `<!doctype html><html lang="en"><title>${title}</title>${item ? jsonLd(item) : ''}<h1>${title}</h1><p>${text}</p>`;
const talk = (text: string) =>
  page('Evening talk', text, {
    '@type': 'Event',
    '@id': '#talk',
    name: 'Evening talk',
    mainEntityOfPage: { '@id': '/talk' },
  });
/** The first 1,500, which is more than /api/search ranks, share a second word. */
const spools = Array.from(
  { length: COMMON },
  (_none, number) =>
    `<#s${number}> <https://schema.org/name> "Spool ${number < 1500 ? 'red' : ''} n${number}" .`,
);

let site: Site;
let server: TestServer;
let provider;

beforeAll(async () => {
  const person = { '@type': 'Person', sameAs: ORCID };
  site = await startSite({
    '/ann': page('Profile', 'She keeps bees.', {
      ...person,
      '@id': '#me',
      name: 'Ann Núñez',
      jobTitle: 'Editor',
    }),
    '/board': page('Board', 'They meet in May.', { ...person, '@id': '#ann', name: 'Ann B. Núñez' }),
    '/talk': talk('The speaker will tell how moths find their way in the dark.'),
    '/staff': `<!doctype html><html lang="en"><title>Staff</title><h1>Staff</h1><table><tr><th>Name<th>E-mail
      ${['Maren Holt', 'Tomas Okafor', 'Ines Varga', 'Daniel Brandt'].map((name) => `<tr><td>${name}<td>${name.split(' ')[1].toLowerCase()}@lab.example`).join('')}</table>`,
  });
  const stock = await startSite({ '/spools.ttl': spools.join('\n') });
  server = await startServer();
  provider = await server.harvest(site.index);
  await server.harvest(stock.index, { name: 'Stock', extractors: ['embedded'] });
  await stock.close();
});
afterAll(async () => {
  await server.close();
  await site.close();
});

const hitsOf = async (pattern: string, parameters = {}) =>
  (await server.select(`SELECT ?hit { ${pattern} } ORDER BY ?hit`, parameters)).map(({ hit }) =>
    hit.replace(site.origin, ''),
  );

test('a hit joins with other patterns, and has the score of /api/search', async () => {
  const rows = await server.select(
    'SELECT * { ?who schema:jobTitle ?job . (?who ?score) ol:searchNames "NUNEZ" }',
  );
  const { hits } = await server.admin('GET', '/api/search?q=NUNEZ&kind=entity');
  expect(rows).toEqual([{ who: hits[0].iri, job: 'Editor', score: expect.any(String) }]);
  expect(Number(rows[0].score)).toBeCloseTo(hits[0].score, 4);
});

test('a thing that two pages mention is one hit, under any of its names', async () => {
  const hits = await hitsOf('?hit ol:searchNames "ann"');
  expect(hits).toHaveLength(1);
  expect(await hitsOf('?hit ol:searchNames "\\"ann b\\""')).toEqual(hits);
});

test("a page's text finds the page, and the thing that it is about", async () => {
  expect(await hitsOf('?hit ol:search "moth"')).toEqual(['/talk', '/talk#talk']);
  expect(await hitsOf('?hit ol:searchPages "moth"')).toEqual(['/talk']);
  expect(await hitsOf('?hit ol:searchNames "moth"')).toEqual([]);
  const onPage =
    '?page ol:searchPages "bees" . ?g prov:wasDerivedFrom ?page GRAPH ?g { ?who schema:jobTitle ?hit }';
  expect(new Set(await hitsOf(onPage))).toEqual(new Set(['Editor']));
});

test('all the words are needed, each whole', async () => {
  expect(await hitsOf('?hit ol:search "moths zebras"')).toEqual([]);
  expect(await hitsOf('?hit ol:search "mot"')).toEqual([]);
  expect(await hitsOf('?hit ol:search "!?"')).toEqual([]);
});

test('a guessed thing is no hit without guesses', async () => {
  const pattern = '?hit ol:searchNames "Holt"';
  expect(await hitsOf(pattern)).toHaveLength(1);
  expect(await hitsOf(pattern, { layers: 'stated,inferred' })).toEqual([]);
});

test('it works wherever a pattern may stand', async () => {
  const [ann] = await hitsOf('?hit ol:searchNames "ann"');
  expect(await hitsOf('?hit schema:jobTitle [] FILTER EXISTS { ?hit ol:search "ann" }')).toEqual([ann]);
  expect(await hitsOf('?hit schema:jobTitle [] MINUS { ?hit ol:search "ann" }')).toEqual([]);
  expect(await hitsOf('{ ?hit ol:searchNames "ann" } UNION { ?hit ol:searchPages "moths" }')).toEqual([
    ann,
    '/talk',
  ]);
  expect(await server.loom.sparql.plan('ASK { ?hit ol:searchNames "red" }')).toMatch(/1,?500/);
});

test('every match is given, and too many are refused', async () => {
  expect(await server.select('SELECT (COUNT(*) AS ?n) { ?hit ol:search "red spool" }')).toEqual([
    { n: '1500' },
  ]);
  await expect(hitsOf('?hit ol:search "spool"')).rejects.toThrow(/422.*Over 20000 mentions/);
});

test.each([
  ['?hit ol:search ?words', /400.*words in quotes/],
  ['(?hit ?score ?more) ol:search "a"', /400.*a variable, or two/],
  ['(?hit ?hit) ol:search "a"', /400.*a variable, or two/],
  ['(?hit ?score) ol:search "a" ; a ?class', /400.*ends with a dot/],
  ['<urn:x> ol:search "a"', /400.*a variable, or two/],
  [`?hit ol:search "${'word '.repeat(41)}"`, /413.*40 words/],
  [
    `?hit ol:search ${'abcdefghi'
      .split('')
      .map((word) => `"${word}"`)
      .join()}`,
    /413.*8 different/,
  ],
])('%s is refused', async (pattern, message) => {
  await expect(hitsOf(pattern)).rejects.toThrow(message);
});

test("a template's words stay words, and an optional search may be left out", async () => {
  const body = 'SELECT ?job { ?who schema:jobTitle ?job {?who ol:search ?__words} }';
  await server.admin('PUT', '/api/templates/jobs', { body });
  const jobs = async (words?: string) => rowsOf(await server.loom.templates.run('jobs', { words })).length;
  expect([await jobs('ann'), await jobs('zebra'), await jobs(), await jobs('zebra" . ?a ?b "')]).toEqual([
    1, 0, 1, 0,
  ]);
});

test('an answer follows a change of the text', async () => {
  expect(await hitsOf('?hit ol:searchPages "bats"')).toEqual([]);
  site.pages['/talk'] = talk('The speaker will tell how bats and moths find their way in the dark.');
  await server.crawl(provider.id);
  expect(await hitsOf('?hit ol:searchPages "bats"')).toEqual(['/talk']);
});
