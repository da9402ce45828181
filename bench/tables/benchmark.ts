/** The time of the `tables` and `records` extractors beside that of parsing, and how it grows. */

import { contentExtractor, contentOf } from '../../dist/extract/content/index.js';
import type { Extractor, PageContext } from '../../dist/extract/extractor.js';
import type { Page, PageInput } from '../../dist/extract/page.js';
import { parsePage } from '../../dist/extract/page.js';
import { recordsExtractor } from '../../dist/extract/records/index.js';
import { tablesExtractor } from '../../dist/extract/tables/index.js';
import { readGold, readPage } from '../content/pages.js';
import { cpuSeconds } from '../cpu-time.js';
import { dataSetPath } from '../data-sets.js';
import { medianRun } from '../median.js';

const SETS = ['aeb', 'wcxb', 'records-estuka', 'tables-wtq'];
const PAGES_A_SET = 200;
const WARM_UP_PAGES = 50;

const cpuMs = (): number => cpuSeconds() * 1000;

/** `content` runs for every page anyway, so its time counts for neither side. */
async function measure(inputs: readonly PageInput[]): Promise<Record<string, number>> {
  let [parsing, extracting] = [0, 0];
  for (const input of inputs) {
    let start = cpuMs();
    const page = parsePage(input);
    parsing += cpuMs() - start;
    const findings = new Map<unknown, unknown>([[contentExtractor, contentOf(page)]]);
    start = cpuMs();
    for (const extractor of [tablesExtractor, recordsExtractor]) {
      findings.set(extractor, await findingsOf(extractor, page, findings));
    }
    extracting += cpuMs() - start;
  }
  return {
    'parse ms': Math.round(parsing),
    'extract ms': Math.round(extracting),
    ratio: Number((extracting / parsing).toFixed(2)),
  };
}

async function findingsOf(
  extractor: Extractor,
  page: Page,
  earlier: ReadonlyMap<unknown, unknown>,
): Promise<unknown> {
  const result = await extractor.page(page, {
    triplesLeft: Infinity,
    findingsOf: (need) => earlier.get(need),
  } as PageContext);
  return 'findings' in result ? result.findings : undefined;
}

function pagesOf(set: string): PageInput[] {
  const folder = dataSetPath(set);
  return readGold(folder)
    .slice(0, PAGES_A_SET)
    .map((gold) => readPage(folder, gold));
}

function tableOf(rows: number, attributes = ''): PageInput[] {
  const lines = Array.from(
    { length: rows },
    (_, row) => `<tr><td>Town ${row.toString(36)}<td>${row * 7}<td ${attributes}>Region ${row % 9}`,
  );
  return [
    { url: 'https://example.org/', body: `<table><tr><th>Town<th>People<th>Region${lines.join('')}</table>` },
  ];
}

const measureOften = (inputs: readonly PageInput[]) =>
  medianRun(
    () => measure(inputs),
    ({ ratio }) => ratio,
  );

const results: Record<string, Record<string, number>> = {};
for (const set of SETS) await measure(pagesOf(set).slice(0, WARM_UP_PAGES));
for (const set of SETS) results[set] = await measureOften(pagesOf(set));
for (const rows of [5000, 50_000]) {
  results[`${rows} rows`] = await measureOften(tableOf(rows));
  results[`${rows} rows, absurd spans`] = await measureOften(
    tableOf(rows, 'colspan=999999999 rowspan=999999999'),
  );
}
console.table(results);
