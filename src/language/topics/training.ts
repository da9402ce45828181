/**
 * Trains a topic model: a linear SVM for each label against the rest (Joachims 1998), to which a little of
 * complement naive Bayes (Rennie et al. 2003) is added. The SVM learns only from the documents at its
 * margin; the Bayes weights remember the rare words of all the others.
 */
import type { TopicModel } from './classifier.js';
import { pathsTo, WEIGHT_UNIT } from './classifier.js';
import type { DictionaryEntry } from './dictionary.js';
import { Dictionary } from './dictionary.js';
import type { Counts, Document } from './features.js';
import { countFeatures, dampedCount, rarityOf } from './features.js';
import type { Vector } from './svm.js';
import { trainSvm } from './svm.js';

export interface Example extends Document {
  readonly label: string;
  /** Examples of one group, such as a site, stay on one side in cross-validation. */
  readonly group?: string;
}

export interface TrainingOptions {
  readonly dictionary?: readonly DictionaryEntry[];
  /** The model keeps this many weights at most, dropping the features that matter least. */
  readonly mostWeights?: number;
}

export interface CountedExample {
  readonly label: string;
  readonly counts: Counts;
}

const BAYES = { share: 0.25, smoothing: 0.3 };
/** Some three megabytes of JSON, which every extraction thread holds. */
const MOST_WEIGHTS = 1_000_000;
/** Suits most sets of examples. Cross-validation finds the right value. */
const USUAL_SHARPNESS = 4;

export function trainTopics(examples: readonly Example[], options: TrainingOptions = {}): TopicModel {
  return fitModel(countExamples(examples, options), labelsOf(examples), options);
}

export function labelsOf(examples: readonly Example[]): string[] {
  return [...new Set(examples.map((example) => example.label))].sort();
}

export function countExamples(examples: readonly Example[], options: TrainingOptions): CountedExample[] {
  const dictionary = new Dictionary(options.dictionary ?? []);
  return examples.map((example) => ({ label: example.label, counts: countFeatures(example, dictionary) }));
}

export function fitModel(
  given: readonly CountedExample[],
  labels: readonly string[],
  { dictionary = [], mostWeights = MOST_WEIGHTS }: TrainingOptions,
): TopicModel {
  const examples = [...given, ...countExamples(dictionaryExamples(dictionary, labels), { dictionary })];
  const { features, documentsWith, vectors } = vectorise(examples);
  const answers = examples.map(({ label }) => labels.indexOf(label));
  const weights = labels.map((_, label) =>
    trainSvm(vectors, (index) => answers[index] === label, features.length),
  );
  addBayes(weights, vectors, answers);

  // Only the differences between the labels' weights count.
  const worth = new Float32Array(features.length).map((_, feature) => {
    const mean = weights.reduce((sum, ofLabel) => sum + ofLabel[feature]!, 0) / labels.length;
    let most = 0;
    for (const ofLabel of weights) {
      ofLabel[feature]! -= mean;
      most = Math.max(most, Math.abs(ofLabel[feature]!));
    }
    return most * Math.sqrt(documentsWith[feature]!);
  });
  const kept = [...features.keys()]
    .sort((one, other) => worth[other]! - worth[one]!)
    .slice(0, mostWeights / labels.length);
  const rowOf = (feature: number): TopicModel['features'][number] => [
    features[feature]!,
    documentsWith[feature]!,
    ...weights.map((ofLabel) => Math.round(ofLabel[feature]! / WEIGHT_UNIT) | 0),
  ];
  return {
    labels,
    dictionary,
    documents: examples.length,
    sharpness: USUAL_SHARPNESS,
    features: kept.map(rowOf),
  };
}

/** A topic's terms make one more example of it, so they count even if no real example has any of them. */
function dictionaryExamples(dictionary: readonly DictionaryEntry[], labels: readonly string[]): Example[] {
  return labels.flatMap((label) => {
    const terms = dictionary.filter(({ topic }) => topic && pathsTo(label).includes(topic));
    return terms.length > 0 ? { label, text: terms.map(({ term }) => term).join('\n') } : [];
  });
}

/** Numbers the features, and gives each example a tf-idf vector of length 1. */
function vectorise(examples: readonly CountedExample[]): {
  features: string[];
  documentsWith: number[];
  vectors: Vector[];
} {
  const numbers = new Map<string, number>();
  const documentsWith: number[] = [];
  const vectors = examples.map(({ counts }) => {
    const size = counts.reduce((sum, group) => sum + group.size, 0);
    const vector = { features: new Int32Array(size), values: new Float32Array(size) };
    let entry = 0;
    for (const group of counts) {
      group.forEach((count, feature) => {
        let number = numbers.get(feature);
        if (number === undefined) {
          number = documentsWith.push(0) - 1;
          numbers.set(feature, number);
        }
        documentsWith[number]!++;
        vector.features[entry] = number;
        vector.values[entry++] = dampedCount(count);
      });
    }
    return vector;
  });

  const rarities = documentsWith.map((count) => rarityOf(count, examples.length));
  vectors.forEach(({ features, values }, index) => {
    const { counts } = examples[index]!;
    let end = 0;
    for (const group of counts) {
      const start = end;
      end += group.size;
      let square = 0;
      for (let entry = start; entry < end; entry++) {
        values[entry]! *= rarities[features[entry]!]!;
        square += values[entry]! ** 2;
      }
      for (let entry = start; entry < end; entry++) values[entry]! /= Math.sqrt(square * counts.length);
    }
  });
  return { features: [...numbers.keys()], documentsWith, vectors };
}

/** A feature speaks for a label as much as it is rare among the documents of all other labels. */
function addBayes(
  weights: readonly Float32Array[],
  vectors: readonly Vector[],
  answers: readonly number[],
): void {
  const sizes = weights.map((_, label) => answers.filter((answer) => answer === label).length);
  const massOf = (isCounted: (index: number) => boolean): Float64Array => {
    const mass = new Float64Array(weights[0]!.length);
    vectors.forEach(({ features, values }, index) => {
      if (!isCounted(index)) return;
      // Every label counts alike, however many examples it has.
      const scale = answers.length / sizes.length / sizes[answers[index]!]!;
      for (let entry = 0; entry < features.length; entry++) mass[features[entry]!]! += values[entry]! * scale;
    });
    return mass;
  };
  const all = massOf(() => true);
  weights.forEach((ofLabel, label) => {
    const others = massOf((index) => answers[index] === label);
    let total = 0;
    for (let feature = 0; feature < others.length; feature++) {
      others[feature] = all[feature]! - others[feature]! + BAYES.smoothing;
      total += others[feature]!;
    }
    for (let feature = 0; feature < others.length; feature++) {
      ofLabel[feature]! -= BAYES.share * Math.log(others[feature]! / total);
    }
  });
}
