/** The CPU time of the `things` extractor beside that of parsing, and the growth of its site pass. */

import { readdirSync, readFileSync } from 'node:fs';
import type { PageInput } from '../../dist/extract/page.js';
import { parsePage } from '../../dist/extract/page.js';
import { thingsExtractor } from '../../dist/extract/things/index.js';
import { cpuSeconds } from '../cpu-time.js';
import { dataSetPath } from '../data-sets.js';
import { medianRun } from '../median.js';
import { siteNames } from '../whole-sites.js';

const SIZES = [5_000, 50_000];
const GIVEN = ['Ann', 'Ben', 'Carla', 'David', 'Eva', 'Frank', 'Grace'];

interface Seconds {
  parse: number;
  page: number;
  site: number;
}

/** Summaries are kept as text, as a crawl stores them. */
async function measure(inputs: Iterable<PageInput>): Promise<Seconds> {
  const seconds = { parse: 0, page: 0, site: 0 };
  const stored: string[] = [];
  for (const input of inputs) {
    const start = cpuSeconds();
    const page = parsePage(input);
    const parsed = cpuSeconds();
    const result = await thingsExtractor.page(page, { lessons: [], isChosen: () => false } as never);
    seconds.parse += parsed - start;
    seconds.page += cpuSeconds() - parsed;
    stored.push(JSON.stringify({ url: page.url, summary: 'summary' in result && result.summary }));
  }
  const summaries = {
    *[Symbol.iterator]() {
      for (const json of stored) yield JSON.parse(json);
    },
  };
  const start = cpuSeconds();
  await thingsExtractor.site!(summaries, { lessons: [], describePage: () => {} } as never);
  return { ...seconds, site: cpuSeconds() - start };
}

function* pagesOfSite(name: string): Generator<PageInput> {
  const files = readdirSync(dataSetPath('things', name, 'www'), { recursive: true, encoding: 'utf8' });
  for (const file of files.filter((each) => each.endsWith('.html')).sort()) {
    const body = readFileSync(dataSetPath('things', name, 'www', file), 'utf8');
    yield { url: new URL(file, 'https://example.org/').href, body };
  }
}

function* madeUpPages(size: number): Generator<PageInput> {
  const word = (number: number): string =>
    number.toString(26).replace(/\d/g, (digit) => 'qrstuvwxyz'[Number(digit)]!);
  const person = (number: number): string => `${GIVEN[number % GIVEN.length]} Weav${word(number)}`;
  for (let number = 0; number < size; number++) {
    const title = `Tides of the ${word(number)} fens`;
    const body = `<title>${title} | Tide Lab</title><h1>${title}</h1><p>${person(number)}, ${person(number >> 2)}</p><p>May ${1990 + (number % 30)}</p>`;
    yield { url: `https://example.org/papers/${word(number)}`, body };
  }
}

const rounded = (seconds: Seconds): Record<string, number> =>
  Object.fromEntries(Object.entries(seconds).map(([part, each]) => [part, Number(each.toFixed(2))]));

const measureOften = (pagesOf: () => Iterable<PageInput>): Promise<Seconds> =>
  medianRun(
    () => measure(pagesOf()),
    ({ parse, page, site }) => parse + page + site,
  );

const total = { parse: 0, page: 0, site: 0 };
for (const name of siteNames()) {
  const seconds = await measureOften(() => pagesOfSite(name));
  for (const part of ['parse', 'page', 'site'] as const) total[part] += seconds[part];
  console.log(name, rounded(seconds));
}
console.log('All sites, in CPU-seconds', rounded(total));
for (const size of SIZES) {
  console.log(`${size} made-up pages`, rounded(await measureOften(() => madeUpPages(size))));
}
