/** What is read of a list must not hang on which of its entries are sampled, or on one that differs. */

import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Survey } from '../../../src/extract/things/groups.js';
import { each, page, readSite } from './read-site.js';

const GIVEN = ['Ann', 'Ben', 'Carla', 'David', 'Eva', 'Frank', 'Grace', 'Henry', 'Irene', 'Jack'];
const FAMILY = ['Weaver', 'Miller', 'Rossi', 'Jones', 'Novak', 'Smith', 'Taylor'];
const nameOf = (number: number) => `${GIVEN[number % GIVEN.length]} ${FAMILY[number % FAMILY.length]}`;
const numbers = (count: number) => Array.from({ length: count }, (_, number) => number);

function sampleOf(texts: string[]) {
  const lines = texts.flatMap((text) => [text, 'More'].map((part) => ({ text: part, slot: 'li>p' })));
  const items = texts.map((_, index) => ({ start: index * 2, end: index * 2 + 2, path: 'ul>li' }));
  const [group] = new Survey().addLists({
    url: 'https://example.org/',
    outline: { title: '', lines, items, names: [] },
  });
  return group.sample.map(({ item }) => lines[item!.start].text);
}

test('a new entry changes one member of the sample at most, wherever it stands', () => {
  const texts = numbers(300).map((number) => `entry ${number}`);
  const before = new Set(sampleOf(texts));
  expect(before.size).toBeLessThan(texts.length);
  fc.assert(
    fc.property(fc.nat(texts.length), fc.nat(), (place, number) => {
      const after = sampleOf(texts.toSpliced(place, 0, `newcomer ${number}`));
      expect(after.filter((text) => !before.has(text)).length).toBeLessThan(2);
    }),
    { seed: 1, numRuns: 30 },
  );
});

test('a card without the picture that the others have is read like them', async () => {
  const card = (number: number) => `<div class=work>
    ${number === 3 ? '' : `<a href="https://doi.org/10.1000/fen.${number}"><img src=cover.png></a>`}
    <div class=text><a class=title href="https://doi.org/10.1000/fen.${number}">Tides of the fens in ${1990 + number}</a>
    <div class=authors>${nameOf(number)}, ${nameOf(number + 1)}</div>
    <div><span class=journal>Journal of Marsh Studies</span> · <span class=date>${2010 + number}</span></div></div></div>`;
  const { of } = await readSite({
    '/papers': page('Publications', `<h1>Publications</h1>${each(numbers(6), card)}`),
  });
  expect(Object.keys(of('ScholarlyArticle'))).toHaveLength(6);
  expect(of('ScholarlyArticle')['Tides of the fens in 1993'].author).toEqual([nameOf(3), nameOf(4)]);
});

test('the developers who give their names are people, though half of the list goes by handles', async () => {
  const card = (number: number) =>
    `<div class=box><h3>${number % 2 ? nameOf(number) : `eel${number}x`}</h3><p>${number} games</p></div>`;
  const { of } = await readSite({
    '/developers': page('Developers', `<h1>Developers</h1>${each(numbers(30), card)}`),
  });
  expect(Object.keys(of('Person'))).toEqual(
    numbers(30)
      .filter((number) => number % 2)
      .map(nameOf),
  );
});

test("the template's own words are not taken for the employer", async () => {
  const firms = ['Eelpie', 'Reedly', 'Peatbox', 'Saltmine', 'Dykeworks'];
  const card = (number: number) => `<div class=job><h2>Engineer for pump ${number}</h2>
    <p><i class=i-calendar></i> Posted by</p><p class=firm>${firms[number]}</p><p>Full-time</p></div>`;
  const { of } = await readSite({ '/jobs': page('Jobs', `<h1>Jobs</h1>${each(numbers(5), card)}`) });
  expect(Object.values(of('JobPosting')).map((job) => job.hiringOrganization)).toEqual(
    firms.map((firm) => [firm]),
  );
});
