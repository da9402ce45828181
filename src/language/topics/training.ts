/**
 * Trains a topic model: a linear SVM for each label against the rest (Joachims 1998), to which a little of
 * complement naive Bayes is added. The SVM learns only from the documents at its
 * margin; the Bayes weights remember the rare words of all the others.
 */

import { addBayes } from './bayes.js';
import type { TopicModel } from './classifier.js';
import { pathsTo, WEIGHT_UNIT } from './classifier.js';
import type { DictionaryEntry } from './dictionary.js';
import type { Counts, Document } from './features.js';
import { FeatureCounter, rarityOf } from './features.js';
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
  /** The number of its label. */
  readonly answer: number;
  readonly counts: Counts;
}

/** Some three megabytes of JSON, which every extraction worker holds. */
const MOST_WEIGHTS = 1_000_000;
/** Suits most sets of examples. Cross-validation finds the right value. */
const USUAL_SHARPNESS = 4;

export function trainTopics(examples: readonly Example[], options: TrainingOptions = {}): TopicModel {
  const trainer = new Trainer(examples, options);
  return trainer.fit(trainer.examples);
}

/** Counts the examples once, and fits models to any part of them. */
export class Trainer {
  readonly labels: readonly string[];
  readonly examples: readonly CountedExample[];
  /** The names of the features, by their numbers. */
  readonly features: readonly string[];
  readonly #fromDictionary: readonly CountedExample[];
  readonly #options: Required<TrainingOptions>;

  constructor(
    examples: readonly Example[],
    { dictionary = [], mostWeights = MOST_WEIGHTS }: TrainingOptions,
  ) {
    const counter = new FeatureCounter(dictionary);
    this.labels = [...new Set(examples.map((example) => example.label))].sort();
    const count = (example: Example): CountedExample => ({
      answer: this.labels.indexOf(example.label),
      counts: counter.count(example),
    });
    this.examples = examples.map(count);
    this.#fromDictionary = dictionaryExamples(dictionary, this.labels).map(count);
    this.features = counter.vocabulary.features;
    this.#options = { dictionary, mostWeights };
  }

  fit(some: readonly CountedExample[]): TopicModel {
    const { labels, features } = this;
    const { dictionary, mostWeights } = this.#options;
    const examples = [...some, ...this.#fromDictionary];
    const documentsWith = new Int32Array(features.length);
    for (const { counts } of examples) {
      for (const group of counts) for (const feature of group.features) documentsWith[feature]!++;
    }
    const rarities = new Float32Array(documentsWith).map((count) => rarityOf(count, examples.length));
    const vectors = examples.map(({ counts }) => vectorOf(counts, rarities));
    const answers = examples.map(({ answer }) => answer);
    const weights = labels.map((_, label) =>
      trainSvm(vectors, (index) => answers[index] === label, features.length),
    );
    addBayes(weights, vectors, answers);

    const worth = centre(weights).map((most, feature) => most * Math.sqrt(documentsWith[feature]!));
    const leastWorth = worth.toSorted().at(-Math.floor(mostWeights / labels.length) - 1) ?? 0;
    const rows: TopicModel['features'][number][] = [];
    features.forEach((name, feature) => {
      if (worth[feature]! <= leastWorth) return;
      const row: [string, number, ...number[]] = [name, documentsWith[feature]!];
      for (const ofLabel of weights) row.push(Math.round(ofLabel[feature]! / WEIGHT_UNIT) | 0);
      rows.push(row);
    });
    return { labels, dictionary, documents: examples.length, sharpness: USUAL_SHARPNESS, features: rows };
  }
}

/** A topic's terms make one more example of it, so they count even if no real example has any of them. */
function dictionaryExamples(dictionary: readonly DictionaryEntry[], labels: readonly string[]): Example[] {
  return labels.flatMap((label) => {
    const terms = dictionary.filter(({ topic }) => topic && pathsTo(label).includes(topic));
    return terms.length > 0 ? { label, text: terms.map(({ term }) => term).join('\n') } : [];
  });
}

/** A tf-idf vector of length 1, in which each group has an equal part. */
function vectorOf(counts: Counts, rarities: Float32Array): Vector {
  const size = counts.reduce((sum, group) => sum + group.features.length, 0);
  const vector = { features: new Int32Array(size), values: new Float32Array(size) };
  let offset = 0;
  for (const { features, values } of counts) {
    let square = 0;
    for (let entry = 0; entry < features.length; entry++) {
      square += (values[entry]! * rarities[features[entry]!]!) ** 2;
    }
    const scale = 1 / Math.sqrt(square * counts.length);
    for (let entry = 0; entry < features.length; entry++) {
      vector.values[offset + entry] = values[entry]! * rarities[features[entry]!]! * scale;
    }
    vector.features.set(features, offset);
    offset += features.length;
  }
  return vector;
}

/** Only the differences between the labels' weights count. Gives each feature's largest. */
function centre(weights: readonly Float32Array[]): Float32Array {
  const means = new Float32Array(weights[0]!.length);
  const largest = new Float32Array(means.length);
  for (const ofLabel of weights) {
    for (let feature = 0; feature < means.length; feature++) {
      means[feature]! += ofLabel[feature]! / weights.length;
    }
  }
  for (const ofLabel of weights) {
    for (let feature = 0; feature < means.length; feature++) {
      ofLabel[feature]! -= means[feature]!;
      largest[feature] = Math.max(largest[feature]!, Math.abs(ofLabel[feature]!));
    }
  }
  return largest;
}
