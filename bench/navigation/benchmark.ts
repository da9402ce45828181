/**
 * How the site pass grows with the site: 5,000 pages against 50,000, or the two sizes given. The made-up
 * site has a menu on every page, lists of people and of products, and links between them.
 */

import type { NavigationSummary, PageSummary } from 'ontoloom';
import { navigationExtractor } from 'ontoloom';
import { cpuSeconds } from '../cpu-time.js';
import { medianRun } from '../median.js';

const ORIGIN = 'https://example.org';
const SECTIONS = 10;
const PAGES_PER_LIST = 50;
const LINKS_PER_PAGE = 8;
/** Each size gets the same work in all, so that each pays its share of the rare, long garbage collections. */
const PAGES_IN_ALL = 150_000;

const FIRST_NAMES = ['Maren', 'Tomas', 'Ines', 'Daniel', 'Priya', 'Laura', 'Peter'];
const letters = (number: number): string =>
  Array.from(number.toString(26))
    .map((digit) => String.fromCharCode(97 + Number.parseInt(digit, 26)))
    .join('');

/** As JSON, which is how a crawl keeps summaries. */
function siteOf(size: number): { url: string; json: string }[] {
  const listCount = Math.ceil(size / PAGES_PER_LIST);
  const isPeople = (list: number): boolean => list % 2 === 0;
  const sectionLink = (section: number) => [`Area ${section}`, `/areas/${section}`] as const;
  const listLink = (list: number) =>
    [`K${letters(list)} ${isPeople(list) ? 'Students' : 'Tools'}`, `/lists/${list}`] as const;
  const itemLink = (item: number) => {
    const isPerson = isPeople(Math.floor(item / PAGES_PER_LIST));
    const label = isPerson
      ? `${FIRST_NAMES[item % FIRST_NAMES.length]} Ber${letters(item)}son`
      : `Model ${item}`;
    return [label, `/items/${item}`] as const;
  };
  const listOf = (kind: 'menu' | 'list', links: (readonly [string, string])[]) => ({
    kind,
    purity: 1,
    entries: links.map((link) => [-1, ...link] as const),
  });
  const times = <Item>(count: number, make: (place: number) => Item): Item[] =>
    Array.from({ length: count }, (_, place) => make(place));
  const menu = listOf('menu', times(SECTIONS, sectionLink));
  const page = (
    [title, path]: readonly [string, string],
    links: (readonly [string, string])[],
    isList: boolean,
  ) => {
    const lists = isList ? [menu, listOf('list', links)] : [menu];
    const summary: NavigationSummary = { title, trail: [], lists, links, fields: [] };
    return { url: ORIGIN + path, json: JSON.stringify(summary) };
  };

  const lists = times(listCount, listLink);
  return [
    page(['Home', '/'], [], false),
    ...times(SECTIONS, (section) =>
      page(
        sectionLink(section),
        lists.filter((_link, list) => list % SECTIONS === section),
        true,
      ),
    ),
    ...times(listCount, (list) =>
      page(
        listLink(list),
        times(PAGES_PER_LIST, (place) => itemLink(list * PAGES_PER_LIST + place)),
        true,
      ),
    ),
    ...times(size, (item) =>
      page(
        itemLink(item),
        times(LINKS_PER_PAGE, (place) => itemLink((item * 31 + place * 7919) % size)),
        false,
      ),
    ),
  ].sort((one, other) => (one.url < other.url ? -1 : 1));
}

async function measure(size: number): Promise<number> {
  const pages = siteOf(size);
  function* summaries(): Generator<PageSummary<NavigationSummary>> {
    for (const { url, json } of pages) yield { url, summary: JSON.parse(json) };
  }
  const rounds = Math.ceil(PAGES_IN_ALL / size);
  const pass = async () =>
    navigationExtractor.site!({ [Symbol.iterator]: summaries }, {
      origin: ORIGIN,
      isChosen: () => false,
      describePage: () => {},
    } as never);
  const facts = await pass();
  const millis = await medianRun(async () => {
    const start = cpuSeconds();
    for (let round = 0; round < rounds; round++) await pass();
    return ((cpuSeconds() - start) * 1000) / rounds;
  });
  console.log(
    `${size} pages: ${millis.toFixed(0)} ms of CPU, ${'triples' in facts ? facts.triples.length : 0} triples`,
  );
  return millis;
}

const [small = '5000', large = '50000'] = process.argv.slice(2);
// The large site goes first, so that compiling the code does not count against the small one.
const largeTime = await measure(Number(large));
console.log(`Ratio: ${(largeTime / (await measure(Number(small)))).toFixed(1)}`);
