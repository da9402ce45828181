import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import type { Answer } from '../support/site.js';
import { answer, exportOf, harvest, NOTICE, pathsAskedOf, people, sharedServer, siteOf } from './harvest.js';

const server = sharedServer({ maxPageBytes: 20_000, maxIndexBytes: 40_000 });

const [DCAT, HYDRA] = ['http://www.w3.org/ns/dcat#', 'http://www.w3.org/ns/hydra/core#'];
const PREFIXES = `@prefix dcat: <${DCAT}> . @prefix hydra: <${HYDRA}> . @prefix s: <https://schema.org/> .\n`;

/** The data sets are blank nodes, each with a distribution that is called like all the others. */
function turtle(names: string[], next?: string) {
  const sets = names.map(
    (name) => `<urn:catalogue> dcat:dataset [ a dcat:Dataset ; s:name "${name}" ;
      dcat:distribution [ s:headline "CSV" ; dcat:downloadURL <urn:file:${name}> ] ] .\n`,
  );
  return `${PREFIXES}<urn:catalogue> a dcat:Catalog .\n${sets.join('')}${next ? `<> hydra:next <${next}> .` : ''}`;
}

/** As CKAN writes it. */
function rdfXml(names: string[], next?: string) {
  const sets = names.map(
    (name) =>
      `<dcat:dataset><dcat:Dataset rdf:about="urn:set:${name}"><s:name>${name}</s:name></dcat:Dataset></dcat:dataset>`,
  );
  return `<?xml version="1.0"?><rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#" xmlns:dcat="${DCAT}" xmlns:hydra="${HYDRA}" xmlns:s="http://schema.org/">
    <dcat:Catalog rdf:about="urn:catalogue">${sets.join('')}</dcat:Catalog>
    <hydra:PagedCollection>${next ? `<hydra:nextPage>${next}</hydra:nextPage>` : ''}</hydra:PagedCollection></rdf:RDF>`;
}

function jsonLd(names: string[], next?: string) {
  const dataset = names.map((name) => ({ '@type': 'Dataset', name }));
  return JSON.stringify({
    '@context': ['https://schema.org', { hydra: HYDRA }],
    '@type': 'DataCatalog',
    dataset,
    'hydra:next': next,
  });
}

/** `/1` is the first page. Each letter is a data set. */
function catalogue(pages: string[], write = turtle): Record<string, Answer> {
  return Object.fromEntries(
    pages.map((letters, index) => [
      `/${index + 1}`,
      write(letters.split(''), index + 1 < pages.length ? `/${index + 2}` : undefined),
    ]),
  );
}

async function harvestOf(pages: Record<string, Answer>, choices?: object) {
  const site = await siteOf(pages);
  const provider = await harvest(server, `${site.origin}/1`, choices);
  return {
    site,
    provider,
    letters: async () => (await provider.names()).join(''),
    /** The subjects of a property, once for each different triple. */
    subjectsOf: async (property: string) => {
      const lines = (await exportOf(server.loom, provider.id))
        .split('\n')
        .filter((line) => line.includes(property));
      return [...new Set(lines.map((line) => line.split(' ', 3).join(' ')))]
        .map((triple) => triple.split(' ')[0])
        .sort();
    },
  };
}

describe('a catalogue', () => {
  test.each([
    ['Turtle', turtle],
    ['RDF/XML', rdfXml],
    ['JSON-LD', jsonLd],
  ])('in %s is read to its last page, with one request for each', async (_name, write) => {
    const { site, provider, letters } = await harvestOf(catalogue(['AB', 'CD', 'E'], write), {
      extractors: null,
    });
    expect(provider.first).toMatchObject({ status: 'done', outcomes: { added: 3 }, diagnostics: [] });
    expect(await letters()).toBe('ABCDE');
    expect(pathsAskedOf(site)).toEqual(['/1', '/2', '/3']);
    expect(await provider.crawl()).toMatchObject({
      status: 'done',
      outcomes: { unchanged: 3 },
      factsAdded: 0,
      factsRemoved: 0,
    });
  });

  test('is read in spite of small mistakes, and of a loop', async () => {
    const { provider, letters } = await harvestOf({
      '/1': `\uFEFF# Our data\n${turtle(['A'])}<urn:x> s:name oops .\n<> hydra:nextPage " 2 " .`,
      '/2': jsonLd(['B'], '/3').replace(/}$/, ',}'),
      '/3': rdfXml(['C'], '/1?page=1&again').replace('&again', ''),
      '/1?page=1': turtle(['A'], '/2'),
    });
    expect([provider.first.status, await letters()]).toEqual(['done', 'ABC']);
    expect(await provider.codesOf('/1')).toEqual(['rdf-repaired']);
  });

  test('lists the pages of the data sets that it only names', async () => {
    const { site, provider } = await harvestOf({
      '/1': `${turtle(['A'])}<urn:catalogue> dcat:dataset </Ann>, [ s:url </Bob> ], <urn:set:unknown> ; dcat:catalog </more> .`,
      '/more': turtle(['C']),
      ...people('Ann', 'Bob'),
    });
    expect(await provider.names()).toEqual(['A', 'Ann', 'Bob', 'C']);
    expect(pathsAskedOf(site)).toHaveLength(4);
  });

  test('keeps one IRI for each data set and distribution, wherever the pages break', async () => {
    const { site, provider, subjectsOf } = await harvestOf(catalogue(['AB', 'CD', 'EF']));
    const [sets, files] = [await subjectsOf('/name>'), await subjectsOf('#downloadURL>')];
    expect([new Set(sets).size, new Set(files).size]).toEqual([6, 6]);
    const order = fc.shuffledSubarray('ABCDEF'.split(''), { minLength: 6 });
    for (const [letters, size] of fc.sample(fc.tuple(order, fc.integer({ min: 1, max: 6 })), {
      seed: 1,
      numRuns: 8,
    })) {
      Object.assign(site.pages, catalogue(letters.join('').match(new RegExp(`.{1,${size}}`, 'g'))!));
      expect(await provider.crawl()).toMatchObject({ status: 'done' });
      expect([await subjectsOf('/name>'), await subjectsOf('#downloadURL>')]).toEqual([sets, files]);
    }
  });

  test.each<[string, Answer]>([
    ['an error', 500],
    ['a 404', 404],
    ['a notice', NOTICE],
    ['an empty file', ''],
    [
      'an error in JSON-LD',
      JSON.stringify({ '@context': { '@vocab': HYDRA }, '@type': 'Error', title: 'Down' }),
    ],
    ['half a page', turtle(['B', 'C'], '/3').slice(0, -60)],
    ['a mistake in the link to the next page', `${turtle(['B', 'C'])}<> hydra:next oops .`],
    ['an oversized page', turtle(['B', 'C'], '/3').padEnd(30_000)],
    ['an oversized download', turtle(['B', 'C'], '/3').padEnd(50_000)],
  ])('loses no data set that has moved to a failing page: %s', async (_name, reply) => {
    const { site, provider, letters } = await harvestOf(catalogue(['AB', 'CD', 'E']));
    const shifted = catalogue(['ZA', 'BC', 'DE']);
    Object.assign(site.pages, shifted, { '/2': reply });
    expect(await provider.crawl()).toMatchObject({
      status: 'partial',
      factsRemoved: 0,
      error: expect.stringContaining('/2'),
    });
    expect(await provider.codesOf('/1')).toEqual(['catalogue-incomplete']);
    Object.assign(site.pages, shifted);
    expect([(await provider.crawl()).status, await letters()]).toEqual(['done', 'ABCDEZ']);
  });

  test('takes what the other pages gain while one fails, and doubles nothing', async () => {
    const { site, provider, letters, subjectsOf } = await harvestOf(catalogue(['A', 'BC']));
    Object.assign(site.pages, catalogue(['ZAB', 'C']), { '/2': 500 });
    await provider.crawl();
    expect(await letters()).toBe('ABCZ');
    expect(await subjectsOf('#downloadURL>')).toHaveLength(4);
  });

  test('loses the data sets that it drops, unless they are over half', async () => {
    const { site, provider, letters } = await harvestOf(catalogue(['AB', 'CD', 'EF', 'GH']));
    Object.assign(site.pages, catalogue(['BC', 'DF', 'GH']));
    expect([(await provider.crawl()).status, await letters()]).toEqual(['done', 'BCDFGH']);
    Object.assign(site.pages, catalogue(['']));
    expect(await provider.crawl()).toMatchObject({ status: 'partial', factsRemoved: 0 });
    await provider.confirm();
    expect(await letters()).toBe('');
  });

  test('whose first page fails, or is other RDF, fails the crawl and keeps all', async () => {
    const { site, provider } = await harvestOf(catalogue(['A', 'B']));
    for (const reply of [500, `${PREFIXES}<urn:ann> s:name "Ann" .`]) {
      site.pages['/1'] = reply;
      expect(await provider.crawl()).toMatchObject({ status: 'failed', factsRemoved: 0 });
    }
  });

  test('that names a next page for ever is given up', async () => {
    const { provider, letters } = await harvestOf(catalogue(['A', ...Array<string>(100).fill('')]));
    expect(provider.first).toMatchObject({ status: 'partial', error: expect.stringContaining('for ever') });
    expect(await letters()).toBe('A');
  });
});

describe('a paged feed', () => {
  const atom = (name: string, next?: string) =>
    `<feed xmlns="http://www.w3.org/2005/Atom">${next ? `<link rel="next" href="${next}"/>` : ''}
      <entry><link rel="next" href="/no"/><link href="/${name}"/></entry></feed>`;
  const feed = () => ({
    '/1': atom('Ann', '/2'),
    '/2': atom('Bob', '/3'),
    '/3': atom('Cy'),
    ...people('Ann', 'Bob', 'Cy', 'Di'),
  });

  test('is read to its end, once, in Atom and in sloppy RSS', async () => {
    const { site, provider } = await harvestOf({
      ...feed(),
      '/3': atom('Cy', '?a=1&amp;b=2'),
      '/3?a=1&b=2':
        '<rss><channel><item><link>/Di</link></item><atom:link REL="Next" href=" /1 "/></channel></rss>',
    });
    expect([provider.first.status, await provider.names()]).toEqual(['done', ['Ann', 'Bob', 'Cy', 'Di']]);
    expect(pathsAskedOf(site)).toHaveLength(8);
  });

  test.each<Answer>([500, 404, NOTICE, atom('Bob').padEnd(50_000), answer(200)])(
    'keeps all when a page fails (%#)',
    async (reply) => {
      const { site, provider } = await harvestOf(feed());
      site.pages['/2'] = reply;
      expect(await provider.crawl()).toMatchObject({
        status: 'partial',
        factsRemoved: 0,
        error: expect.stringContaining('/2'),
      });
    },
  );

  test('keeps an entry that has scrolled out of its last page, until the page is gone', async () => {
    const { site, provider } = await harvestOf(feed());
    site.pages['/2'] = atom('Bob');
    expect(await provider.crawl()).toMatchObject({ status: 'done', factsRemoved: 0 });
    site.pages['/Cy'] = 404;
    await provider.crawl();
    expect(await provider.names()).toEqual(['Ann', 'Bob']);
  });
});
