/** The pages of WCXB as examples of their types. */

import { contentOf, parsePage } from 'ontoloom';
import { surveyOf } from '../../dist/extract/pipeline/survey.js';
import { pageTypeDocument } from '../../dist/extract/topics/page-type.js';
import type { Example } from '../../dist/language/topics/training.js';
import { readGold, readPage } from '../content/pages.js';
import { dataSetPath } from '../data-sets.js';

/** Keeps the shipped model near 150 kB, at no cost in accuracy. */
export const PAGE_TYPE_OPTIONS = { mostWeights: 28_000 };
/** Rarer names in the markup would teach single sites. */
const LEAST_SITES = 12;

/** Each page three ways: all its text, its main text, and what the shipped model reads. */
export function pageTypeExamples(): Record<'raw' | 'cleaned' | 'shipped', Example[]> {
  const folder = dataSetPath('wcxb');
  const sitesOf = new Map<string, Set<string>>();
  const pages = readGold(folder).map((gold) => {
    const page = parsePage(readPage(folder, gold));
    const content = contentOf(page);
    const document = pageTypeDocument(page, content);
    for (const mark of document.marks![0]!) {
      sitesOf.set(mark, (sitesOf.get(mark) ?? new Set<string>()).add(gold.site));
    }
    const label = `${gold.type![0]!.toUpperCase()}${gold.type!.slice(1)} page`;
    return { label, group: gold.site, raw: surveyOf(page).visibleText, cleaned: content.text, document };
  });
  return {
    raw: pages.map(({ label, group, raw }) => ({ label, group, text: raw })),
    cleaned: pages.map(({ label, group, cleaned }) => ({ label, group, text: cleaned })),
    shipped: pages.map(({ label, group, document: { text, marks: [names = [], ...others] = [] } }) => ({
      label,
      group,
      text,
      marks: [names.filter((name) => sitesOf.get(name)!.size >= LEAST_SITES), ...others],
    })),
  };
}
