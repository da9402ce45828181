import { readFileSync } from 'node:fs';
import { parse as parseCsv } from 'csv-parse/sync';
import type { Page } from 'playwright-core';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { column, download, fill, follow, press, sees, useBrowser, writeQuery } from '../support/browser.js';
import { PAPERS, startJournal, titleOf } from '../support/journal.js';
import type { TestServer } from '../support/server.js';

const openTab = useBrowser();
let server: TestServer;
beforeAll(async () => {
  server = await startJournal();
});
afterAll(() => server.close());

const view = (name: string, parameters = {}) =>
  `${server.url}/app/${name}?${new URLSearchParams(parameters)}`;
const rowOf = (page: Page, number: number) => page.getByRole('group', { name: `Row ${number}` });
const PAPER = { join: 'AND', object: 'X', className: '<schema:ScholarlyArticle>' };

test("all of a question's rows are counted, sorted and downloaded, under one pager", async () => {
  const page = await openTab(view('template', { name: 'instances' }));
  await fill(page, 'Class', 'schema:ScholarlyArticle');
  await press(page, 'Ask');
  await sees(page, '139 rows');
  await follow(page, 'Label');
  await follow(page, 'Label ▲');
  await expect.poll(() => page.locator('tbody td').first().innerText()).toBe(titleOf(139));
  expect(await page.getByRole('link', { name: 'Next' }).count()).toBe(1);
  expect(parseCsv(readFileSync(await download(page, 'CSV')), { bom: true, from: 2 })).toHaveLength(PAPERS);
});

test('a day is picked, a person is given by name, and a parameter may be called "page"', async () => {
  const page = await openTab(view('template', { name: 'events' }));
  expect(await page.getByLabel('From', { exact: true }).getAttribute('type')).toBe('date');
  await fill(page, 'From', '2031-01-01');
  await press(page, 'Ask');
  await column(page, 1).toEqual(['Book fair']);
  await fill(page, 'From', '2040-01-01');
  await press(page, 'Ask');
  await sees(page, 'None is left after from "2040-01-01".');

  await page.goto(view('template', { name: 'person-publications' }));
  await fill(page, 'Person', 'bo m');
  await page.locator('datalist option[value="Bo Miller"]').waitFor({ state: 'attached' });
  await fill(page, 'Person', 'Bo Miller');
  await press(page, 'Ask');
  await sees(page, '46 rows');
  await expect.poll(() => page.getByLabel('Person', { exact: true }).inputValue()).toBe('Bo Miller');

  await page.goto(view('template', { name: 'publications' }));
  await fill(page, 'Author', 'Bo Miller');
  await press(page, 'Another author');
  await fill(page, 'Author 2', 'Cy Yuong');
  await press(page, 'Ask');
  await sees(page, 'Nothing is called “Cy Yuong”');
  await page.getByRole('link', { name: 'Cy Young' }).click();
  await sees(page, '55 rows');
  await expect.poll(() => page.getByLabel('Author 2', { exact: true }).inputValue()).toBe('Cy Young');

  await server.admin('PUT', '/api/templates/titled', { body: 'SELECT ?paper { ?paper schema:name ?_page }' });
  await page.goto(view('template', { name: 'titled' }));
  await fill(page, 'Page', titleOf(7));
  await press(page, 'Ask');
  await column(page, 1).toEqual([titleOf(7)]);
});

test('asking by example offers what the data has, and says which row empties the answer', async () => {
  const page = await openTab(view('example'));
  const choice = (row: number, label: string) => rowOf(page, row).getByLabel(label, { exact: true });
  const offers = (row: number, label: string) =>
    expect.poll(() => choice(row, label).locator('option').allInnerTexts());
  await offers(1, 'Class').toContain('Publication');
  await offers(1, 'Class').not.toContain('Volcano');
  await choice(1, 'Class').selectOption('Publication');
  await offers(1, 'Attribute').toContain('Word count (93.5%)');
  await choice(1, 'Attribute').selectOption('Author (100%)');
  await choice(1, 'Value').selectOption('type a name or value…');
  await fill(page, 'Name, text or number', 'cy young');
  await page.keyboard.press('Tab');
  await sees(page, '13 rows');

  await press(page, 'Add a row');
  await choice(2, 'Attribute').selectOption('Date published (100%)');
  await choice(2, 'Value').selectOption('2002 (14)');
  await sees(page, 'none is left after row 2');
  await choice(2, 'Value').selectOption('2001 (13)');
  await sees(page, '13 rows');
});

test('a NOT row stays a NOT when the row above it is removed', async () => {
  const rows = [PAPER, { ...PAPER, join: 'NOT', attribute: '<schema:wordCount>' }];
  const page = await openTab(view('example', { rows: JSON.stringify(rows) }));
  await sees(page, /^9 rows/);
  await press(page, 'Remove this row');
  await sees(page, 'A NOT row takes answers away');
  expect(await rowOf(page, 1).getByLabel('Join').inputValue()).toBe('NOT');
  expect(await page.locator('.results').count()).toBe(0);
  await press(page, 'Add a row above it');
  await sees(page, /^9 rows/);
});

test('a count by year is a line, wherever the year stands, and a bar has both its labels', async () => {
  const chartOf = (columns: string, pattern: string) =>
    openTab(
      view('query', {
        query: `SELECT (COUNT(*) AS ?papers) ${columns} { ${pattern} } GROUP BY ${columns}`,
        as: 'chart',
      }),
    );
  const years = await chartOf('?year', '?paper schema:datePublished ?day BIND(YEAR(?day) AS ?year)');
  await years.getByRole('img', { name: 'papers by year' }).waitFor();
  const points = await years.locator('.line circle title').allTextContents();
  expect([points.length, ...points.slice(0, 2)]).toEqual([10, '2001: 13', '2002: 14']);

  const pairs = await chartOf('?author ?word', '?paper schema:author ?author ; schema:keywords ?word');
  await sees(pairs, 'Bo Miller · moths');
});

test('"Try again" runs the mended query, and the answer follows the layers', async () => {
  const page = await openTab(view('query', { query: 'SELECT ?person { ?person a }' }));
  await page.getByRole('alert').waitFor();
  await writeQuery(page, 'SELECT ?person { ?person a schema:Person }');
  await press(page, 'Try again');
  await sees(page, '7 rows');
  await page.getByLabel('mined').uncheck();
  await sees(page, '3 rows');
});

test('a typed query survives leaving and reloading', async () => {
  const page = await openTab(view('query'));
  await writeQuery(page, 'SELECT ?unfinished');
  await follow(page, 'Browse');
  await sees(page, 'Kinds of thing');
  await follow(page, 'Query');
  await sees(page, '?unfinished');
  await page.reload();
  await sees(page, '?unfinished');
});

test('an empty answer names the pattern that emptied it', async () => {
  const page = await openTab(
    view('query', { query: 'SELECT * { ?p a schema:Person ; schema:keywords ?o }' }),
  );
  await sees(page, 'none is left after ?p schema:keywords ?o');
});
