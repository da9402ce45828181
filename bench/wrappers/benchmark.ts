/** The CPU time of learning a wrapper, parsing included, and of applying it, as a share of parsing a page. */

import { parsePage } from '../../dist/extract/page.js';
import { wrappersExtractor } from '../../dist/extract/wrappers/index.js';
import { learnWrapper } from '../../dist/extract/wrappers/teaching.js';
import { OntologyTerms } from '../../dist/rdf/ontology-terms.js';
import { cpuSeconds } from '../cpu-time.js';
import { dataSetPath } from '../data-sets.js';
import { medianRun } from '../median.js';
import { sitesIn } from './sites.js';

const ROUNDS = 15;

async function timed<Result>(work: () => Result | Promise<Result>): Promise<[seconds: number, Result]> {
  const start = cpuSeconds();
  const result = await work();
  return [cpuSeconds() - start, result];
}

const ontology = new OntologyTerms([], 'ka');
const rows = [];
const total = { parsing: 0, applying: 0 };
for (const site of sitesIn(process.argv[2] ?? dataSetPath('wrappers-swde'))) {
  const inputs = site.pages.map(({ url, body }) => ({ url, body: Buffer.from(body) }));
  const parseAll = () => inputs.map((input) => parsePage(input));
  const learn = (count: number) =>
    medianRun(
      () =>
        timed(() =>
          learnWrapper(
            { name: 'item', examples: site.examples(count) },
            parseAll(),
            async () => [],
            ontology,
          ),
        ),
      ([seconds]) => seconds,
    );
  const [one] = await learn(1);
  const [three, { text }] = await learn(3);
  const [draft] = await learn(0);

  const context = {
    ontology,
    lessons: [{ name: 'item', text }],
    model: undefined,
    previousTriples: () => [],
    findingsOf: () => undefined,
    loadDocument: () => Promise.reject(new Error('Offline')),
  };
  // Each round parses afresh, so that nothing cached for a tree is met again.
  const round = async () => {
    const [parsing, pages] = await timed(parseAll);
    const [applying] = await timed(async () => {
      for (const page of pages) await wrappersExtractor.page(page, context);
    });
    return { parsing, applying, ratio: applying / parsing };
  };
  const { parsing, applying, ratio } = await medianRun(round, (run) => run.ratio, ROUNDS);
  total.parsing += parsing;
  total.applying += applying;
  rows.push({
    site: site.name,
    pages: inputs.length,
    '1 example (s)': one.toFixed(2),
    '3 examples (s)': three.toFixed(2),
    'draft (s)': draft.toFixed(2),
    'apply / parse': ratio.toFixed(2),
  });
}
console.table(rows);
console.log(
  `Over all pages, applying a wrapper adds ${(total.applying / total.parsing).toFixed(2)} of the time of parsing.`,
);
