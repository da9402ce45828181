/**
 * `npm run bench -- content`: main text from bytes, parsing included, beside Readability on linkedom; then
 * how the time grows with a page's size. `npm run bench -- content manuals` measures site templates.
 */

import { Readability } from '@mozilla/readability';
import { parseHTML } from 'linkedom';
import { contentOf, parsePage } from 'ontoloom';
import type { PageInput } from '../../dist/extract/page.js';
import { cpuSecondsOf } from '../cpu-time.js';
import { dataSetPath } from '../data-sets.js';
import { medianRun } from '../median.js';
import { measureManuals } from './manuals.js';
import { CONTENT_SETS, readGold, readPage } from './pages.js';

const EVERY_NTH_PAGE = 3;
const WARM_UP_PAGES = 40;

const CONTENDERS: Record<string, (page: PageInput) => unknown> = {
  'Parsing alone': parsePage,
  Ontoloom: (page) => contentOf(parsePage(page)).text,
  'Readability on linkedom': ({ body }) =>
    new Readability(parseHTML(body.toString()).document).parse()?.textContent,
};

/** Units that are repeated until a page has its size. */
const SHAPES: Record<string, (index: number) => string> = {
  paragraphs: (index) =>
    `<p>Paragraph ${index} says a little more, and then it goes on to <a href="/${index}">a link</a>.</p>`,
  cards: (index) =>
    `<div class="card" id="c${index}"><h3><a href="/${index}">Item ${index}</a></h3><p>$${index}</p></div>`,
  'table cells': (index) =>
    `${index ? '' : '<table>'}<tr><td>Row ${index}</td><td>${index % 97}</td><td>yes</td></tr>`,
  'deep nests': (index) => `${'<div class="a">'.repeat(200)}Text ${index}${'</div>'.repeat(200)}`,
};

async function compareSpeed(): Promise<void> {
  const pages = CONTENT_SETS.flatMap((set) =>
    readGold(dataSetPath(set))
      .filter((_, index) => index % EVERY_NTH_PAGE === 0)
      .map((gold) => readPage(dataSetPath(set), gold)),
  );
  const times: number[] = [];
  for (const [name, extract] of Object.entries(CONTENDERS)) {
    for (const page of pages.slice(0, WARM_UP_PAGES)) extract(page);
    const seconds = await medianRun(() => cpuSecondsOf(() => pages.forEach((page) => extract(page))));
    console.log(
      `${name}: ${(pages.length / seconds).toFixed(1)} pages per CPU-second on ${pages.length} pages`,
    );
    times.push(seconds);
  }
  const [, ours, peer] = times;
  console.log(`Ontoloom is ${(peer! / ours!).toFixed(1)} times as fast as Readability.`);
}

async function measureGrowth(): Promise<void> {
  for (const [shape, unit] of Object.entries(SHAPES)) {
    const times: string[] = [];
    for (const megabytes of [0.1, 1, 10]) {
      let body = '';
      for (let index = 0; body.length < megabytes * 1e6; index++) body += unit(index);
      const extract = () => contentOf(parsePage({ url: 'https://example.org/', body }));
      const seconds = await medianRun(() => cpuSecondsOf(extract));
      times.push(`${megabytes} MB in ${seconds.toFixed(2)} s`);
    }
    console.log(`A page of ${shape}: ${times.join(', ')}`);
  }
}

if (process.argv[2] === 'manuals') {
  measureManuals();
} else {
  await compareSpeed();
  await measureGrowth();
}
