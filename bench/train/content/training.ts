/**
 * Trains the content model's three layers. Each learns from what the layer below says about sites that
 * it has not seen, since that is all it will get in use.
 */

import { describeBlocks } from '../../../dist/extract/content/block-features.js';
import { addContext } from '../../../dist/extract/content/context-features.js';
import { scoreCues } from '../../../dist/extract/content/cues.js';
import type { FeatureTable } from '../../../dist/extract/content/feature-table.js';
import type { Forest } from '../../../dist/extract/content/forest.js';
import { runForest } from '../../../dist/extract/content/forest.js';
import type { ContentModel } from '../../../dist/extract/content/model.js';
import { seededRandom } from '../../../dist/language/topics/random.js';
import { plainHash } from '../../../dist/text/hashing.js';
import { boost } from './boosting.js';
import type { LabelledPage } from './cue-training.js';
import { trainCues } from './cue-training.js';

interface DescribedPage extends LabelledPage {
  readonly table: FeatureTable;
}

/** Lighter blocks are sampled up to this weight: most are menu items, and all alike. */
const LIGHTEST_ROW = 0.008;

/** Applies to each page what was learned from the other folds of sites. */
export function outOfFold<Page extends { readonly site: string }, Model, Result>(
  pages: readonly Page[],
  folds: number,
  train: (pages: Page[]) => Model,
  apply: (page: Page, model: Model) => Result,
): Result[] {
  const sites = [...new Set(pages.map((page) => page.site))].sort(
    (one, other) => plainHash(one) - plainHash(other),
  );
  const foldsBySite = new Map(sites.map((site, index) => [site, index % folds]));
  const foldOf = (page: Page) => foldsBySite.get(page.site);
  const results: Result[] = [];
  for (let fold = 0; fold < folds; fold++) {
    const model = train(pages.filter((page) => foldOf(page) !== fold));
    pages.forEach((page, index) => foldOf(page) === fold && (results[index] = apply(page, model)));
  }
  return results;
}

const FOLDS = 5;
const TREES = { first: 200, second: 160 };

export function trainModel(pages: readonly LabelledPage[]): ContentModel {
  const described = outOfFold(pages, FOLDS, trainCues, (page, cues) => ({
    ...page,
    table: describeBlocks(page.survey, scoreCues(page.survey, cues)),
  }));
  const trainFirst = (some: readonly DescribedPage[]) => trainForest(some, TREES.first);
  const first = trainFirst(described);
  const scores = outOfFold(described, FOLDS, trainFirst, (page, forest) =>
    runForest(forest, page.table.columns, (row) => !page.survey.vetoes[row]),
  );
  described.forEach((page, index) => addContext(page.table, page.survey, scores[index]!));
  const second = trainForest(described, TREES.second);
  return { features: described[0]!.table.names, cues: trainCues(pages), first, second };
}

function trainForest(pages: readonly DescribedPage[], trees: number): Forest {
  const random = seededRandom(1);
  const rows = pages.flatMap((page) =>
    [...page.weights.keys()]
      .filter((row) => !page.survey.vetoes[row] && page.weights[row]! > LIGHTEST_ROW * random())
      .map((row) => ({ page, row })),
  );
  const gather = (columnOf: (page: DescribedPage) => Float32Array) => {
    const values = new Float32Array(rows.length);
    rows.forEach(({ page, row }, index) => (values[index] = columnOf(page)[row]!));
    return values;
  };
  const columns = pages[0]!.table.columns.map((_, column) => gather((page) => page.table.columns[column]!));
  const weights = gather((page) => page.weights).map((weight) => Math.max(weight, LIGHTEST_ROW));
  return boost({ columns, targets: gather((page) => page.targets), weights }, trees);
}
