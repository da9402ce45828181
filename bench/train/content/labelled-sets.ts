/** The three labelled sets, as the content model's lessons. */

import { contentOf } from '../../../dist/extract/content/index.js';
import type { ContentModel } from '../../../dist/extract/content/model.js';
import { parsePage } from '../../../dist/extract/page.js';
import { CONTENT_SETS, readGold, readPage } from '../../content/pages.js';
import { dataSetPath } from '../../data-sets.js';
import { examplesOf } from './examples.js';
import { outOfFold, trainModel } from './training.js';

const FOLDS = 5;

function labelledPages() {
  return CONTENT_SETS.flatMap((set) =>
    readGold(dataSetPath(set)).map((gold) => {
      const page = parsePage(readPage(dataSetPath(set), gold));
      return { set, site: gold.site, page, examples: examplesOf(page, gold) };
    }),
  );
}

export function trainOn(pages = labelledPages()): ContentModel {
  return trainModel(pages.flatMap(({ examples }) => examples));
}

/** Each page's main text, in the order of the sets' lines, from a model that was trained without its site. */
export function crossValidate(): { set: string; text: string }[] {
  return outOfFold(labelledPages(), FOLDS, trainOn, ({ set, page }, model) => ({
    set,
    text: contentOf(page, undefined, model).text,
  }));
}
