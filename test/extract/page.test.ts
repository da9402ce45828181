import { textContent } from 'domutils';
import fc from 'fast-check';
import { parse, serialize } from 'parse5';
import { adapter } from 'parse5-htmlparser2-tree-adapter';
import { describe, expect, test } from 'vitest';
import { parsePage } from '../../src/extract/page.js';
import { extractWith, PAGE_URL } from '../support/extract.js';

const pageOf = (body: string | Uint8Array, contentType = 'text/html') =>
  parsePage({ url: PAGE_URL, body, contentType });

test('any markup gives the tree that parse5 builds alone', () => {
  const tags =
    'p b A div table tr td select option svg math template title textarea script STYLE noscript pre head body plaintext';
  const pieces = [
    ...tags.split(' ').flatMap((name) => [`<${name}>`, `</${name}>`, `<${name}`, `</${name}`]),
    ...`< > / = " ' & ! - ? x Y é <!-- --> --!> <! <![CDATA[ ]]> &amp; &amp &notit; &#x80; a=b a="&copy=1" <!doctype </>`.split(
      ' ',
    ),
    ...' | |\n|\r\n|\r|<!DOCTYPE html>'.split('|'),
  ];
  const markupOf = (root) => serialize(root, { treeAdapter: adapter });
  fc.assert(
    fc.property(fc.array(fc.constantFrom(...pieces), { maxLength: 25, size: 'max' }), (parts) => {
      const html = parts.join('');
      expect(markupOf(pageOf(html).root)).toBe(
        markupOf(parse(html, { treeAdapter: adapter, scriptingEnabled: false })),
      );
    }),
    { seed: 1, numRuns: 5000 },
  );
});

test.each([
  ['<!--<script></script>--></script>', '<!--<script></script>-->'],
  ['<!--<script>--></script>', '<!--<script>-->'],
  ['<!--><script></script>', '<!--><script>'],
  ['</scripts></SCRIPT >', '</scripts>'],
])('a script %s ends where a browser ends it', (rest, text) => {
  expect(pageOf(`<script>${rest}<p>`).document.querySelector('script')!.textContent).toBe(text);
});

describe('encodings', () => {
  const western = (html: string) => Buffer.from(html.replace('€', '\x80'), 'latin1');
  test.each([
    ['windows-1252 named only in meta', western('<meta charset=windows-1252>é€'), 'text/html'],
    ['windows-1252 named nowhere', western('<p>é€'), 'text/html'],
    ['ISO-8859-1 in the header', western('<p>é€'), 'text/html; Charset="ISO-8859-1"'],
    ['UTF-8 with a misspelt charset', Buffer.from('<p>é€'), 'text/html; charset=uft-8'],
    ['UTF-16 with a byte order mark', Buffer.from('\uFEFF<p>é€', 'utf16le'), 'text/html'],
    ['an XML declaration', western('<?xml version="1.0" encoding="windows-1252"?><a>é€</a>'), 'text/xml'],
  ])('%s is read', (_name, body, contentType) => {
    expect(textContent(pageOf(body, contentType).root)).toBe('é€');
  });
});

test('in XHTML an element may close itself', () => {
  const { document } = pageOf(
    '<html><head><script src="a"/></head><body><a id="a"/>b&nbsp;</body></html>',
    'application/xhtml+xml',
  );
  expect([document.querySelector('a')!.textContent, document.querySelector('body')!.textContent]).toEqual([
    '',
    'b\u00A0',
  ]);
});

test("the DOM is the browser's tree", () => {
  const { document } = pageOf('<title>T</title><table><tr><td><A HREF=x class=c>one<td>two</table>');
  expect(document).toMatchObject({ title: 'T' });
  expect(document.querySelector('body > table > tbody a')!.outerHTML).toBe('<a href="x" class="c">one</a>');
});

test.each([
  ['application/zip', 'x', 'application/zip'],
  ['image/svg+xml', '<svg/>', 'image/svg+xml'],
  ['text/html', '%PDF-1.7', 'PDF'],
  [undefined, '\x89PNG\0\0', 'binary'],
  ['text/html', '<div>'.repeat(2001), 'maxPageNesting'],
  ['text/xml', '<a>'.repeat(2001), 'maxPageNesting'],
])('what is served as %s and cannot be read fails with its cause', async (contentType, body, cause) => {
  expect(await extractWith('embedded', body, { contentType })).toMatchObject({
    failed: true,
    outputs: [],
    diagnostics: [{ severity: 'error', message: expect.stringContaining(cause) }],
  });
});

describe('whichever extractors run', () => {
  test.each([
    ['<title> A\n title </title><h1>B</h1>', 'A title'],
    ['<meta property="og:title" content="Shared"><h1>B</h1>', 'Shared'],
    ['<svg><title>Icon</title></svg><h1>Heading</h1>', 'Heading'],
    ['<p>Nothing', PAGE_URL],
  ])('%j has a type and a title', async (html, title) => {
    expect(await extractWith('page', html)).toMatchObject({
      title,
      statedFactCount: 0,
      facts: ['page a schema:WebPage', `page dcterms:title "${title}"`],
    });
  });

  test('the canonical and the listed address are facts', async () => {
    const { facts } = await extractWith('page', '<link rel=canonical href=/c>', {
      listedUrl: 'https://id.org/1',
    });
    expect(facts.slice(2)).toEqual([
      'page ol:canonical <https://example.org/c>',
      'page ol:listedAs <https://id.org/1>',
    ]);
  });

  test.each([
    ['max-image-preview: none', false, ['https://example.org/a']],
    ['NOINDEX', true, ['https://example.org/a']],
    ['none', true, []],
  ])('robots are told %j', async (content, noindex, links) => {
    const html = `<meta name=robots content="${content}"><a href="/a#x">a</a><a href=/a>a</a><a rel=nofollow href=/b>b</a><a href="mailto:a@b">c</a>`;
    expect(await extractWith('page', html)).toMatchObject({ noindex, links });
  });
});
