/** The result of an extractor that has found some grids. */

import type { GridsView, GridView } from '../../api/tables.js';
import type { Diagnostic } from '../../problems/diagnostic.js';
import type { PageResult } from '../extractor.js';
import type { Page } from '../page.js';
import { GridGraph } from './grid-graph.js';
import type { Grid } from './grid.js';
import { hasValue } from './grid.js';

/** Of the triples that are left for a page. The rest are for the extractors that come later. */
const SHARE_WHEN_CUT = 0.9;
/** Allows for the declarations, which do not shrink with the rows. */
const SPARE_TRIPLES = 100;

export type GridFacts = PageResult<never, never>;

/** Gives the first rows, and says so, where all of them would make more than `maxTriples`. */
export function factsOf(page: Page, grids: readonly Grid[], maxTriples: number): GridFacts {
  const total = grids.reduce((sum, { rows }) => sum + rows.length, 0);
  let count = rowsWithin(grids, maxTriples);
  let facts = factsOfFirst(count, page, grids);
  if (count === total && facts.triples.length <= maxTriples) return facts;
  const room = SHARE_WHEN_CUT * maxTriples;
  while (facts.triples.length > room) {
    count = Math.floor((count * room) / (facts.triples.length + SPARE_TRIPLES));
    facts = factsOfFirst(count, page, grids);
  }
  const message = `Only the first ${count} of ${total} rows gave facts, since the page may have no more triples. Split the page, or ask the operator to raise maxPageTriples.`;
  const warning: Diagnostic = { severity: 'warning', code: 'too-many-rows', message };
  return { ...facts, diagnostics: [warning, ...(facts.diagnostics ?? [])] };
}

/** No more rows than this can fit, since each costs at least two triples and one for each value. */
function rowsWithin(grids: readonly Grid[], maxTriples: number): number {
  let [count, cost] = [0, 0];
  for (const { rows } of grids) {
    for (const row of rows) {
      cost += row.reduce((sum, cell) => sum + Number(hasValue(cell)), 2);
      if (cost > maxTriples) return count;
      count++;
    }
  }
  return count;
}

function factsOfFirst(rowCount: number, page: Page, grids: readonly Grid[]): GridFacts {
  if (rowCount === 0) return { triples: [] };
  const graph = new GridGraph(page);
  const views: GridView[] = [];
  let left = rowCount;
  for (const grid of grids) {
    if (left > 0) {
      views.push({ ...graph.add({ ...grid, rows: grid.rows.slice(0, left) }), rowCount: grid.rows.length });
    }
    left -= grid.rows.length;
  }
  return {
    triples: [...graph.terms.declarations, ...graph.triples],
    diagnostics: graph.diagnostics,
    view: { grids: views } satisfies GridsView,
  };
}
