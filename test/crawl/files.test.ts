import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { runCommand } from '../support/command.js';
import { pdfOf } from '../support/pdf.js';
import { rowsOf } from '../support/server.js';
import { answer, exportOf, folderOf, harvest, people, sharedServer, siteOf } from './harvest.js';

const MAX_BYTES = 50_000;
const server = sharedServer({ maxPageBytes: MAX_BYTES });

const BIBTEX = '@article{t, author = {Müller, Jörg}, title = {Tides of the fens}, year = 2019}\n';
const RIS = 'TY  - JOUR\nAU  - Müller, Jörg\nTI  - Tides of the fens\nPY  - 2019\nER  - \n';
const PROSE = [
  'Ann Weaver works for Marsh University. She was born in Cambridge, and',
  'studies the bogbean.',
];
const PDF = pdfOf([[['Tides of the fens', 18], 'Jörg Müller', '', ...PROSE]]);

const bytes = (body: string | Uint8Array, type = 'application/octet-stream') =>
  answer(200, { 'content-type': type }, body);

describe.each([
  {
    path: '/papers.bib',
    type: 'text/x-bibtex',
    clean: BIBTEX,
    sloppy: Buffer.from(`@misc{broken, title = {\r\n${BIBTEX.replace('ü', '\\"u')}`, 'latin1'),
    code: 'entry-dropped',
  },
  {
    path: '/papers.ris',
    type: 'application/x-research-info-systems',
    clean: RIS,
    sloppy: Buffer.from(`\uFEFFTY - GEN\r\n${RIS.replace('TI ', 'T1')}`, 'utf16le'),
    code: 'entry-dropped',
  },
  {
    path: '/paper.pdf',
    type: 'application/pdf',
    clean: PDF,
    sloppy: Buffer.concat([
      Buffer.from('\r\n'),
      pdfOf([[['Tides of the fens', 18], 'Jörg Müller', '', ...PROSE]], {
        info: { Title: 'Microsoft Word - x.doc' },
      }),
    ]),
    code: 'pdf-metadata-ignored',
  },
])('$path', ({ path, type, clean, sloppy, code }) => {
  async function harvested(first = bytes(clean, type)) {
    const site = await siteOf({ ...people('Ann', 'Bob'), [path]: first });
    const provider = await harvest(server, site.index, { extractors: ['embedded', 'content'] });
    const isKnown = async () => {
      const facts = await exportOf(server.loom, provider.id);
      return facts.includes('"Tides of the fens"') && facts.includes('"Jörg Müller"');
    };
    return { site, provider, isKnown };
  }

  test('gives its facts, and the same when it is sloppy and served as bytes', async () => {
    const { site, provider, isKnown } = await harvested();
    expect([provider.first.status, await isKnown(), await provider.codesOf(path)]).toEqual([
      'done',
      true,
      [],
    ]);

    site.pages[path] = bytes(sloppy);
    expect(await provider.crawl()).toMatchObject({ status: 'done', factsAdded: 0, factsRemoved: 0 });
    expect(await provider.codesOf(path)).toEqual([code]);
  });

  test('keeps its facts in an outage, cut off or oversized, and loses them when it is gone', async () => {
    const { site, provider, isKnown } = await harvested();
    const oversized = Buffer.concat([Buffer.from(clean), Buffer.alloc(MAX_BYTES, ' ')]);
    const troubles = [
      [500, /500/],
      [bytes(clean.slice(0, 12), type), /cut off|ends inside|no RIS entry/],
      [bytes(oversized, type), /maxPageBytes|larger/],
    ] as const;
    for (const [trouble, cause] of troubles) {
      site.pages[path] = trouble;
      expect(await provider.crawl()).toMatchObject({ factsRemoved: 0 });
      expect((await provider.page(path)).diagnostics[0]!.message).toMatch(cause);
    }
    expect(await isKnown()).toBe(true);

    site.pages[path] = 404;
    await provider.crawl();
    expect(await exportOf(server.loom, provider.id)).not.toMatch(/Tides|Müller/);
  });

  test('is read by `ontoloom extract`', async () => {
    const file = join(folderOf(), path);
    writeFileSync(file, clean);
    expect(await runCommand(['extract', file, '--extractors', 'embedded,content'])).toMatchObject({
      code: 0,
      stdout: expect.stringContaining('"Jörg Müller"'),
    });
  });
});

test("a PDF's text is searched, and read as prose", async () => {
  const site = await siteOf({ '/download?id=1': bytes(PDF, 'text/html') });
  const { id } = await harvest(server, site.index, { extractors: ['content', 'text'] });
  expect(await exportOf(server.loom, id)).toMatch(/ann_weaver> <[^>]*works_for> <[^>]*marsh_university>/);
  expect(JSON.stringify(await server.admin('GET', '/api/search?q=bogbean'))).toContain(
    `${site.origin}/download?id=1`,
  );
});

test("a person's papers are each listed once, from the pages and the files together", async () => {
  const linkedData = (data: object) =>
    `<script type="application/ld+json">${JSON.stringify({ '@context': 'https://schema.org', ...data })}</script>`;
  const site = await siteOf({
    '/people/edith': linkedData({
      '@id': '#me',
      '@type': 'Person',
      name: 'Edith Marlowe',
      jobTitle: 'Professor',
    }),
    '/papers/reeds': `<title>Reeds</title><meta name=citation_title content="Reeds of the eastern broads">
      <meta name=citation_author content="Marlowe, Edith"><meta name=citation_publication_date content=2021>`,
    '/publications': `<title>Publications</title><h1>Publications</h1><ul>
      <li>E. Marlowe, H. Okafor et al. (2019). Eels in the Southern Dykes. <i>J. Marsh Stud.</i>, 4, 10-20.
      <li>E. Marlowe, P. Lindqvist (2020). Peat loss under arable land. <i>Soil Letters</i>, 2, 1-9.
      <li>H. Okafor, P. Lindqvist (2018). Sluices and their keepers. <i>Soil Letters</i>, 1, 3-8.</ul>`,
    '/papers.bib': bytes(`
      @article{a, author = {Marlowe, Edith and Okafor, Henry and Tanaka, Yui}, title = {Eels in the southern dykes},
        journal = {Journal of Marsh Studies}, year = 2019, month = may}
      @phdthesis{b, author = {Marlowe, E.}, title = {Drains of the old levels}, year = 2012}`),
    '/papers/reeds.ris': bytes(
      'TY  - JOUR\nAU  - Marlowe, Edith\nAU  - Tanaka, Yui\nTI  - Reeds of the eastern broads\nPY  - 2021\nER  - ',
    ),
  });
  await harvest(server, site.index, { extractors: ['embedded', 'things'] });

  const person = encodeURIComponent(`${site.origin}/people/edith#me`);
  const papers = rowsOf(await server.admin('GET', `/api/templates/person-publications?person=${person}`));
  expect(papers.map(({ year, title }) => `${year} ${title!.toLowerCase()}`)).toEqual([
    '2021 reeds of the eastern broads',
    '2020 peat loss under arable land',
    '2019 eels in the southern dykes',
    '2012 drains of the old levels',
  ]);
  expect(papers[2]!.venue).toBe('Journal of Marsh Studies');
  const authors = await server.select(
    `SELECT DISTINCT ?author { <${papers[2]!.publication}> <https://schema.org/author> ?author }`,
  );
  expect(authors).toHaveLength(3);

  const iri = papers[2]!.publication!;
  const properties = ['author', 'datePublished', 'isPartOf'];
  const shown = [['Edith Marlowe', 'Henry Okafor', 'Yui Tanaka'], ['2019-05'], ['Journal of Marsh Studies']];
  const cells = shown.map((texts) => ({ count: texts.length, texts }));
  const cellOf = (count: number, values: readonly { label?: string; value: string }[]) => ({
    count,
    texts: values.map(({ label, value }) => label ?? value),
  });
  const { facts } = await server.loom.browse.profile(iri);
  expect(
    facts.map((group) =>
      cellOf(
        group.count,
        group.facts.map(({ value }) => value),
      ),
    ),
  ).toEqual(cells);
  const columns = properties.map((name) => `schema:${name}`).join(' ');
  const { rows } = await server.loom.browse.table({ kind: 'schema:ScholarlyArticle', columns });
  expect(
    rows.find((row) => row.iri === iri)!.cells.map(({ count, values }) => cellOf(count, values)),
  ).toEqual(cells);
});
