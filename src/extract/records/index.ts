/** The `records` extractor: an individual for each record of a page's lists. */

import { contentExtractor } from '../content/index.js';
import type { Extractor } from '../extractor.js';
import { factsOf } from '../grids/grid-facts.js';
import { shareOf } from '../grids/grid.js';
import { headingsOf } from '../page-model/headings.js';
import { tablesExtractor } from '../tables/index.js';
import { THINGS, understoodOn } from '../understood.js';
import { gridOf } from './columns.js';
import { regionsOf } from './regions.js';
import { describesThings, isContent, isTeasers } from './selection.js';
import { underHeadings } from './titles.js';

export const recordsExtractor: Extractor<never> = {
  name: 'records',
  version: 7,
  ignoresOntology: true,
  needs: [contentExtractor.name, tablesExtractor.name, THINGS],

  page(page, context) {
    const content = context.findingsOf(contentExtractor);
    if (page.kind !== 'html' || !content) return { triples: [] };
    const tables = context.findingsOf(tablesExtractor);
    const headings = headingsOf(page);
    const things = understoodOn(context);
    const grids = regionsOf(page, content, tables?.elements)
      .filter((region, rank) => isContent(region, rank === 0 ? content.text.length : Infinity))
      .flatMap((region) => {
        const grid = gridOf(region);
        if (!describesThings(grid)) return [];
        const isUnderstood = shareOf(region.elements, (element) => things?.isUnderstood(element)) > 0.5;
        return underHeadings({ ...grid, needsNames: true, isUnderstood }, region, headings);
      })
      .filter((grid) => !isTeasers(grid));
    return factsOf(page, grids, context.triplesLeft);
  },
};
