/** The `records` extractor: an individual for each record of a page's lists. */
import type { Element } from 'domhandler';
import { contentExtractor } from '../content/index.js';
import type { Extractor } from '../extractor.js';
import { factsOf } from '../grids/grid-facts.js';
import type { Grid } from '../grids/grid.js';
import { meanOf, pageLinkOf, sampleOf, shareOf } from '../grids/grid.js';
import { Headings } from '../grids/surroundings.js';
import { tablesExtractor } from '../tables/index.js';
import { isNamedAsNavigation } from '../tables/kind.js';
import { closest } from '../tree.js';
import { isAnchor } from './anchors.js';
import { gridOf } from './naming.js';
import type { Region } from './regions.js';
import { regionsOf } from './regions.js';

/** Two like things are as often a coincidence as a list. */
const MIN_RECORDS = 3;
const MIN_REGULARITY = 0.6;
const MIN_MAIN_SHARE = 0.5;
/** Longer records without a date are the sections of an article. */
const MAX_RECORD_LENGTH = 800;
/** A longer text is prose, and a shorter one an attribute. */
const MAX_ATTRIBUTE_LENGTH = 60;
const MAX_NAME_LENGTH = 100;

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
      .map((region) => gridOf(region, headings.above(region.elements[0]!)))
      .filter(describesThings);
    return factsOf(page, grids);
  },
};

/** Outside the main content, a list counts if it is of comments, or if it has more text than `rivalLength`. */
function isContent(
  { elements, fields, regularity, mainShare, isInFrame }: Region,
  rivalLength: number,
): boolean {
  if (isInFrame || elements.length < MIN_RECORDS || regularity < MIN_REGULARITY) return false;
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
function describesThings({ header, rows, keyColumn }: Grid): boolean {
  const sample = sampleOf(rows);
  const isLinked = (column: number): boolean => shareOf(sample, (row) => pageLinkOf(row[column]!)) > 0.5;
  const details = [...header.keys()].filter(
    (column) =>
      column !== keyColumn && !isLinked(column) && shareOf(sample, (row) => row[column]!.text) > 0.5,
  );
  const isShort = (column: number): boolean =>
    meanOf(sample, (row) => row[column]!.text.length) <= MAX_ATTRIBUTE_LENGTH;
  if (keyColumn !== undefined && isLinked(keyColumn)) return details.length > 0;
  const isNamed =
    keyColumn !== undefined && meanOf(sample, (row) => row[keyColumn]!.text.length) <= MAX_NAME_LENGTH;
  return details.filter(isShort).length >= (isNamed ? 1 : 2);
}
