/** The `records` extractor: an individual for each record of a page's lists. */
import type { Element } from 'domhandler';
import { contentExtractor } from '../content/index.js';
import type { Extractor } from '../extractor.js';
import { factsOf } from '../grids/grid-facts.js';
import type { Grid } from '../grids/grid.js';
import { meanOf, pageLinkOf, sampleOf, shareOf } from '../grids/grid.js';
import { Headings } from '../grids/headings.js';
import { isFrame, isNamedAsNavigation } from '../grids/surroundings.js';
import { tablesExtractor } from '../tables/index.js';
import { closest } from '../tree.js';
import { isAnchor } from './anchors.js';
import { gridOf } from './naming.js';
import type { Region } from './regions.js';
import { MIN_MAIN_SHARE, regionsOf } from './regions.js';

const MIN_REGULARITY = 0.6;
/** Longer records without a date are the sections of an article. */
const MAX_RECORD_LENGTH = 800;
/** A longer text is prose, and a shorter one an attribute. */
const MAX_ATTRIBUTE_LENGTH = 60;
const MAX_NAME_LENGTH = 100;
/** Where fewer records have a name, the fields were misaligned. */
const MIN_NAMED_SHARE = 0.7;

export const recordsExtractor: Extractor = {
  name: 'records',
  version: 1,
  needs: [contentExtractor.name, tablesExtractor.name],

  page(page, context) {
    const content = context.findingsOf(contentExtractor);
    if (page.kind !== 'html' || !content) return { triples: [] };
    const headings = new Headings(page);
    const grids = regionsOf(page, content, context.findingsOf(tablesExtractor))
      .filter((region, rank) => isContent(region, rank === 0 ? content.text.length : Infinity))
      .flatMap((region) => {
        const grid = gridOf(region);
        return describesThings(grid)
          ? underHeadings(grid, region.elements.slice(-grid.rows.length), headings)
          : [];
      });
    return factsOf(page, grids);
  },
};

/** Like lists under "Faculty" and "Students" are one region, but two classes. */
function underHeadings(grid: Omit<Grid, 'title'>, elements: readonly Element[], headings: Headings): Grid[] {
  const groups = new Map<string, Grid['rows'][number][]>();
  for (const [index, element] of elements.entries()) {
    const title = headings.above(element);
    if (!groups.has(title)) groups.set(title, []);
    groups.get(title)!.push(grid.rows[index]!);
  }
  // Headings over single records, or the letters of an index, name no classes.
  const titles = [...groups.keys()];
  if (titles.length > elements.length / 2 || meanOf(titles, ({ length }) => length) < 2) {
    return [{ ...grid, title: titles.find(({ length }) => length > 1) ?? headings.ofPage() }];
  }
  return Array.from(groups, ([title, rows]) => ({ ...grid, title, rows }));
}

/** Outside the main content, a list counts if it is of comments, or if it has more text than `rivalLength`. */
function isContent({ elements, fields, regularity, mainShare }: Region, rivalLength: number): boolean {
  if (regularity < MIN_REGULARITY || closest(elements[0]!, isFrame)) return false;
  const lengths = fields.map(({ cells }) => meanOf(cells, ({ text }) => text.length));
  const length = lengths.reduce((sum, part) => sum + part, 0);
  const isDated = fields.some(isAnchor);
  if (length > MAX_RECORD_LENGTH && !isDated) return false;
  if (isNavigation(elements[0]!) || isNavigation(elements[0]!.parent as Element)) return false;
  if (mainShare >= MIN_MAIN_SHARE) return true;
  if (closest(elements[0]!, isNavigation)) return false;
  const hasBody = fields.some(
    ({ cells }, index) => lengths[index]! > MAX_ATTRIBUTE_LENGTH && !cells[0]!.href,
  );
  return (isDated && hasBody) || length * elements.length > rivalLength;
}

/** A page's outermost elements often have classes such as `has-menu`. */
function isNavigation(element: Element): boolean {
  return (
    element.name !== 'body' &&
    element.name !== 'html' &&
    (element.name === 'header' || isNamedAsNavigation(element))
  );
}

/** A menu has only links, and an article has only headings and prose. A record has an attribute, or a page and a text. */
function describesThings({ header, rows, keyColumn }: Omit<Grid, 'title'>): boolean {
  const sample = sampleOf(rows);
  const isLinked = (column: number): boolean => shareOf(sample, (row) => pageLinkOf(row[column]!)) > 0.5;
  const details = [...header.keys()].filter(
    (column) =>
      column !== keyColumn && !isLinked(column) && shareOf(sample, (row) => row[column]!.text) > 0.5,
  );
  const isShort = (column: number): boolean =>
    meanOf(sample, (row) => row[column]!.text.length) <= MAX_ATTRIBUTE_LENGTH;
  if (keyColumn !== undefined && shareOf(sample, (row) => row[keyColumn]!.text) < MIN_NAMED_SHARE) {
    return false;
  }
  if (keyColumn !== undefined && isLinked(keyColumn)) return details.length > 0;
  const isNamed =
    keyColumn !== undefined && meanOf(sample, (row) => row[keyColumn]!.text.length) <= MAX_NAME_LENGTH;
  return details.filter(isShort).length >= (isNamed ? 1 : 2);
}
