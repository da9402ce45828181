import { gzipSync } from 'node:zlib';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { readIndex } from '../../src/crawl/listing/read-index.js';
import { Problem } from '../../src/problems/problem.js';
import { sitemap } from './harvest.js';

const [A, B] = ['https://example.org/a.html', 'https://example.org/b.html'];
const SITEMAP = sitemap([A, B]);

const read = (body: string | Buffer) =>
  readIndex(
    { url: 'https://example.org/index', headers: {}, body: Buffer.from(body) },
    { maxIndexBytes: 1_000_000, maxProviderUrls: 100 },
  );
const urlsIn = async (body: string | Buffer) => (await read(body)).pages.map(({ url }) => url);

describe('the same two pages are read from', () => {
  test.each([
    ['a list', `${A}\n${B}\n`],
    ['a list from Windows', `\uFEFF${A}\r\n${B}\r\n\u001A`],
    ['a list from an old Mac', `${A}\r${B}`],
    ['a list in UTF-16', Buffer.from(`\uFEFF${A}\r\n${B}`, 'utf16le')],
    [
      'a list with a heading and comments',
      `Our pages, 2024\n=====\n# all of them\n\n  ${A}  # first\n\n${B}#top\n${A}`,
    ],
    ['a list under one word', `url\n${A}\n${B}`],
    ['a list with bullets, quotes and brackets', `- <${A}>\n- "${B}"`],
    ['a list of relative URLs', 'a.html\n/b.html'],
    ['a list without schemes', 'example.org/a.html\n//example.org/b.html'],
    ['a list with a title after each URL', `${A} The first page\n${B} The second`],
    ['a gzipped list', gzipSync(`${A}\n${B}`)],
    ['a CSV file', `title,url\n"One, two",${A}\n"Three\nfour","${B}"`],
    ['a CSV file from a spreadsheet', `sep=;\nPages;;\n;;\nImage;Page URL;Note\n${B};${A};x\n${A};${B};\n;;`],
    ['a CSV file with relative URLs', 'URL,Title\na.html,One\nb.html,Two'],
    ['a table with no header', `One\t${A}\nTwo\t${B}`],
    ['a CSV file with no header', `${A},2024-01-01\n${B},2024-01-02`],
    ['a table whose header is in another language', `Titel;Adresse\nEins;${A}\nZwei;${B}`],
    ['a sitemap', SITEMAP],
    ['a gzipped sitemap', gzipSync(SITEMAP)],
    [
      'a sitemap with a BOM and a blank line',
      `\uFEFF\n<?xml version="1.0"?>\n<!-- made by hand -->${SITEMAP}`,
    ],
    ['a sitemap with a prefix', SITEMAP.replace(/<(\/?)/g, '<$1sm:')],
    [
      'RSS',
      `<rss><channel><link>/</link><item><link>${A}</link></item><item><guid>${B}</guid></item></channel></rss>`,
    ],
    [
      'RSS 1.0',
      `<rdf:RDF><channel><link>/</link></channel><item><link>${A}</link></item><item><link>${B}</link></item></rdf:RDF>`,
    ],
    [
      'Atom',
      `<feed><link href="/"/><entry><link rel="edit" href="/x"/><link href="${A}"/></entry>
       <entry><source><link href="/y"/></source><link rel="alternate" href="b.html"/></entry></feed>`,
    ],
    [
      'Atom with xml:base on several levels',
      `<feed xml:base="https://other.example/x/"><entry xml:base="//example.org/y/z"><link xml:base="../" href="a.html"/></entry>
       <entry xml:base="${B}"><link href=""/></entry></feed>`,
    ],
    [
      'Atom with several alternates',
      `<feed><entry><link type="application/pdf" href="a.pdf"/><link type="text/html" href="a.html"/></entry>
       <entry><link rel="http://www.iana.org/assignments/relation/alternate" href="b.html">B</link></entry></feed>`,
    ],
  ])('%s', async (_form, body) => expect(await urlsIn(body)).toEqual([A, B]));
});

test('a sitemap gives clean URLs, their dates, and a warning for an empty entry', async () => {
  const { pages, diagnostics } = await read(`<urlset>
    <url><image:image><image:loc>/photo.png</image:loc></image:image><loc>\n ${A}?x=1&amp;y=2\n</loc><lastmod>2024-01-01</lastmod></url>
    <url><loc><![CDATA[${B}]]></loc></url>
    <url><loc></loc></url></urlset>`);
  expect(pages).toEqual([{ url: `${A}?x=1&y=2`, lastmod: '2024-01-01' }, { url: B }]);
  expect(diagnostics).toMatchObject([{ severity: 'warning', code: 'index-entry-skipped' }]);
});

test('the entities of HTML are decoded once, and not in CDATA or where a semicolon is missing', async () => {
  const written = ['/caf&eacute;', '/?a&amp;eacute;', '/?a&copy=1', '<![CDATA[/?b&amp;c]]>'];
  const urls = await urlsIn(sitemap(written));
  expect(urls.map((url) => url.replace('https://example.org', ''))).toEqual([
    '/caf%C3%A9',
    '/?a&eacute;',
    '/?a&copy=1',
    '/?b&amp;c',
  ]);
});

test('commas and semicolons within URLs do not make a list a table', async () => {
  const urls = ['https://example.org/map/1,2', 'https://example.org/b;v=1', B];
  expect(await urlsIn(urls.join('\n'))).toEqual(urls);
});

test('a space within a path is encoded', async () => {
  expect(await urlsIn('https://example.org/annual report.html')).toEqual([
    'https://example.org/annual%20report.html',
  ]);
});

test('an accent is asked for as the file spells it', async () => {
  expect(await urlsIn('/caf\u00E9\n/cafe\u0301')).toEqual([
    'https://example.org/caf%C3%A9',
    'https://example.org/cafe%CC%81',
  ]);
});

test('an entry that names a local file or holds a password is left out, with its line', async () => {
  const { pages, diagnostics } = await read(`${A}\nfile:///pages.html\nhttps://ann:secret@example.org/`);
  expect(pages).toEqual([{ url: A }]);
  expect(diagnostics.map(({ line }) => line)).toEqual([2, 3]);
});

test.each([
  ['an HTML page', '<!doctype html><html><body>Not found', /HTML page/],
  ['an HTML fragment', '<h1>Bad gateway</h1>', /HTML page/],
  ['a bucket’s error', '<?xml version="1.0"?><Error><Code>AccessDenied</Code></Error>', /root <error>/],
  ['JSON', '{"error": "down"}', /JSON/],
  ['a binary file', 'PK\u0003\u0004\u0000', /line 1 holds a NUL/],
  ['a message', 'Service unavailable', /no URL/],
  ['a cut-off gzip file', gzipSync(SITEMAP).subarray(0, -12), /cut-off/],
  ['a table with two columns of URLs and no header', `${A}\t${B}\n${B}\t${A}`, /names the columns/],
  ['XML nested without end', `<urlset>${'<a>'.repeat(100_000)}`, /nests/],
])('%s is refused with its cause', (_what, body, cause) => expect(read(body)).rejects.toThrow(cause));

test('a sitemap that is cut off anywhere is refused', async () => {
  for (let length = 1; length < SITEMAP.length; length++) {
    await expect(read(SITEMAP.slice(0, length))).rejects.toThrow(Problem);
  }
});

test('any bytes give http URLs or a problem', async () => {
  const pieces = [
    A,
    '/b',
    'url',
    '<urlset>',
    '</urlset>',
    '<url>',
    '</url>',
    '<loc>',
    '</loc>',
    '<![CDATA[',
    '//',
    'http://',
  ];
  const marks = fc.constantFrom(
    ...pieces,
    '\n',
    '\n',
    '\r',
    ',',
    ';',
    '\t',
    '"',
    ' ',
    '#',
    '<',
    '&#0;',
    '\u001F\u008B',
  );
  const text = fc.array(
    fc.oneof({ arbitrary: marks, weight: 9 }, fc.string({ unit: 'binary', maxLength: 3 })),
    { maxLength: 40, size: 'max' },
  );
  const property = fc.asyncProperty(
    text,
    fc.constantFrom<BufferEncoding>('utf8', 'latin1'),
    async (parts, encoding) => {
      const result = await urlsIn(Buffer.from(parts.join(''), encoding)).catch((error) => error);
      if (Array.isArray(result)) {
        expect(result.filter((url) => !/^https?:\/\/[^\s#]+$/.test(url))).toEqual([]);
      } else expect(result).toBeInstanceOf(Problem);
    },
  );
  await fc.assert(property, { seed: 1, numRuns: 600 });
});
