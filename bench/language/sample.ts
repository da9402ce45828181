/**
 * Draws facts at random for a reader to judge: `npx tsx bench/language/sample.ts [COUNT] [SEED]`. It reads the
 * English articles of `aeb` and `wcxb` whose URL has an odd hash. The rules were written on the others.
 */

import { hash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { contentOf } from '../../dist/extract/content/index.js';
import { parsePage } from '../../dist/extract/page.js';
import { labelsIn } from '../../dist/rdf/labels.js';
import type { Resource } from '../../dist/rdf/term.js';
import { isLiteral, localNameOf, valueOf } from '../../dist/rdf/term.js';
import { dataSetPath, readJsonLines } from '../data-sets.js';
import { extractText } from './extract-text.js';

const [count = '200', seed = '2'] = process.argv.slice(2);
const ENTITY_TYPE = / \| type \| (?:Person|Organization|Place) ::/;

const facts: string[] = [];
for (const set of ['aeb', 'wcxb']) {
  const tally = { set, pages: 0, words: 0, statements: 0, entityTypes: 0 };
  for (const { id, url, type } of readJsonLines<Record<'id' | 'url' | 'type', string>>(
    dataSetPath(set, 'gold.jsonl'),
  )) {
    if (type !== 'article' || hash('sha256', url, 'buffer')[0]! % 2 === 0) continue;
    const content = contentOf(
      parsePage({ url, body: readFileSync(dataSetPath(set, 'pages', `${id}.html`)) }),
    );
    const { triples, evidence = [], diagnostics = [] } = extractText(content.blocks);
    if (triples.length === 0 && diagnostics.length > 0) continue;

    const labels = labelsIn(triples);
    const longestLabel = (term: Resource): string | undefined =>
      labels.get(term)?.toSorted((one, other) => other.length - one.length)[0];
    for (const { triple, sentence } of evidence) {
      const words = triple.map((term) =>
        isLiteral(term) ? valueOf(term) : (longestLabel(term) ?? localNameOf(term as `<${string}>`)),
      );
      facts.push(`${words.join(' | ')} :: ${sentence}`);
      tally[ENTITY_TYPE.test(facts.at(-1)!) ? 'entityTypes' : 'statements']++;
    }
    tally.pages++;
    tally.words += content.text.split(/\s+/).length;
  }
  console.error(tally);
}
const rank = (fact: string): string => hash('sha256', seed + fact);
console.log(
  facts
    .sort((one, other) => rank(one).localeCompare(rank(other)))
    .slice(0, Number(count))
    .join('\n'),
);
