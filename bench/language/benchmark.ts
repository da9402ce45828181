/**
 * The `text` extractor on real pages: tokens per CPU-second beside compromise's tagging, its cost beside the
 * HTML parser's, and its memory over many pages. `npm run bench -- language [PAGES]`; 10,000 pages by default.
 */

import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import nlp from 'compromise/two';
import { contentOf } from '../../dist/extract/content/index.js';
import { parsePage } from '../../dist/extract/page.js';
import { analyseEnglish } from '../../dist/index.js';
import { tokenize } from '../../dist/language/analysis/tokens.js';
import { proseOf } from '../../dist/language/prose.js';
import { cpuSecondsOf } from '../cpu-time.js';
import { medianRun } from '../median.js';
import { realPages } from '../real-pages.js';
import { extractText } from './extract-text.js';

const memoryPages = Number(process.argv[2] ?? 10_000);
const MEMORY_READINGS = 5;

setFlagsFromString('--expose-gc');
const collectGarbage = runInNewContext('gc') as () => void;

const asBlock = (text: string) => ({ text, kind: 'paragraph', isMain: true }) as const;

const timeOf = (work: () => unknown): Promise<number> => medianRun(() => cpuSecondsOf(work));

const inputs = Object.entries(realPages()).map(([path, body]) => ({ url: `http://pages.test${path}`, body }));
const documents = inputs.map((input) =>
  structuredClone(proseOf(contentOf(parsePage(input)).text.split('\n')).paragraphs),
);
const parseSeconds = await timeOf(() => inputs.forEach((input) => parsePage(input)));
collectGarbage();

const seconds = {
  'text extractor: tags, entities, facts, triples': await timeOf(() =>
    documents.forEach((paragraphs) => extractText(paragraphs.map(asBlock))),
  ),
  'analyseEnglish: tags, lemmas, entities, open relations': await timeOf(() =>
    documents.flat().forEach((text) => analyseEnglish(text)),
  ),
  'compromise: tags': await timeOf(() => documents.forEach((paragraphs) => nlp(paragraphs.join('\n')))),
};
const tokens = documents.flat().reduce((sum, text) => sum + tokenize(text).length, 0);
const [ours, , peer] = Object.values(seconds) as [number, number, number];
console.log(`${documents.length} pages, ${tokens} tokens`);
console.table(
  Object.entries(seconds).map(([pipeline, time]) => ({
    pipeline,
    'tokens per CPU-second': Math.round(tokens / time),
    'times compromise': Number((peer / time).toFixed(1)),
  })),
);
console.log(
  `The extractor takes ${(ours / parseSeconds).toFixed(2)} times as long as parsing the pages' HTML.`,
);

/** Makes the names on a page new ones, as a long crawl keeps meeting unseen words. */
function withNewNames(text: string, pageNumber: number): string {
  const ending = pageNumber.toString(26).replace(/\d/g, (digit) => 'qrstuvwxyz'[Number(digit)]!);
  return text.replace(/(?<= )\p{Lu}\p{Ll}{5,}/gu, (name) => name + ending);
}

const readings = [];
for (let count = 1; count <= memoryPages; count++) {
  extractText(documents[count % documents.length]!.map((text) => asBlock(withNewNames(text, count))));
  if (count % Math.ceil(memoryPages / MEMORY_READINGS) !== 0) continue;
  collectGarbage();
  const { heapUsed, arrayBuffers } = process.memoryUsage();
  readings.push({ pages: count, 'live MB': Math.round((heapUsed + arrayBuffers) / 2 ** 20) });
}
console.table(readings);
