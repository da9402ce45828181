import { expect, onTestFinished, test } from 'vitest';
import { fill, follow, press, sees, signIn, turnTo, useBrowser, writeQuery } from '../support/browser.js';
import { ADMIN_TOKEN, startServer } from '../support/server.js';
import { startSite } from '../support/site.js';

const openTab = useBrowser();

async function startBoth(pages, options = {}) {
  const [server, site] = await Promise.all([startServer(options), startSite(pages)]);
  onTestFinished(() => Promise.all([server.close(), site.close()]).then(() => {}));
  return { server, site };
}

const researcher = (lastName: string) =>
  `<title>${lastName}</title><b onto="page:Researcher[lastName=body]">${lastName}</b>`;

test('register, approve, crawl, review, query', async () => {
  const { server, site } = await startBoth({ '/ames': researcher('Ames'), '/lost': 404 });
  const provider = await openTab(server.url);
  await follow(provider, 'Add a site');
  await fill(provider, 'Name', 'Ames Lab');
  await fill(provider, 'E-mail', 'lab@example.org');
  await fill(provider, 'Index', site.index);
  await press(provider, 'Register');
  await sees(provider, /^ol_/);
  await follow(provider, 'See its status');
  await sees(provider, "waits for the operator's approval");

  const operator = await openTab(server.url);
  await signIn(operator, ADMIN_TOKEN);
  await press(operator, 'Approve');
  await sees(operator, 'Suspend');

  await sees(provider, /\d+ added, 0 removed/);
  let release = () => {};
  const held = new Promise<void>((resolve) => (release = resolve));
  site.pages['/ames'] = (_request, response) =>
    held.then(() => response.setHeader('content-type', 'text/html').end(researcher('Berg')));
  await press(provider, 'Crawl now');
  await provider.getByRole('progressbar').waitFor();
  release();
  await follow(provider, /added, [1-9]\d* removed/);
  await provider.locator('summary', { hasText: 'removed' }).first().click();
  await sees(provider, /^Ames$/);

  await follow(provider, 'Pages');
  await provider.getByRole('row', { name: /lost.*404/ }).waitFor();
  await follow(provider, 'Berg');
  await sees(provider, 'ka:lastName');

  await follow(provider, 'Preview');
  await fill(provider, 'Or paste HTML', '<p onto="page:Reseacher">Hello</p>');
  await press(provider, 'Preview');
  await sees(provider, /Researcher/);
  await sees(provider, /blocks? kept/);

  await follow(provider, 'Settings');
  await fill(provider, 'Schedule', 'weekly');
  await fill(provider, 'No URLs like', '/lost\n\n /drafts/* ');
  await provider.getByLabel('embedded').uncheck();
  await press(provider, 'Save');
  await sees(provider, 'Saved.');
  expect(await server.loom.providers.get('ames-lab')).toMatchObject({
    schedule: 'weekly',
    exclude: ['/lost', '/drafts/*'],
    extractors: expect.not.arrayContaining(['embedded']),
  });

  await follow(provider, 'Query');
  await writeQuery(provider, 'FORALL LN <- R:Person[lastName->>LN].');
  await press(provider, 'Run');
  await sees(provider, /^Berg$/);
});

test('the operator manages ontologies, rules and templates, and sees what goes wrong', async () => {
  const { server, site } = await startBoth({ '/ames': researcher('Ames'), '/broken.txt': 500 });
  site.pages['/index.txt'] = `${site.origin}/ames`;
  await server.harvest(site.index);
  await server.harvest(`${site.origin}/broken.txt`, { name: 'Broken site' });
  const page = await openTab(server.url);
  await signIn(page, ADMIN_TOKEN);
  await page.getByRole('region', { name: 'Failing crawls' }).getByText('Broken site').waitFor();

  async function save(tab: string, name: string, text: string) {
    await turnTo(page, tab);
    await fill(page, 'Name', name);
    await fill(page, 'Text', text);
    await press(page, 'Save');
  }
  await save('Rules', 'books', 'FORALL R  R:Book <- R:Researcher.');
  await sees(page, 'Saved books.');
  await save('Ontologies', 'strict', 'not Turtle');
  await sees(page, 'This is not valid Turtle. On line 1, "not" is no IRI, prefixed name or quoted text.');
  await save(
    'Ontologies',
    'strict',
    '<urn:ontoloom:ka:Book> <http://www.w3.org/2002/07/owl#disjointWith> <urn:ontoloom:ka:Researcher> .',
  );
  await sees(page, 'Saved strict.');
  await follow(page, 'Contradictions');
  await sees(page, 'ka:Book');

  await save('Templates', 'books', '#+ summary: All the books\nSELECT ?book { ?book a ka:Book }');
  await sees(page, 'Saved books.');
  expect((await server.call('GET', '/api/templates/books')).text).toContain('/ames');
  await page
    .getByRole('row', { name: /All the books/ })
    .getByRole('button')
    .click();
  await expect.poll(async () => (await server.call('GET', '/api/templates/books')).status).toBe(404);
});

test('the app works under a sub-path', async () => {
  const { server, site } = await startBoth(
    { '/ames': researcher('Ames') },
    { publicUrl: 'https://example.org/kb' },
  );
  await server.harvest(site.index);
  const page = await openTab(`${server.url}/kb/app/search?q=Ames`);
  await follow(page, 'Ames');
  await page.getByRole('heading', { level: 1, name: 'Ames' }).waitFor();
  expect(new URL(page.url()).pathname).toBe('/kb/app/entity');
});
