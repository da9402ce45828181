import { expect, test } from 'vitest';
import { serverOf, siteOf } from '../crawl/harvest.js';
import { human, labOf, pageOf, STEADY_PAGES } from '../query/changes/lab.js';
import {
  expectSound,
  fill,
  follow,
  PHONE,
  press,
  sees,
  settled,
  signIn,
  turnTo,
  useBrowser,
} from '../support/browser.js';

const MARKUP = 'Mallory <img src=x onerror=alert(1)>';
const openTab = useBrowser();

test('a visitor sees what is new, and the owner also what was withdrawn', async () => {
  const team = (...things: object[]) => ({ '/team': pageOf('Team', human('Tom Miller'), ...things) });
  const server = await serverOf();
  const site = await siteOf({
    ...STEADY_PAGES,
    ...team(human('Ann Weaver', { jobTitle: 'Lecturer' }), human('Bo Lind')),
  });
  const { edit, token } = await labOf(server, site);
  await edit(
    team(human('Ann Weaver', { jobTitle: 'Professor' }), { '@type': 'Book', '@id': '#book', name: MARKUP }),
  );

  const page = await openTab(server.url, PHONE);
  const headings = () => expect.poll(() => page.getByRole('heading', { level: 2 }).allTextContents());
  await follow(page, 'Changes');
  await headings().toEqual([`New ${MARKUP}`, 'Changed Ann Weaver']);
  await sees(page, 'Professor');
  expect(await page.locator('main').innerText()).not.toMatch(/Lecturer|Bo Lind/);

  await fill(page, 'Kind of thing', 'schema:Person');
  await fill(page, 'From', '2001-01-01');
  await press(page, 'Show');
  await headings().toEqual(['Changed Ann Weaver']);
  await sees(page, 'Earlier changes are not known.');
  const feed = await page.getByRole('link', { name: /feed reader/ }).getAttribute('href');
  expect(feed).toBe('api/changes.atom?class=schema%3APerson');

  // The browser's parser refuses any feed that is not well-formed.
  const titles = await page.evaluate(async () => {
    const text = await (await fetch('api/changes.atom')).text();
    const feed = new DOMParser().parseFromString(text, 'application/xml');
    return Array.from(feed.querySelectorAll('entry > title, parsererror'), (each) => each.textContent);
  });
  expect(titles).toEqual([`New: ${MARKUP} (Book)`, 'Changed: Ann Weaver (Person)']);

  await signIn(page, token);
  await follow(page, 'Changes');
  await sees(page, 'Lecturer');
  await settled(page);
  await expectSound(page);
  await turnTo(page, 'Gone');
  await headings().toEqual(['Gone Bo Lind']);
});
