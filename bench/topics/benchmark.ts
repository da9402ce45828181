/**
 * `npm run bench -- topics`: accuracy and training time beside scikit-learn's LinearSVC, on the same texts
 * and splits. `PYTHON` names an interpreter that has scikit-learn.
 */

import { execFileSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import type { TopicModel } from 'ontoloom';
import { Classifier, trainTopics } from 'ontoloom';
import { dealFolds } from '../../dist/language/topics/evaluation.js';
import type { Example } from '../../dist/language/topics/training.js';
import { cpuSecondsOf } from '../cpu-time.js';
import { dataSetPath, readJsonLines } from '../data-sets.js';
import { medianRun } from '../median.js';
import { pageTypeExamples } from './page-types.js';

interface Split {
  readonly train: Example[];
  readonly test: Example[];
}

interface Figures {
  readonly accuracy: number;
  readonly seconds: number;
}

function ours(splits: readonly Split[]): Figures {
  let seconds = 0;
  const verdicts = splits.flatMap(({ train, test }) => {
    let model!: TopicModel;
    seconds += cpuSecondsOf(() => (model = trainTopics(train)));
    const classifier = new Classifier(model);
    return test.map((example) => classifier.rank(example)[0]!.label === example.label);
  });
  return { accuracy: verdicts.filter(Boolean).length / verdicts.length, seconds };
}

function peer(splits: readonly Split[]): Figures {
  const script = fileURLToPath(new URL('peer.py', import.meta.url));
  const output = execFileSync(process.env.PYTHON ?? 'python3', [script], { input: JSON.stringify(splits) });
  return JSON.parse(output.toString()) as Figures;
}

async function compare(name: string, splits: readonly Split[]): Promise<void> {
  console.log(name);
  for (const [contender, train] of Object.entries({ Ontoloom: ours, 'scikit-learn': peer })) {
    const { accuracy, seconds } = await medianRun(
      () => train(splits),
      (run) => run.seconds,
    );
    console.log(
      `  ${contender}: ${(accuracy * 100).toFixed(1)}%, trained in ${seconds.toFixed(2)} CPU-seconds`,
    );
  }
}

function bySite(examples: Example[]): Split[] {
  const foldOf = dealFolds(examples);
  return [...new Set(foldOf)].map((fold) => ({
    train: examples.filter((_, index) => foldOf[index] !== fold),
    test: examples.filter((_, index) => foldOf[index] === fold),
  }));
}

const newsgroups = (file: string) => readJsonLines<Example>(dataSetPath('20ng', file));
await compare('20 Newsgroups', [{ train: newsgroups('train.jsonl'), test: newsgroups('dev.jsonl') }]);
const { raw, cleaned } = pageTypeExamples();
await compare('WCXB page types from all text, folds by site', bySite(raw));
await compare('WCXB page types from the main text, folds by site', bySite(cleaned));
