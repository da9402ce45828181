/** Parameters with several values, and the reasons for an empty answer. */

import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { id, ODD_KEYWORDS, PAPERS, startJournal } from '../../support/journal.js';
import type { TestServer } from '../../support/server.js';
import { rowsOf } from '../../support/server.js';

const TEMPLATES = {
  tagged: 'SELECT DISTINCT ?paper { ?paper schema:keywords ?word FILTER(?word IN (?_word)) }',
  others: 'SELECT ?who { ?who schema:worksFor [] FILTER(?who NOT IN (?_who_iri)) }',
  jobs: 'SELECT ?who { ?who schema:jobTitle ?job FILTER(?job IN (?_job, "Cook")) }',
  named: 'SELECT ?who { ?who schema:name ?_name }',
  born: 'SELECT ?day { ?_who_iri schema:birthDate ?day }',
  employer: 'SELECT ?employer { ?_who_iri schema:worksFor ?employer }',
  addresses: '#+ transform:\n#+   to: ?email\nSELECT ?email { ?who schema:email ?email }',
};

let server: TestServer;
beforeAll(async () => {
  server = await startJournal();
  for (const [name, text] of Object.entries(TEMPLATES)) await server.loom.templates.put(name, text);
});
afterAll(() => server.close());

const call = (request: string) => server.call('GET', `/api/templates/${encodeURI(request)}`);

describe('several values', () => {
  const countOf = async (request: string) => (await call(`${request}&show=count`)).json.count;

  test('are repeated in an address or form, or an array in JSON and the library', async () => {
    const author = ['Bo Miller', id('cy')];
    const form = new URLSearchParams([...author.map((value) => ['author', value]), ['author', '']]);
    const answers = [
      await server.admin('GET', `/api/templates/publications?${form}`),
      await server.admin('POST', '/api/templates/publications', { body: form }),
      await server.admin('POST', '/api/templates/publications', { json: { author } }),
      await server.loom.templates.run('publications', { author }),
    ];
    // Every third paper and every tenth.
    expect(answers.map((answer) => rowsOf(answer).length)).toEqual([55, 55, 55, 55]);
  });

  test('are kept in the link to the next page', async () => {
    const { headers } = await call('publications?author=Ann Weaver&author=Bo Miller');
    const next = /<([^>]*)>; rel="next"/.exec(headers.get('link')!)![1];
    expect(new URL(next).searchParams.getAll('author')).toHaveLength(2);
    expect(rowsOf(await (await fetch(next)).json())).toHaveLength(PAPERS - 100);
  });

  test('stay values, whatever characters they have', async () => {
    for (const word of ODD_KEYWORDS) {
      const answer = await server.loom.templates.run('tagged', { word: ['") || true || ("', word] });
      expect(rowsOf(answer)).toEqual([{ paper: id('paper1') }]);
    }
    expect(await countOf('tagged?word=bees,moths')).toBe(0);
    expect(await countOf('tagged?word=bees&word=moths')).toBe(PAPERS);
  });

  test('match a text in any language, and work after NOT IN', async () => {
    expect(await countOf('jobs?job=Baker&job=Editor')).toBe(1);
    expect(await countOf('others?who=Ann Weaver&who=Cy Young')).toBe(1);
  });

  test.each([
    ['publications', { since: [2001, 2002] }, 'takes one value'],
    ['tagged', { word: [] }, 'is required'],
    ['tagged', { word: [['bees']] }, 'takes a text, a number or a boolean'],
    ['tagged', { word: Array.from({ length: 101 }, (_none, number) => number) }, 'up to 100 values'],
    ['others', { who: [id('ann'), '<a b>'] }, 'must be an IRI'],
  ])('%s refuses what is wrong: %#', async (name, json, detail) => {
    const reply = await server.call('POST', `/api/templates/${name}`, { json });
    expect(reply.json).toMatchObject({ status: 400, detail: expect.stringContaining(detail) });
  });

  test('are an array in OpenAPI', async () => {
    const { paths } = await server.admin('GET', '/openapi.json');
    expect(paths['/api/templates/publications'].get.parameters.slice(0, 2)).toMatchObject([
      { name: 'author', schema: { type: 'array', items: { type: 'string' } } },
      { name: 'since', schema: { type: 'integer' } },
    ]);
  });
});

describe('an empty answer', () => {
  test.each([
    ['products?', 'unused', 'No site describes anything of the class schema:Product.'],
    ['born?who=Ann Weaver', 'unused', 'No site gives any fact with the property schema:birthDate.'],
    ['employer?who=Cy Young', 'value', '"Cy Young" has no value for "Works for".'],
    [
      `employer?who=${id('zed')}`,
      'value',
      `Nothing is known of <${id('zed')}>. Search for its name to find its IRI.`,
    ],
    ['person-publications?person=Maren Holt', 'value', 'Nothing has "Maren Holt" as its value for "Author".'],
    ['publications?author=Bo Miller&since=2040', 'value', 'None is left after since "2040".'],
    ['named?name=Ann Waever', 'value', 'Nothing has the name "Ann Waever". Did you mean "Ann Weaver"?'],
    ['tagged?word=京都&word=100%', 'condition', 'There is no answer for word "京都" or "100%".'],
    ['things-about?words=zebra', 'value', 'Nothing has all the words "zebra".'],
    [
      'named?name=Maren Holt&layers=stated,inferred',
      'layers',
      'There is an answer only with mined facts, which were left out.',
    ],
    ['publications?page=3', 'page', 'There is no page 3. The last is page 2.'],
  ])('of %s says why', async (request, cause, reason) => {
    const { json, headers } = await call(request);
    expect(json).toEqual({ head: { vars: expect.any(Array) }, results: { bindings: [] } });
    expect(decodeURIComponent(headers.get('ontoloom-why-empty')!)).toBe(reason);
    expect((await call(`${request}&show=why`)).json).toMatchObject({ cause, reason });
  });

  test('says so in any format, and an answer with rows says nothing', async () => {
    for (const format of ['json', 'csv']) {
      const { headers } = await call(`addresses?layers=stated&format=${format}`);
      expect(headers.get('ontoloom-why-empty')).toContain('only with mined');
    }
    expect((await call('people')).headers.has('ontoloom-why-empty')).toBe(false);
    expect((await call('people?show=why')).json).toEqual({});
  });

  test.each(['Ann Waever', 'Anne Weever', 'Weaver'])('is not given for %s, whom it offers', async (name) => {
    expect((await call(`employer?who=${name}`)).json).toMatchObject({
      status: 400,
      detail: expect.stringContaining('Did you mean "Ann Weaver"?'),
      near: [{ iri: id('ann'), label: 'Ann Weaver' }],
    });
  });
});
