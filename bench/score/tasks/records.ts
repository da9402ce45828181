/**
 * `records`: whether the region that comes first holds a page's labelled records, and whether its columns line up with
 * theirs. Both figures are means over the pages.
 */

import { dataSetPath, readJsonLines } from '../../data-sets.js';
import predict from '../../predict/tasks/records.js';
import type { Row } from '../tally.js';
import { mean, pairOff, scoresOf, sum, tallyOf, wordsOf } from '../tally.js';

/** The words of each cell. */
type Cells = readonly string[][];

/** The labels leave out buttons and captions, so a record may have many more words, but must have most of theirs. */
const LEAST_RECALL = 0.7;
const mostWordsFor = (labelledWords: number): number => 3 * labelledWords + 10;
/** The F1 of their words from which two cells are the same. */
const SAME_CELL = 0.8;

function closenessOf(given: Cells, wanted: Cells): number {
  const words = tallyOf(given.flat(), wanted.flat());
  const { recall, f1 } = scoresOf(words);
  return words.right > 0 && recall >= LEAST_RECALL && words.given <= mostWordsFor(words.wanted) ? f1 : 0;
}

function isSameCell(given: string[] = [], wanted: string[] = []): boolean {
  return wanted.length > 0 && scoresOf(tallyOf(given, wanted)).f1 >= SAME_CELL;
}

const columnsOf = (records: Cells[]): number[] => [...new Set(records.flatMap((cells) => [...cells.keys()]))];

export function scoreRegion(region: string[][], labelled: string[][]): Record<'f1' | 'cellRecall', number> {
  const [ours, gold] = [region, labelled].map((records) => records.map((cells) => cells.map(wordsOf)));
  const pairs = pairOff(ours!, gold!, closenessOf);
  // Of a labelled column, only the cells count that we put into one column too.
  const foundByColumn = columnsOf(gold!).map((column) => {
    const foundIn = (ourColumn: number): number =>
      pairs.filter(({ given, wanted }) => isSameCell(given[ourColumn], wanted[column])).length;
    return Math.max(0, ...columnsOf(ours!).map(foundIn));
  });
  return {
    f1: scoresOf({ given: region.length, wanted: labelled.length, right: pairs.length }).f1,
    cellRecall: sum(foundByColumn) / gold!.flat().filter((words) => words.length > 0).length,
  };
}

export default function* score(): Generator<Row> {
  const set = 'records-estuka';
  const gold = readJsonLines<{ records: string[][] }>(dataSetPath(set, 'gold.jsonl'));
  const pages = Array.from(predict([dataSetPath(set)]), ({ regions: [main = []] }, index) =>
    scoreRegion(main, gold[index]!.records),
  );
  const [f1, cellRecall] = [mean(pages.map((page) => page.f1)), mean(pages.map((page) => page.cellRecall))];
  yield [set, { pages: pages.length, f1, cellRecall }];
}
