/** The `tables` extractor: an individual for each row of a page's data tables. */

import type { Element } from 'domhandler';
import { contentExtractor } from '../content/index.js';
import type { Extractor } from '../extractor.js';
import { factsOf } from '../grids/grid-facts.js';
import { headingsOf } from '../page-model/headings.js';
import type { Page } from '../page.js';
import { THINGS, understoodOn } from '../understood.js';
import { dataTablesOf } from './selection.js';
import { sharedKindsIn, withSharedKinds } from './shared-kinds.js';
import type { Table } from './table.js';
import { gridsOf, readTable } from './table.js';

/** Every table of a page in document order, layout included. Nothing stands for one with absurd spans. */
export function tablesOf(page: Page): (Table | undefined)[] {
  const headings = headingsOf(page);
  return tableElementsOf(page).map((element) => readTable(element, headings));
}

interface TableFindings {
  /** The `table` elements that hold data. */
  readonly elements: ReadonlySet<Element>;
}

export const tablesExtractor: Extractor<TableFindings, never, readonly string[]> = {
  name: 'tables',
  version: 7,
  ignoresOntology: true,
  needs: [contentExtractor.name, THINGS],

  learn(sample) {
    const grids = sample.flatMap((page) => {
      const vertical = tablesOf(page).filter((table): table is Table => table?.kind === 'vertical');
      return gridsOf(vertical, headingsOf(page).ofPage());
    });
    const kinds = sharedKindsIn(grids);
    return { model: kinds.length > 0 ? kinds : undefined };
  },

  page(page, context) {
    const content = context.findingsOf(contentExtractor);
    const { tables, diagnostics } = dataTablesOf(tableElementsOf(page), page, content);
    const things = understoodOn(context);
    const marked = Array.from(tables, ([element, table]) => ({
      ...table,
      isUnderstood: things?.isUnderstood(element),
    }));
    const grids = withSharedKinds(gridsOf(marked, content?.title ?? ''), context.model);
    const facts = factsOf(page, grids, context.triplesLeft);
    return {
      ...facts,
      diagnostics: [...diagnostics, ...(facts.diagnostics ?? [])],
      findings: { elements: new Set(tables.keys()) },
    };
  },
};

function tableElementsOf(page: Page): Element[] {
  return page.kind === 'html' ? page.elements.filter((element) => element.name === 'table') : [];
}
