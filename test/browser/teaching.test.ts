import { expect, onTestFinished, test } from 'vitest';
import { accessibilityFaults, fill, follow, press, sees, signIn, useBrowser } from '../support/browser.js';
import { ADMIN_TOKEN, startServer } from '../support/server.js';
import { startSite } from '../support/site.js';

const openTab = useBrowser();

async function harvested(pages: Record<string, string>) {
  const [server, site] = await Promise.all([startServer(), startSite(pages)]);
  onTestFinished(() => Promise.all([server.close(), site.close()]).then(() => {}));
  return { server, site, provider: await server.harvest(site.index), page: await openTab(server.url) };
}

test('a provider teaches a wrapper by clicking, crawls, and gets the facts through SPARQL', async () => {
  const books = [
    ['Winter Bees', 120],
    ['Salt Roads', 310],
    ['The Long Field', 96],
    ['Night Trains', 254],
  ];
  const pageOf = ([title, pages]: (typeof books)[number]) =>
    `<html lang="en"><title>Shop</title><script>alert(1)</script><p onclick="alert(2)">Our shop</p><h1>${title}</h1><p class="size">Pages: ${pages}</p>`;
  const { server, site, provider, page } = await harvested(
    Object.fromEntries(books.map((book, index) => [`/books/${index}`, pageOf(book)])),
  );
  await signIn(page, provider.token);
  await follow(page, 'Wrappers');
  await fill(page, 'Example page', `${site.origin}/books/0`);
  await press(page, 'Show the page');

  await press(page, 'Winter Bees');
  await page.getByRole('group', { name: 'Winter Bees' }).getByLabel('Property').fill('schema:name');
  await press(page, 'Pages: 120');
  const size = page.getByRole('group', { name: 'Pages: 120' });
  await size.getByLabel('Value').fill('120');
  await size.getByLabel('Property').fill('schema:numberOfPages');
  await fill(page, 'Name of the wrapper', 'book');
  await fill(page, 'Class', 'schema:Book');
  await press(page, 'Try it on other pages');
  await page.getByRole('row', { name: /Salt Roads 310/ }).waitFor();
  expect(await accessibilityFaults(page)).toEqual([]);
  await press(page, 'Save the wrapper');
  await sees(page, 'working');

  await server.crawl(provider.id);
  const thick =
    'SELECT ?name { [] a schema:Book ; schema:name ?name ; schema:numberOfPages ?pages FILTER(?pages > 200) } ORDER BY ?name';
  expect(await server.select(thick, { layers: 'stated' })).toEqual([
    { name: 'Night Trains' },
    { name: 'Salt Roads' },
  ]);
});

test('the operator trains topics, and sees the accuracy and the confusion matrix', async () => {
  const { page } = await harvested({ '/a': '<p>Hello' });
  await signIn(page, ADMIN_TOKEN);
  await follow(page, 'Topics');
  const words = { Birds: 'feathers nest eggs wings song beak', Boats: 'sail harbour anchor deck hull mast' };
  const lines = Object.entries(words).flatMap(([topic, text]) =>
    text.split(' ').map((word) => `${topic} | ${text.replace(word, 'the')}`),
  );
  await fill(page, 'Name', 'hobbies');
  await fill(page, 'Examples', lines.join('\n'));
  await press(page, 'Train');
  await sees(page, '100% accurate');
  await page.getByRole('row', { name: 'Birds 6 0' }).waitFor();
});

test('the operator learns patterns from examples and approves them', async () => {
  const pairs = [
    ['Boeing', 'Seattle'],
    ['Intel', 'Santa Clara'],
    ['Microsoft', 'Redmond'],
    ['Nokia', 'Espoo'],
  ];
  const text = pairs.map(
    ([firm, city]) =>
      `<p>Shares of the ${city}-based ${firm} rose sharply on Monday, after a year in which its sales had fallen.</p>`,
  );
  const { server, provider, page } = await harvested({
    '/news': `<html lang="en"><title>News</title><article>${text.join('')}</article>`,
  });
  await signIn(page, ADMIN_TOKEN);
  await follow(page, 'Patterns');
  await fill(page, 'Property', 'schema:location');
  await fill(
    page,
    'Example pairs',
    pairs
      .slice(0, 3)
      .map((pair) => pair.join(' | '))
      .join('\n'),
  );
  await press(page, 'Learn patterns');
  await page.getByRole('row', { name: /^Nokia Espoo/ }).waitFor();
  await page
    .getByLabel(/-based/)
    .first()
    .check();
  await press(page, 'Approve the ticked patterns');
  await sees(page, 'in force');

  await server.crawl(provider.id);
  expect(
    await server.select('SELECT ?city { [] rdfs:label "Nokia" ; schema:location/rdfs:label ?city }'),
  ).toEqual([{ city: 'Espoo' }]);
});
