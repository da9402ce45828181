/**
 * Trains the content model on the three labelled sets: `npx tsx bench/train/content.ts`.
 * With `--cross-validate FOLDER` it ships nothing, and writes for each set the predictions of models that
 * were trained without the page's site.
 */

import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { contentOf } from '../../dist/extract/content/index.js';
import { MODEL_FILE, stringifyModel } from '../../dist/extract/content/model.js';
import { parsePage } from '../../dist/extract/page.js';
import { packagePath } from '../../dist/package/package-path.js';
import { CONTENT_SETS, readGold, readPage } from '../content/pages.js';
import { dataSetPath } from '../data-sets.js';
import { examplesOf } from './content/examples.js';
import { outOfFold, trainModel } from './content/training.js';

const FOLDS = 5;

const folder = parseArgs({ options: { 'cross-validate': { type: 'string' } } }).values['cross-validate'];
const items = CONTENT_SETS.flatMap((set) =>
  readGold(dataSetPath(set)).map((gold) => {
    const page = parsePage(readPage(dataSetPath(set), gold));
    return { set, id: gold.id, site: gold.site, page, examples: examplesOf(page, gold) };
  }),
);
const train = (some: typeof items) => trainModel(some.flatMap((item) => item.examples));

if (folder === undefined) {
  writeFileSync(packagePath(MODEL_FILE), `${stringifyModel(train(items))}\n`);
} else {
  const lines = outOfFold(items, FOLDS, train, ({ id, page }, model) =>
    JSON.stringify({ id, text: contentOf(page, undefined, model).text }),
  );
  mkdirSync(folder, { recursive: true });
  for (const set of CONTENT_SETS) {
    writeFileSync(
      join(folder, `${set}.jsonl`),
      lines.filter((_, index) => items[index]!.set === set).join('\n'),
    );
  }
}
