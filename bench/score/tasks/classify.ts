/** `classify`: how often the likeliest label is right, for topics and for the shipped model's way to tell page types. */

import { trainAndEvaluate } from 'ontoloom';
import { dataSetPath, readJsonLines } from '../../data-sets.js';
import predict from '../../predict/tasks/classify.js';
import { PAGE_TYPE_OPTIONS, pageTypeExamples } from '../../topics/page-types.js';
import type { Row } from '../tally.js';
import { shareOf } from '../tally.js';

export default function* score(): Generator<Row> {
  const test = dataSetPath('20ng', 'dev.jsonl');
  const given = [...predict([dataSetPath('20ng', 'train.jsonl'), test])];
  const wanted = readJsonLines<{ label: string }>(test);
  yield ['20ng', { accuracy: shareOf(wanted, ({ label }, index) => given[index]!.label === label) }];

  const { accuracy } = trainAndEvaluate(pageTypeExamples().shipped, PAGE_TYPE_OPTIONS).evaluation;
  yield ['wcxb page types, folds by site', { accuracy }];
}
