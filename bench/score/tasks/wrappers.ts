/**
 * `wrappers`: the values of each field of each site, on the pages that the learner got no answers for. Every field
 * counts alike.
 */

import { dataSetPath, readJsonLines } from '../../data-sets.js';
import predictRepair, { PAGES_SEEN_BEFORE } from '../../predict/tasks/repair.js';
import type { Fields, Reading } from '../../wrappers/sites.js';
import { learnAndRead } from '../../wrappers/sites.js';
import type { Row, Scores } from '../tally.js';
import { lettersOf, meanScores, pooled, scoresOf, tallyOf } from '../tally.js';

/** A site's first pages are its examples, and are left out however many of them were used. */
const EXAMPLE_PAGES = 3;

const namesIn = (pages: readonly Fields[]): string[] => [...new Set(pages.flatMap(Object.keys))];

/** The labels are all texts, so a draft's nested items are passed over. */
function valuesOf(page: Fields, name: string): string[] {
  const texts = page[name]?.filter((value) => typeof value === 'string');
  return [...new Set(texts?.map(lettersOf))].filter(Boolean);
}

/** A draft makes up its own names. For one, each field is compared with whichever column suits it best. */
export function scoreFields(given: readonly Fields[], wanted: readonly Fields[], isDraft = false): Scores[] {
  const compare = (column: string, field: string): Scores =>
    scoresOf(pooled(wanted.map((page, at) => tallyOf(valuesOf(given[at]!, column), valuesOf(page, field)))));
  const fields = namesIn(wanted).filter((field) => wanted.some((page) => page[field]?.length));
  return fields.map((field) => {
    const columns = isDraft ? [field, ...namesIn(given)] : [field];
    return columns.map((column) => compare(column, field)).sort((one, other) => other.f1 - one.f1)[0]!;
  });
}

async function scoreSites(
  folder: string,
  readings: AsyncIterable<Reading>,
  { leftOut = EXAMPLE_PAGES, isDraft = false } = {},
): Promise<Row[1]> {
  const sites = new Map<string, Fields[]>();
  for await (const { site, fields } of readings) sites.set(site, [...(sites.get(site) ?? []), fields]);
  const scores = [...sites].flatMap(([site, given]) => {
    const wanted = readJsonLines<Reading>(`${folder}/${site}/gold.jsonl`).map(({ fields }) => fields);
    return scoreFields(given.slice(leftOut), wanted.slice(leftOut), isDraft);
  });
  return { fields: scores.length, ...meanScores(scores) };
}

export default async function* score(): AsyncGenerator<Row> {
  const swde = dataSetPath('wrappers-swde');
  yield ['wrappers-swde, one example', await scoreSites(swde, learnAndRead(swde, 1))];
  yield ['wrappers-swde, three examples', await scoreSites(swde, learnAndRead(swde, EXAMPLE_PAGES))];
  yield ['wrappers-swde, no examples', await scoreSites(swde, learnAndRead(swde, 0), { isDraft: true })];

  const drift = dataSetPath('wrappers-drift');
  const repaired = await scoreSites(`${drift}/after`, predictRepair([drift]), { leftOut: PAGES_SEEN_BEFORE });
  yield ['wrappers-drift, after the redesign', repaired];
}
