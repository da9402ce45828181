/** Cross-validates a topic model, and fits its confidence to the held-out scores (Platt 1999). */

import type { TopicModel } from './classifier.js';
import { chancesOf, Classifier, pathsTo, rankLabels, surestTopic } from './classifier.js';
import type { Example, TrainingOptions } from './training.js';
import { Trainer } from './training.js';

export interface Evaluation {
  readonly labels: readonly string[];
  readonly examples: number;
  readonly folds: number;
  /** How often the likeliest label of a held-out example was its own. */
  readonly accuracy: number;
  /** How many held-out examples were sure enough to get a topic, and how many of those were right. */
  readonly coverage: number;
  readonly precision: number;
  /** A row for each true label, a column for each predicted one. */
  readonly confusion: readonly (readonly number[])[];
}

const FOLDS = 5;
/** The sharpest is kept low enough that one chance word does not make a text about something else look sure. */
const SHARPNESSES = [1, 1.5, 2, 2.5, 3, 4, 5, 6, 8];

export function trainAndEvaluate(
  examples: readonly Example[],
  options: TrainingOptions = {},
): { model: TopicModel; evaluation: Evaluation } {
  const trainer = new Trainer(examples, options);
  const { labels, examples: counted } = trainer;
  const foldOf = dealFolds(examples);
  const folds = new Set(foldOf);
  const scores: Float64Array[] = [];
  for (const fold of folds) {
    const rest = counted.filter((_, index) => foldOf[index] !== fold);
    const classifier = new Classifier(trainer.fit(rest));
    counted.forEach(({ counts }, index) => {
      if (foldOf[index] === fold) scores[index] = classifier.scoresOf(counts, trainer.features);
    });
  }

  const answers = counted.map(({ answer }) => answer);
  const losses = SHARPNESSES.map((sharpness) => lossOf(scores, answers, sharpness));
  const sharpness = SHARPNESSES[losses.indexOf(Math.min(...losses))]!;
  const confusion = labels.map(() => labels.map(() => 0));
  const verdicts = scores.flatMap((ofExample, index) => {
    const ranking = rankLabels(labels, ofExample, sharpness);
    confusion[answers[index]!]![labels.indexOf(ranking[0]!.label)]!++;
    const topic = surestTopic(ranking);
    return topic ? [pathsTo(examples[index]!.label).includes(topic.label)] : [];
  });
  const evaluation = {
    labels,
    examples: examples.length,
    folds: folds.size,
    accuracy: confusion.reduce((sum, row, label) => sum + row[label]!, 0) / examples.length,
    coverage: verdicts.length / examples.length,
    precision: verdicts.filter(Boolean).length / (verdicts.length || 1),
    confusion,
  };
  return { model: { ...trainer.fit(counted), sharpness }, evaluation };
}

/** Deals the groups out label by label, so each fold has its share of each. Equal texts are one group. */
export function dealFolds(examples: readonly Example[]): number[] {
  const groupOf = (example: Example): string => example.group ?? example.text;
  const folds = new Map<string, number>();
  for (const example of examples.toSorted(
    (one, other) => +(one.label > other.label) - +(one.label < other.label),
  )) {
    if (!folds.has(groupOf(example))) folds.set(groupOf(example), folds.size % FOLDS);
  }
  return examples.map((example) => folds.get(groupOf(example))!);
}

/** Log loss against answers that are doubted a little, the more so the fewer they are. */
function lossOf(scores: readonly Float64Array[], answers: readonly number[], sharpness: number): number {
  const doubt = 1 / (answers.length + 2);
  return scores.reduce((loss, ofExample, index) => {
    const logs = chancesOf(ofExample, sharpness).map(Math.log);
    const mean = logs.reduce((sum, log) => sum + log) / logs.length;
    return loss - (1 - doubt) * logs[answers[index]!]! - doubt * mean;
  }, 0);
}
