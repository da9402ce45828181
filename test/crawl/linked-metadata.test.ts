import { describe, expect, test } from 'vitest';
import type { Answer } from '../support/site.js';
import {
  answer,
  exportOf,
  harvest,
  NOTICE,
  pathsAskedOf,
  person,
  redirect,
  sharedServer,
  siteOf,
} from './harvest.js';

const server = sharedServer({ maxPageBytes: 20_000, maxLinkedFiles: 4 });

const turtle = (name: string) =>
  `@prefix s: <https://schema.org/> . <urn:work:${name}> a s:Book ; s:name "${name}" ; s:inLanguage "en" .`;
const jsonLd = (name: string) =>
  JSON.stringify({ '@context': 'https://schema.org', '@id': `urn:work:${name}`, '@type': 'Book', name });
const describedBy = (...hrefs: string[]) =>
  hrefs.map((href) => `<link rel="describedby" href="${href}">`).join('');
const html = (body: string, headers: Record<string, string>) =>
  answer(200, { 'content-type': 'text/html', ...headers }, body);

/** Answers 304 to its own ETag. */
const tagged =
  (body: string, headers: Record<string, string> = {}): Answer =>
  (request, response) =>
    request.headers['if-none-match'] === '"1"'
      ? response.writeHead(304, headers).end()
      : response.writeHead(200, { 'content-type': 'text/html', etag: '"1"', ...headers }).end(body);

/** Its index lists only the pages whose names start with a capital. */
async function harvestOf(pages: Record<string, Answer>, choices?: object) {
  const listed = Object.keys(pages).filter((path) => /^\/[A-Z]/.test(path));
  const site = await siteOf({ '/index.txt': listed.join('\n'), ...pages });
  const asked = (path: string) => site.requests.filter((request) => request === path).length;
  return { site, asked, provider: await harvest(server, site.index, choices) };
}

const annAndHerBook = () =>
  harvestOf({ '/Ann': person('Ann', describedBy('/a.ttl')), '/a.ttl': turtle('Looms') });

test('reads the files that link elements and Link headers name, and no feed, translation or PDF', async () => {
  const { site, provider } = await harvestOf({
    '/Ann': person(
      'Ann',
      `<link rel="describedby" href="a.ttl"><link rel="alternate" type="application/ld+json" href="/b">
       <link rel="alternate" type="application/rss+xml" href="/feed.rdf"><link rel="alternate" hreflang="de" href="/de">
       <link rel="alternate" type="application/json" href="/api"><link rel="describedby" href="/paper.pdf">
       <a href="/other.ttl">Data</a> <a href="/paper.pdf">Paper</a>`,
    ),
    '/Bob': html(person('Bob'), {
      link: '</s.css>; rel=preload, </c.ttl>; rel="describedby"; type="text/turtle", </x.ttl>; rel=describedby; anchor="/x"',
    }),
    '/a.ttl': turtle('Looms'),
    '/b': answer(200, { 'content-type': 'application/ld+json' }, jsonLd('Wool')),
    '/c.ttl': turtle('Silk'),
  });
  expect(provider.first).toMatchObject({ status: 'done', pages: 2, diagnostics: [] });
  expect(await provider.names()).toEqual(['Ann', 'Bob', 'Looms', 'Silk', 'Wool']);
  expect(pathsAskedOf(site).sort()).toEqual(['/Ann', '/Bob', '/a.ttl', '/b', '/c.ttl', '/index.txt']);
  expect(await provider.page('/Bob')).toMatchObject({
    role: 'listed',
    linkedFiles: [`${site.origin}/c.ttl`],
  });
  expect(await provider.page('/c.ttl')).toMatchObject({ role: 'linked', factCount: 3 });
});

test('reads sloppy links and files', async () => {
  const { provider } = await harvestOf({
    '/Ann': person(
      'Ann',
      '<base href="/meta/"><LINK REL="DescribedBy Alternate" TYPE="Text/Turtle; charset=utf-8" HREF=" a#it ">',
    ),
    '/Bob': person('Bob', describedBy('/b', 'javascript:void(0)', 'file:///a.ttl', 'http://[', '')),
    '/Cy': (_request, response) =>
      response.writeHead(200, { link: ['no link at all', '<c.jsonld>;rel=describedby'] }).end(person('Cy')),
    '/meta/a': `\uFEFF${turtle('Looms')}\n<urn:x> s:name oops .`,
    '/b': answer(200, { 'content-type': 'application/octet-stream' }, jsonLd('Wool')),
    '/c.jsonld': jsonLd('Silk').replace('}', ',}'),
  });
  expect(await provider.names()).toEqual(['Ann', 'Bob', 'Cy', 'Looms', 'Silk', 'Wool']);
  expect(await provider.codesOf('/meta/a')).toEqual(['rdf-repaired']);
  expect(await provider.codesOf('/Cy')).toEqual(['link-header-ignored']);
});

test('asks for the type that a link names, also at the address of the page itself', async () => {
  const page = person('Ann', '<link rel="alternate" type="text/turtle" href="/Ann">');
  const { provider } = await harvestOf({
    '/Ann': (request, response) =>
      response.end(request.headers.accept!.startsWith('text/turtle') ? turtle('Looms') : page),
  });
  expect(await provider.names()).toEqual(['Ann', 'Looms']);
  expect(await provider.crawl()).toMatchObject({ status: 'done', factsAdded: 0, factsRemoved: 0 });
});

test('leaves out a feed that is linked as RDF', async () => {
  const { provider } = await harvestOf({
    '/Ann': person('Ann', '<link rel="alternate" type="application/rdf+xml" href="/news">'),
    '/news': answer(
      200,
      { 'content-type': 'application/rdf+xml' },
      '<rdf:RDF><channel><title>News</title></channel></rdf:RDF>',
    ),
  });
  expect(provider.first.status).toBe('done');
  expect(await provider.page('/news')).toMatchObject({ outcome: 'skipped', factCount: 0 });
});

test('fetches a file once for all pages, and keeps it until the last link goes', async () => {
  const link = describedBy('/a.ttl');
  const { site, asked, provider } = await harvestOf({
    '/Ann': person('Ann', link),
    '/Bob': person('Bob', link),
    '/Cy': person('Cy', link),
    '/a.ttl': turtle('Looms'),
  });
  expect(asked('/a.ttl')).toBe(1);
  expect((await exportOf(server.loom, provider.id)).match(/"Looms"/g)).toHaveLength(1);
  Object.assign(site.pages, { '/Ann': person('Ann'), '/Bob': person('Bob') });
  await provider.crawl();
  expect(await provider.names()).toEqual(['Ann', 'Bob', 'Cy', 'Looms']);
  site.pages['/Cy'] = 404;
  await provider.crawl();
  expect(await provider.names()).toEqual(['Ann', 'Bob']);
  expect(asked('/a.ttl')).toBe(2);
});

test('sees a change in the file or in the Link header while the page answers 304', async () => {
  const page = person('Ann', describedBy('/a.ttl'));
  const { site, provider } = await harvestOf({
    '/Ann': tagged(page),
    '/a.ttl': turtle('Looms'),
    '/b.ttl': turtle('Silk'),
  });
  site.pages['/a.ttl'] = turtle('Wool');
  await provider.crawl();
  expect(await provider.page('/Ann')).toMatchObject({ httpStatus: 304 });
  expect(await provider.names()).toEqual(['Ann', 'Wool']);

  site.pages['/Ann'] = tagged(page, { link: '</b.ttl>; rel=describedby' });
  await provider.crawl();
  expect(await provider.names()).toEqual(['Ann', 'Silk', 'Wool']);
  site.pages['/Ann'] = tagged(page);
  await provider.crawl();
  expect(await provider.names()).toEqual(['Ann', 'Wool']);
});

test('a file that the index lists as well is read once, and stays when only the link is left', async () => {
  const { site, asked, provider } = await annAndHerBook();
  site.pages['/index.txt'] = '/Ann\n/a.ttl';
  await provider.crawl();
  expect([asked('/a.ttl'), (await provider.page('/a.ttl')).role]).toEqual([2, 'listed']);
  site.pages['/index.txt'] = '/Ann';
  await provider.crawl();
  expect(await provider.page('/a.ttl')).toMatchObject({ role: 'linked', factCount: 3 });
});

describe('an outage', () => {
  test.each<[string, Answer]>([
    ['an error', 500],
    ['a notice', NOTICE],
    ['a notice in plain text', 'Back soon'],
    ['a redirect to a page', redirect('/Ann')],
    ['half of the file', turtle('Looms').slice(0, -30)],
    ['an oversized file', turtle('Wool').padEnd(30_000)],
  ])('of the file removes nothing: %s', async (_name, reply) => {
    const { site, provider } = await annAndHerBook();
    site.pages['/a.ttl'] = reply;
    expect(await provider.crawl()).toMatchObject({
      status: 'partial',
      factsRemoved: 0,
      error: expect.stringContaining('/a.ttl'),
    });
    expect(await provider.codesOf('/Ann')).toEqual(['linked-file-failed']);
    site.pages['/a.ttl'] = turtle('Looms');
    expect(await provider.crawl()).toMatchObject({ status: 'done', factsAdded: 0, diagnostics: [] });
  });

  test('of the whole site keeps the file until the removal is confirmed', async () => {
    const { site, provider } = await annAndHerBook();
    for (const outage of [500, 404]) {
      Object.assign(site.pages, { '/Ann': outage, '/a.ttl': outage });
      expect(await provider.crawl()).toMatchObject({ factsRemoved: 0 });
    }
    await provider.confirm();
    expect(await provider.names()).toEqual([]);
  });

  test('is suspected when all of many files answer 404, but not when their links go', async () => {
    const files = { '/a.ttl': turtle('Looms'), '/b.ttl': turtle('Silk'), '/c.ttl': turtle('Wool') };
    const { site, provider } = await harvestOf({
      '/Ann': person('Ann', describedBy(...Object.keys(files))),
      ...files,
    });
    for (const path of Object.keys(files)) site.pages[path] = 404;
    expect(await provider.crawl()).toMatchObject({ status: 'partial', factsRemoved: 0 });
    site.pages['/Ann'] = person('Ann');
    expect(await provider.crawl()).toMatchObject({ status: 'done', factsRemoved: 9 });
  });
});

test('a file that is gone or has shrunk loses its facts', async () => {
  const { site, provider } = await annAndHerBook();
  site.pages['/a.ttl'] = '<urn:work:Wool> <https://schema.org/name> "Wool" .';
  await provider.crawl();
  expect(await provider.names()).toEqual(['Ann', 'Wool']);
  site.pages['/a.ttl'] = 410;
  expect(await provider.crawl()).toMatchObject({ status: 'done' });
  expect(await provider.names()).toEqual(['Ann']);
});

test('a file is under the address guard', async () => {
  const { site, asked, provider } = await annAndHerBook();
  // The same server, by a name that is not allowed.
  const url = `${site.origin.replace('127.0.0.1', 'localhost')}/b.ttl`;
  site.pages['/Ann'] = person('Ann', describedBy(url));
  await provider.crawl();
  expect([await provider.codesOf(url), asked('/b.ttl')]).toEqual([['address-refused'], 0]);
});

test('a preview names the files that a page links', async () => {
  const { diagnostics } = await server.loom.crawls.preview({ html: person('Ann', describedBy('/a.ttl')) });
  expect(diagnostics).toContainEqual(
    expect.objectContaining({ code: 'linked-file', message: expect.stringContaining('/a.ttl') }),
  );
});

test('obeys robots.txt, noindex and the limits', async () => {
  const { asked, provider } = await harvestOf({
    '/robots.txt': 'User-agent: *\nDisallow: /private',
    '/Ann': person('Ann', describedBy('/private.ttl', '/large.ttl', 'ftp://127.0.0.1/a.ttl')),
    '/Bob': person('Bob', describedBy('/1.ttl', '/2.ttl', '/3.ttl', '/4.ttl', '/5.ttl')),
    '/Cy': person('Cy', `<meta name="robots" content="noindex">${describedBy('/c.ttl')}`),
    '/large.ttl': turtle('Looms').padEnd(30_000),
  });
  expect(provider.first.status).toBe('done');
  expect(['/private.ttl', '/4.ttl', '/5.ttl', '/c.ttl'].map(asked)).toEqual([0, 1, 0, 0]);
  expect(await provider.codesOf('/private.ttl')).toEqual(['robots-disallowed']);
  expect(await provider.codesOf('/large.ttl')).toEqual(['too-large']);
  expect(await provider.codesOf('/Bob')).toContain('too-many-links');
});

describe('a bibliography', () => {
  const bibtex = (title: string) =>
    `@book{a, title = {${title}}, author = {Weaver, Ann and Miller, Bob}, year = 2019}`;
  const ris = (title: string) => `TY  - BOOK\r\nTI  - ${title}\r\nAU  - Weaver, Ann\r\nER  - \r\n`;
  const AUTHORS = ['Ann Weaver', 'Bob Miller'];

  test("is read from an anchor or a link element, on the provider's own hosts", async () => {
    const [listed, other] = [await siteOf({ '/d.bib': bibtex('Flax') }), await siteOf()];
    listed.pages['/Bob'] = person('Bob', `<a href="${other.origin}/x.bib">Theirs</a>`);
    const { site, provider } = await harvestOf({
      '/index.txt': `/Ann\n${listed.origin}/Bob`,
      '/Ann': person(
        'Ann',
        `<a href="a.BIB?v=2#top">BibTeX</a> <a href="/cite/2" download="silk.ris">RIS</a>
         <link rel="alternate" type="application/x-bibtex" href="/cite/3"> <a rel="nofollow" href="/no.bib">BibTeX</a>
         <a href="${listed.origin}/d.bib">Ours</a>`,
      ),
      '/a.BIB?v=2': answer(200, { 'content-type': 'application/octet-stream' }, bibtex('Looms')),
      '/cite/2': ris('Silk'),
      '/cite/3': `% Saved by hand\n${bibtex('Wool')}`,
    });
    expect(await provider.names()).toEqual(
      expect.arrayContaining([...AUTHORS, 'Flax', 'Looms', 'Silk', 'Wool']),
    );
    expect([other.requests, site.requests.includes('/no.bib')]).toEqual([[], false]);
  });

  test('outlasts an outage, and goes with its link', async () => {
    const { site, provider } = await harvestOf({
      '/Ann': person('Ann', '<a href="/a.bib">Cite</a>'),
      '/a.bib': bibtex('Looms'),
    });
    for (const outage of [500, NOTICE, 'Back soon', '', bibtex('Wool').padEnd(30_000)]) {
      site.pages['/a.bib'] = outage;
      expect(await provider.crawl()).toMatchObject({ status: 'partial', factsRemoved: 0 });
    }
    site.pages['/Ann'] = person('Ann', 'Cite');
    await provider.crawl();
    expect(await provider.names()).toEqual(['Ann']);
  });

  test('is merged with what the page says, and can be searched', async () => {
    const book = {
      '@context': 'https://schema.org',
      '@type': 'Book',
      name: 'Weaving on narrow looms',
      numberOfPages: 77,
    };
    await harvestOf({
      '/Book': `<title>Our book</title><script type="application/ld+json">${JSON.stringify(book)}</script><a href="/a.bib">Cite</a>`,
      '/a.bib': bibtex(book.name),
    });
    const rows = await server.select(
      'SELECT ?name { ?book schema:numberOfPages 77 ; schema:author/schema:name ?name } ORDER BY ?name',
    );
    expect(rows.map(({ name }) => name)).toEqual(AUTHORS);
    expect((await server.call('GET', '/api/search?q=Miller')).text).toContain('Bob Miller');
  });
});

describe('a JSON-LD context given by Link', () => {
  const link = '</context>; rel="http://www.w3.org/ns/json-ld#context"; type="application/ld+json"';
  const json = (text: string) => answer(200, { 'content-type': 'application/json', link }, text);
  const context = (key: string) => JSON.stringify({ '@context': { [key]: 'https://schema.org/name' } });

  test('is fetched once, is followed when it changes, and removes nothing when it fails', async () => {
    const { site, asked, provider } = await harvestOf({
      '/Ann': json('{"called": "Ann", "nick": "Annie"}'),
      '/Bob': person('Bob', describedBy('/works')),
      '/works': json('[{"called": "Looms", "nick": "Frames"},]'),
      '/context': context('called'),
    });
    expect([await provider.names(), asked('/context')]).toEqual([['Ann', 'Bob', 'Looms'], 1]);

    for (const outage of [500, 404, NOTICE, '{"error": "down"}', context('nick').padEnd(30_000)]) {
      site.pages['/context'] = outage;
      expect(await provider.crawl()).toMatchObject({ status: 'partial', factsRemoved: 0 });
      expect(await provider.codesOf('/Ann')).toContain('context-unavailable');
    }
    site.pages['/context'] = context('nick');
    await provider.crawl();
    expect(await provider.names()).toEqual(['Annie', 'Bob', 'Frames']);
  });

  test('is under robots.txt', async () => {
    const { asked, provider } = await harvestOf({
      '/robots.txt': 'User-agent: *\nDisallow: /context',
      '/Ann': json('{"called": "Ann"}'),
    });
    expect([await provider.codesOf('/Ann'), asked('/context')]).toEqual([['context-unavailable'], 0]);
  });
});
