import { readFileSync } from 'node:fs';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { fill, follow, press, sees, signIn, useBrowser } from '../support/browser.js';
import { spawnServer } from '../support/command.js';
import { ADMIN_TOKEN } from '../support/server.js';

const openTab = useBrowser();
let demo: Awaited<ReturnType<typeof spawnServer>>;
beforeAll(async () => {
  demo = await spawnServer(['demo']);
});
afterAll(() => demo.stop());

async function pageAbout(pattern: string) {
  const [{ thing }] = await demo.select(`SELECT ?thing { ?thing ${pattern} }`);
  return `${demo.url}/app/entity?iri=${encodeURIComponent(thing)}`;
}

test('the operator rejects a fact, renames a class, and undoes a correction', async () => {
  const emails = () => demo.select('SELECT ?email { [] ka:lastName "Holt" ; ka:email ?email }');
  const page = await openTab(demo.url);
  await signIn(page, ADMIN_TOKEN);
  await page.goto(await pageAbout('ka:lastName "Holt"'));
  await page.locator('dt:has-text("ka:email") + dd').getByRole('button', { name: 'why?' }).click();
  await press(page, 'Reject this fact');
  await expect.poll(emails, { timeout: 30_000 }).toEqual([]);

  await page.goto(await pageAbout('a owl:Class ; rdfs:label "Useful Information"'));
  await page.getByText('Correct it').click();
  await fill(page, 'New name', 'Practical Matters');
  await press(page, 'Correct');
  await page.getByRole('heading', { name: 'Practical Matters' }).waitFor();

  await follow(page, 'Operator');
  await follow(page, 'Corrections');
  await page
    .getByRole('row', { name: /holt@alder/ })
    .getByRole('button', { name: 'Undo' })
    .click();
  await expect.poll(emails, { timeout: 30_000 }).toHaveLength(1);
});

test('an exported ontology is edited and imported as corrections', async () => {
  const page = await openTab(demo.url);
  await signIn(page, ADMIN_TOKEN);
  await follow(page, 'Corrections');
  const [download] = await Promise.all([page.waitForEvent('download'), follow(page, 'Turtle')]);
  const edited = readFileSync(await download.path(), 'utf8').replaceAll('"Korea"', '"South Korea"');
  await page
    .getByLabel('The edited file')
    .setInputFiles({ name: 'sites.ttl', mimeType: 'text/turtle', buffer: Buffer.from(edited) });
  await press(page, 'Import');
  await sees(page, /The file made [1-9]/);
  expect(
    await demo.select('SELECT ?thing { ?thing a owl:NamedIndividual ; rdfs:label "South Korea" }'),
  ).toHaveLength(1);
});

test('a table is found by a word, shown as a grid and downloaded', async () => {
  const page = await openTab(`${demo.url}/app/search?q=credits`);
  await follow(page, 'Tables');
  await page.getByRole('row', { name: /Semantic Web Maren Holt 6/ }).waitFor();
  const [download] = await Promise.all([
    page.waitForEvent('download'),
    page.getByRole('button', { name: /CSV/ }).first().click(),
  ]);
  expect(readFileSync(await download.path(), 'utf8')).toContain('"Course","Teacher","Credits","Starts"\r\n');
});

test('an entity shows those most like it, and the paths to them', async () => {
  const page = await openTab(await pageAbout('ka:lastName "Varga"'));
  await follow(page, 'paths');
  await page.locator('.proof').getByText('Ines Varga').first().waitFor();
});
