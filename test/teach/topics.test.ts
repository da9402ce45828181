import { mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { readDictionary, readExamples } from '../../src/cli/topic-files.js';
import { EXAMPLES, TEXTS } from '../language/topics/examples.js';
import { runCommand } from '../support/command.js';
import type { TestServer } from '../support/server.js';
import { ADMIN_TOKEN, startServer, temporaryFolder } from '../support/server.js';
import type { Site } from '../support/site.js';
import { startSite } from '../support/site.js';

const pageWith = (text: string) => `<nav><a href="/">Football league</a></nav><main><p>${text}</p></main>`;

let server: TestServer;
let site: Site;
const folder = temporaryFolder();

beforeAll(async () => {
  server = await startServer();
  site = await startSite({
    '/inhaler': pageWith('Wheezing children with asthma should keep an inhaler at school.'),
    '/cake': pageWith('Fold the flour into the eggs and bake the cake for an hour.'),
    '/match': pageWith(TEXTS.Football[0]),
  });
});

afterAll(async () => {
  await Promise.all([server.close(), site.close()]);
  rmSync(folder, { recursive: true });
});

function write(name: string, text: string | Buffer) {
  const file = join(folder, name);
  mkdirSync(dirname(file), { recursive: true });
  writeFileSync(file, text);
  return file;
}

const train = (name: string, json: object) =>
  server.call('PUT', `/api/topics/${name}`, { token: ADMIN_TOKEN, json });

describe('over HTTP', () => {
  test('kept pages get a trained topic and those above it, and lose them with the model', async () => {
    const pagesOf = async (label: string) =>
      (await server.select(`SELECT ?page { ?page a [ rdfs:label "${label}" ] }`)).map(({ page }) => page);
    await server.harvest(site.index, { extractors: ['topics'] });

    const examples = EXAMPLES.map(({ label, text }) => ({ label, html: pageWith(text) }));
    expect((await train('subjects', { examples })).json).toMatchObject({
      examples: 12,
      accuracy: 1,
      skipped: [],
    });
    expect(await pagesOf('Asthma')).toEqual([`${site.origin}/inhaler`]);
    expect(await pagesOf('Health')).toEqual([`${site.origin}/inhaler`]);
    expect(await pagesOf('Football')).toEqual([`${site.origin}/match`]);
    expect((await server.call('GET', '/api/topics')).json).toMatchObject([{ name: 'subjects' }]);

    await server.admin('DELETE', '/api/topics/subjects');
    expect(await pagesOf('Asthma')).toEqual([]);
  });

  test('an untrained server tells a product from a forum thread', async () => {
    const typeOf = async (url: string, html: string) =>
      (await server.admin('POST', '/api/preview', { json: { url, html } })).views.topics[0].candidates[0]
        .label;
    const product = `<meta property="og:type" content="product"><div class="product"><h1>Steel kettle</h1>
      <p class="price">$29.90</p><button class="add-to-cart">Add to cart</button><p>Boils a litre in two minutes.</p></div>`;
    const post = (text: string) =>
      `<div class="post"><a class="username" href="/u">ann</a><p class="message">${text}</p></div>`;
    const thread = `<h1>Kettle leaks?</h1>${['Has anyone had this problem? Thanks', 'I think mine did too'].map(post).join('')}`;
    expect(await typeOf('https://example.org/products/kettle', product)).toBe('Product page');
    expect(await typeOf('https://example.org/forum/threads/12', thread)).toBe('Forum page');
  });

  test('labels are one whatever their case and spacing, and a dry run keeps nothing', async () => {
    const examples = [
      ...EXAMPLES,
      { label: ' health > ASTHMA', url: `${site.origin}/inhaler` },
      { label: 'Football', url: `${site.origin}/gone` },
    ];
    const { json } = await train('trial', { examples, dryRun: true });
    expect(json).toMatchObject({ labels: ['Football', 'Health/Asthma', 'Health/Cancer'], examples: 13 });
    expect(json.skipped).toEqual([{ example: 13, reason: expect.stringContaining('404') }]);
    expect((await server.call('GET', '/api/topics/trial')).status).toBe(404);
  });

  test.each([
    ['one', { examples: EXAMPLES.slice(0, 4) }, /from 2 to 200 topics/],
    ['scarce', { examples: EXAMPLES.slice(0, 5) }, /Add some for "Health\/Cancer"/],
    ['stray', { examples: EXAMPLES, dictionary: [{ term: 'net', topic: 'Tennis' }] }, /names "Tennis"/],
    ['page-types', { examples: EXAMPLES }, /is taken/],
  ])('the model %s is refused with the reason', async (name, json, reason) => {
    expect(await train(name, json)).toMatchObject({
      status: 400,
      json: { detail: expect.stringMatching(reason) },
    });
  });

  test('only the operator trains', async () => {
    expect((await server.call('PUT', '/api/topics/mine', { json: { examples: EXAMPLES } })).status).toBe(401);
  });
});

describe('on the command line', () => {
  test('a folder of topics gives an accuracy and a confusion matrix', async () => {
    EXAMPLES.forEach(({ label, text }, index) =>
      index % 2
        ? write(`pages/${label}/${index}.txt`, text)
        : write(`pages/${label}/${index}.html`, pageWith(text)),
    );
    const { code, stdout } = await runCommand([
      'topics',
      'train',
      'subjects',
      join(folder, 'pages'),
      '--data',
      join(folder, 'data'),
    ]);
    expect(code).toBe(0);
    expect(stdout).toMatch(/100\.0% accuracy on 12 examples/);
    expect(stdout).toMatch(/2 Health\/Asthma +0 +4 +0/);
  });

  test.each([
    ['commas', 'Café,https://example.org/a\nTea,b.html'],
    [
      'a title, headings and more columns',
      'My pages\r\n\r\nURL;Note;Topic\r\nhttps://example.org/a;good;Café\r\n;;\r\nb.html;;Tea\r\n',
    ],
    ['UTF-16 with tabs', Buffer.from('\uFEFFCafé\thttps://example.org/a\n"Tea"\tb.html', 'utf16le')],
    ['Windows-1252 with spaces', Buffer.from('Café https://example.org/a\nTea b.html', 'latin1')],
  ])('a list with %s is read', (_name, text) => {
    expect(readExamples(write('list.csv', text))).toEqual([
      { label: 'Café', source: 'https://example.org/a' },
      { label: 'Tea', source: join(folder, 'b.html') },
    ]);
  });

  test.each([
    ['Tea,a.html\n,b.html', /Line 2 .* has no topic/],
    ['Tea,a.html\nTea,b.pdf', /Line 2 .* names no URL/],
    ['Tea,b.pdf\nTea,c.pdf\nTea,a.html', /Line 1 .* names no URL/],
    ['Tea,green,a.html', /Line 1 .* several cells/],
    ['Tea,a.html\n"Tea,b.html\nTea,c.html', /quote/i],
  ])('the list %j is refused with its fault', (text, fault) => {
    expect(() => readExamples(write('list.csv', text))).toThrow(fault);
  });

  test("a dictionary's terms may have a topic", () => {
    expect(readDictionary(write('terms.txt', '# Terms\r\nAsthma: inhaler, peak flow\r\n\r\nbiopsy'))).toEqual(
      [{ term: 'inhaler', topic: 'Asthma' }, { term: 'peak flow', topic: 'Asthma' }, { term: 'biopsy' }],
    );
  });
});
