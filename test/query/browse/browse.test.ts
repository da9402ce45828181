import { text as collect } from 'node:stream/consumers';
import { parse as parseCsv } from 'csv-parse/sync';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { id, ODD_KEYWORDS, PAPERS, STAFF, startJournal, titleOf } from '../../support/journal.js';
import type { TestServer } from '../../support/server.js';

let server: TestServer;
beforeAll(async () => {
  server = await startJournal();
});
afterAll(() => server.close());

const SURE = { layers: 'stated,inferred' };
const PAPER = { kind: 'schema:ScholarlyArticle' };
const BO = `schema:author <${id('bo')}>`;

const call = (path: string, parameters = {}) =>
  server.call('GET', `/api/${path}?${new URLSearchParams(parameters)}`);
async function get(path: string, parameters = {}) {
  const { status, text, json } = await call(path, parameters);
  expect(status, text).toBe(200);
  return json;
}
const table = (parameters = {}) => get('browse', { ...PAPER, ...parameters });
const labelsOf = (items: { label: string }[]) => items.map(({ label }) => label);
const countsOf = (items: { label: string; count: number }[]) =>
  Object.fromEntries(items.map(({ label, count }) => [label, count]));
async function facets(parameters = {}) {
  const reply = await get('browse/facets', { ...PAPER, ...parameters });
  return Object.fromEntries(reply.facets.map(({ label, values }) => [label, values]));
}

describe('kinds', () => {
  async function mainKinds(parameters = {}) {
    const { items } = await get('kinds', parameters);
    return items.filter(({ role }) => role === 'main').map(({ plural, count }) => `${plural} ${count}`);
  }

  test('the main ones are those that the sites describe, each once, the commonest first', async () => {
    expect(await mainKinds()).toEqual(['Publications 139', 'People 7', 'Events 2', 'Organizations 1']);
  });

  test('without guesses, mined things are not counted', async () => {
    expect(await mainKinds(SURE)).toContain('People 3');
  });

  test('each gives its properties, with their coverage and examples', async () => {
    const { items } = await get('kinds', { properties: 20, limit: 4 });
    const byLabel = Object.fromEntries(items[0].properties.map((property) => [property.label, property]));
    expect(Object.keys(byLabel).toSorted()).toEqual([
      'Author',
      'Date published',
      'Keywords',
      'Name',
      'Word count',
    ]);
    expect(byLabel['Word count']).toMatchObject({ holds: 'numbers', share: (PAPERS - 9) / PAPERS });
    expect(byLabel.Author).toMatchObject({ holds: 'things', share: 1, linksTo: 'https://schema.org/Person' });
    expect(labelsOf(byLabel.Author.examples)).toEqual(['Ann Weaver', 'Bo Miller', 'Cy Young']);
    expect(await get('kinds', { ...PAPER, properties: 2 })).toEqual({
      total: 1,
      items: [{ ...items[0], properties: items[0].properties.slice(0, 2) }],
    });
  });

  test('without guesses, mined properties are not given', async () => {
    const propertiesOf = async (layers = {}) =>
      labelsOf(
        (await get('kinds', { kind: 'schema:Person', properties: 20, ...layers })).items[0].properties,
      );
    expect(await propertiesOf()).toContain('Email');
    expect(await propertiesOf(SURE)).not.toContain('Email');
  });

  test.each([
    [{ kind: 'schema:Persn' }, 404, 'Did you mean schema:Person'],
    [{ properties: 1, limit: 51 }, 400, 'at most 50'],
  ])('%j is refused', async (parameters, status, detail) => {
    expect((await call('kinds', parameters)).json).toMatchObject({
      status,
      detail: expect.stringContaining(detail),
    });
  });

  test('they are found by name, and paged', async () => {
    expect(await mainKinds({ q: 'peop' })).toEqual(['People 7']);
    const { total, items } = await get('kinds');
    expect(await get('kinds', { offset: 1, limit: 2 })).toEqual({ total, items: items.slice(1, 3) });
  });
});

test.each([
  ['kinds', {}],
  ['browse', PAPER],
  ['browse/facets', PAPER],
  ['browse/download', PAPER],
  ['profile', { iri: id('bo') }],
])('/api/%s refuses a parameter that it does not know', async (path, parameters) => {
  const { json } = await call(path, { ...parameters, class: 'schema:Person' });
  expect(json).toMatchObject({ status: 400, detail: expect.stringContaining('"class" is not known') });
});

describe('a table', () => {
  test('has the most filled properties as columns, and linked things by name', async () => {
    const { kind, total, columns, rows } = await table({ q: '030 young' });
    expect([kind.plural, total]).toEqual(['Publications', 1]);
    const cells = rows[0].cells.map(({ values }) => values.map(({ label, value }) => label ?? value));
    expect(Object.fromEntries(columns.map(({ label }, place) => [label, cells[place]]))).toEqual({
      Author: ['Ann Weaver', 'Bo Miller', 'Cy Young'],
      'Date published': ['2001-05-17'],
      Keywords: ['bees'],
      'Word count': ['300'],
    });
    expect(columns.at(-1)).toMatchObject({ holds: 'numbers', share: 130 / PAPERS });
  });

  test.each([{}, { sort: 'name' }, { sort: 'schema:author' }, { sort: 'schema:datePublished' }])(
    'in the order %o, its pages hold each thing once',
    async (order) => {
      const pages = await Promise.all([0, 50, 100, 150].map((offset) => table({ ...order, offset })));
      expect(pages.map(({ total, rows }) => [total, rows.length])).toEqual(
        [50, 50, 39, 0].map((length) => [PAPERS, length]),
      );
      expect(new Set(pages.flatMap(({ rows }) => labelsOf(rows))).size).toBe(PAPERS);
    },
  );

  test.each([
    ['name', 'ascending', 1, 139],
    ['name', 'descending', 139, 1],
    ['schema:wordCount', 'ascending', 10, 9],
    ['schema:wordCount', 'descending', 139, 9],
  ])(
    'all rows are sorted by %s, %s, and those without a value come last',
    async (sort, order, first, last) => {
      const labels = labelsOf((await table({ sort, order, limit: 500 })).rows);
      expect([labels[0], labels.at(-1)]).toEqual([titleOf(first), titleOf(last)]);
    },
  );

  test.each([
    [{ where: BO }, 46],
    [{ where: `${BO}, <${id('cy')}>` }, 55],
    [{ where: `${BO}; schema:author <${id('cy')}>` }, 4],
    [{ where: `${BO}; schema:keywords "bees"` }, 23],
    [{ where: 'schema:datePublished year(2001), year(2002)' }, 27],
    [{ where: 'schema:wordCount 300' }, 1],
    [{ q: 'MILLER moths' }, 23],
    [{ kind: 'schema:Person', where: `^schema:author <${id('paper3')}>` }, 2],
    [{ kind: 'schema:Person', where: 'schema:jobTitle "Editor"@en' }, 1],
    [{ kind: 'schema:Person', where: 'prov:wasAttributedTo lab' }, 4],
    [{ kind: '', where: `schema:worksFor <${id('press')}>` }, 2],
  ])('%o leaves %i, in the table, its download and its SPARQL', async (choice, count) => {
    const { total, rows, sparql } = await table({ ...choice, sort: 'name', limit: 500 });
    expect([total, rows.length]).toEqual([count, count]);
    const whole = await get('browse/download', { ...PAPER, ...choice, sort: 'name', format: 'json' });
    expect(labelsOf(whole.rows)).toEqual(labelsOf(rows));
    expect((await server.select(sparql)).map(({ name }) => name)).toEqual(labelsOf(rows));
  });

  test.each([
    [{ where: `${BO}; schema:keywords "ants"; schema:wordCount 300` }, 'Keywords: ants'],
    [{ where: BO, q: 'paper zebra bees' }, 'the word “zebra”'],
    [{ kind: 'schema:Volcano', where: BO }, undefined],
  ])('%o is emptied by %s', async (choice, emptiedBy) => {
    const reply = await table(choice);
    expect([reply.total, reply.emptiedBy]).toEqual([0, emptiedBy]);
  });

  test('marks guesses, and leaves them out on request', async () => {
    const { rows } = await table({ kind: 'schema:Person' });
    expect(labelsOf(rows.filter(({ isGuess }) => isGuess)).sort()).toEqual(STAFF.toSorted());
    expect((await table({ kind: 'schema:Person', ...SURE })).total).toBe(3);
    const { text } = await call('browse/download', { kind: 'schema:Person', ...SURE });
    expect(text).not.toContain('Holt');
  });

  test('as CSV has all rows and values, and no formula', async () => {
    const { text, headers } = await call('browse/download', {
      ...PAPER,
      columns: 'schema:keywords schema:author',
      sort: 'name',
    });
    const [header, ...rows] = parseCsv(text, { bom: true });
    expect(headers.get('content-type')).toContain('text/csv');
    expect([header, rows.length]).toEqual([['Name', 'Keywords', 'Author', 'IRI'], PAPERS]);
    expect(rows[2]).toEqual([titleOf(3), 'moths', 'Ann Weaver; Bo Miller', id('paper3')]);
    for (const keyword of ODD_KEYWORDS) expect(rows[0][1]).toContain(keyword);
    expect(rows.flat().filter((cell) => cell.startsWith('='))).toEqual([]);
  });

  test.each([
    [{ where: 'schema:author' }, 'has no value'],
    [{ where: 'schema:name "open' }, 'is no value'],
    [{ where: 'schema:name "a"^^"b"' }, 'IRI'],
    [{ kind: 'no class }' }, 'IRI'],
    [{ sort: '?x)' }, 'IRI'],
    [{ columns: 'schema:name {' }, 'IRI'],
    [{ q: 'a b c d e f g h i' }, 'up to 8 words'],
    [{ limit: 501 }, 'limit'],
    [{ kind: 'schema:Persn' }, 'has a kind schema:Persn'],
  ])('%o is refused in plain words', async (choice, words) => {
    const { status, json } = await call('browse', { ...PAPER, ...choice });
    expect([400, 413]).toContain(status);
    expect(json.detail).toContain(words);
  });
});

describe('facets', () => {
  test('count the things that have each value, and dates by year', async () => {
    const found = await facets({ limit: 2 });
    expect(countsOf(found.Author)).toEqual({ 'Ann Weaver': 139, 'Bo Miller': 46 });
    expect(countsOf(found.Keywords)).toEqual({ moths: 70, bees: 69 });
    expect(countsOf(found['Date published'])).toEqual({ 2010: 14, 2009: 14 });
    expect(found).not.toHaveProperty(['Word count']);
    expect(countsOf((await facets({ kind: 'schema:Person' })).Site)).toEqual({ Lab: 4, Journal: 3 });
  });

  test('a chosen value narrows the other facets, and not its own, and stays in sight', async () => {
    const found = await facets({ where: `schema:author <${id('cy')}>`, limit: 1 });
    expect(countsOf(found.Keywords)).toEqual({ bees: 13 });
    expect(found.Author).toMatchObject([
      { label: 'Ann Weaver', count: 139, isChosen: false },
      { label: 'Cy Young', count: 13, isChosen: true, where: '' },
    ]);
  });

  test('each count is the total of the table that the value leads to, whatever its characters', async () => {
    const values = Object.values<{ label; count; where }[]>(await facets({ limit: 50 })).flat();
    expect(labelsOf(values)).toEqual(expect.arrayContaining(ODD_KEYWORDS));
    for (const { count, where } of values) expect((await table({ where })).total, where).toBe(count);
  });

  test('the values of any property are found by name', async () => {
    const found = await facets({ property: 'schema:author', containing: 'mill' });
    expect(countsOf(found.Author)).toEqual({ 'Bo Miller': 46 });
  });
});

describe('a profile', () => {
  const valuesOf = (groups) =>
    groups.map(({ property, facts }) => [
      property.label,
      ...facts.map(({ value }) => value.label ?? value.value),
    ]);

  test('has the name, kind and description, and each fact once', async () => {
    const { label, kinds, description, facts, isGuess } = await get('profile', { iri: id('ann') });
    expect([label, labelsOf(kinds), isGuess]).toEqual(['Ann Weaver', ['Person'], false]);
    expect(description.value.value).toMatch(/^Studies bees/);
    expect(valuesOf(facts)).toEqual([
      ['Job title', 'Editor'],
      ['Works for', 'Loom Press'],
    ]);
    expect(facts[0].facts[0].sources).toMatchObject([{ provider: 'journal' }]);
  });

  test('counts the links to it, and leads to a table of them all', async () => {
    const { links } = await get('profile', { iri: id('ann') });
    expect(links.map(({ property, count, kind }) => [property.label, count, kind.plural])).toEqual([
      ['Author', PAPERS, 'Publications'],
      ['Knows', 1, 'People'],
    ]);
    expect((await get('browse', { where: links[0].where })).total).toBe(PAPERS);
  });

  test('of a mined thing is a guess, and unknown without guesses', async () => {
    const [{ iri }] = (await table({ kind: 'schema:Person', q: 'Holt' })).rows;
    expect(await get('profile', { iri })).toMatchObject({ label: 'Maren Holt', isGuess: true });
    expect((await call('profile', { iri, ...SURE })).status).toBe(404);
    const hitsIn = async (layers = {}) =>
      labelsOf((await get('search', { q: 'Holt', kind: 'entity', ...layers })).hits);
    expect([await hitsIn(), await hitsIn(SURE)]).toEqual([['Maren Holt'], []]);
  });
});

test.each([
  ['?p a schema:Person ; schema:birthPlace ?o ; schema:name ?n', '?p schema:birthPlace ?o', false],
  ['?p a schema:Person ; schema:keywords ?o', '?p schema:keywords ?o', true],
  ['FILTER(?n > 9999) ?p schema:wordCount ?n', expect.stringContaining('9999'), true],
  ['?p a schema:Person', undefined, undefined],
])('the answer to { %s } is emptied by %s', async (pattern, condition, matchesAlone) => {
  expect(await get('why-empty', { query: `SELECT * { ${pattern} }` })).toEqual({
    condition,
    matchesAlone,
    reason: condition && expect.any(String),
    cause: condition && expect.any(String),
  });
});

test("a template's rows are counted, and given all at once", async () => {
  const values = { class: 'schema:ScholarlyArticle' };
  const rowsIn = async (more = {}) =>
    (await get('templates/instances', { ...values, format: 'json', ...more })).results.bindings.length;
  expect([await rowsIn(), await rowsIn({ page: 'all' })]).toEqual([100, PAPERS]);
  expect(await get('templates/instances', { ...values, show: 'count' })).toEqual({ count: PAPERS });
});

describe('the library', () => {
  test('gives what the routes give', async () => {
    const { browse } = server.loom;
    const choice = { ...PAPER, where: BO };
    expect(await browse.kinds()).toEqual(await get('kinds'));
    expect(await browse.table(choice)).toEqual(await table(choice));
    expect(await browse.facets(choice)).toEqual(await get('browse/facets', choice));
    expect(await browse.profile(id('bo'))).toEqual(await get('profile', { iri: id('bo') }));
    expect(JSON.parse(await collect(await browse.download({ ...choice, format: 'json' })))).toEqual(
      await get('browse/download', { ...choice, format: 'json' }),
    );
    expect((await browse.table({ kind: 'schema:Person' }, { layers: ['stated'] })).total).toBe(3);
  });

  test('refuses what the routes refuse', async () => {
    const { browse } = server.loom;
    const refusal = { kind: 'invalid', message: expect.stringContaining('limit') };
    await expect(browse.table({ ...PAPER, limit: -1 })).rejects.toMatchObject(refusal);
    await expect(browse.facets({ ...PAPER, limit: 1.5 })).rejects.toMatchObject(refusal);
    await expect(browse.kinds({ limit: 0 })).rejects.toMatchObject(refusal);
  });
});
