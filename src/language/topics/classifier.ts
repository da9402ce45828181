/** Applies a trained topic model. */

import type { DictionaryEntry } from './dictionary.js';
import type { Counts, Document } from './features.js';
import { FeatureCounter, MARK, rarityOf } from './features.js';

/** Plain JSON. A label is a path from the broadest topic down, such as `Health/Cancer`. */
export interface TopicModel {
  readonly labels: readonly string[];
  readonly dictionary: readonly DictionaryEntry[];
  readonly documents: number;
  /** Turns scores into log-odds. */
  readonly sharpness: number;
  /** A feature, the number of documents that had it, and its weight for each label in `WEIGHT_UNIT`s. */
  readonly features: readonly (readonly [feature: string, documentsWith: number, ...weights: number[]])[];
}

export interface Topic {
  readonly label: string;
  readonly confidence: number;
}

export const WEIGHT_UNIT = 0.001;
export const TOPIC_SEPARATOR = '/';
/** Below this, a document gets no topic. Between two topics, a text about neither has 0.5. */
export const LEAST_CONFIDENCE = 0.7;
/** A classifier forgets the words it has stemmed at this many, or a long crawl would fill the memory. */
const MOST_WORDS_MET = 200_000;

export class Classifier {
  readonly #model: TopicModel;
  #counter: FeatureCounter;
  readonly #rows: Map<string, TopicModel['features'][number]>;
  readonly #marks: Set<string>;

  constructor(model: TopicModel) {
    this.#model = model;
    this.#counter = new FeatureCounter(model.dictionary);
    this.#rows = new Map(model.features.map((row) => [row[0], row]));
    this.#marks = new Set(model.features.flatMap(([name]) => (name.startsWith(MARK) ? name.slice(1) : [])));
  }

  /** Every label, the likeliest first. */
  rank({ text, marks }: Document): Topic[] {
    if (this.#counter.vocabulary.features.length > MOST_WORDS_MET) {
      this.#counter = new FeatureCounter(this.#model.dictionary);
    }
    // Most marks are unknown and count for nothing, so they are not worth telling apart.
    const known = marks?.map((group) => group.map((mark) => (this.#marks.has(mark) ? mark : '')));
    const counts = this.#counter.count({ text, marks: known });
    const scores = this.scoresOf(counts, this.#counter.vocabulary.features);
    return rankLabels(this.#model.labels, scores, this.#model.sharpness);
  }

  /** The narrowest topic that is likely enough, if any is. */
  classify(document: Document): Topic | undefined {
    return surestTopic(this.rank(document));
  }

  /** Unknown words dilute the known ones, so a text about something else scores near 0 for every label. */
  scoresOf(counts: Counts, names: readonly string[]): Float64Array {
    const scores = new Float64Array(this.#model.labels.length);
    for (const { features, values } of counts) {
      const sums = new Float64Array(scores.length);
      let square = 0;
      for (let entry = 0; entry < features.length; entry++) {
        const feature = names[features[entry]!]!;
        const row = this.#rows.get(feature);
        if (!row && feature.startsWith(MARK)) continue;
        const value = values[entry]! * rarityOf(row?.[1] ?? 1, this.#model.documents);
        square += value * value;
        if (row) {
          for (let label = 0; label < sums.length; label++) {
            sums[label]! += value * (row[label + 2] as number);
          }
        }
      }
      const scale = WEIGHT_UNIT / Math.sqrt(square * counts.length || 1);
      sums.forEach((sum, label) => (scores[label]! += sum * scale));
    }
    return scores;
  }
}

export function chancesOf(scores: Float64Array, sharpness: number): Float64Array {
  const top = Math.max(...scores);
  const odds = scores.map((score) => Math.exp((score - top) * sharpness));
  const total = odds.reduce((sum, value) => sum + value);
  return odds.map((value) => value / total);
}

export function rankLabels(labels: readonly string[], scores: Float64Array, sharpness: number): Topic[] {
  const chances = chancesOf(scores, sharpness);
  return labels
    .map((label, index) => ({ label, confidence: chances[index]! }))
    .sort((one, other) => other.confidence - one.confidence);
}

/** A broad topic is as likely as all those within it together. */
export function surestTopic(ranking: readonly Topic[]): Topic | undefined {
  const paths = pathsTo(ranking[0]!.label).reverse();
  for (const label of paths) {
    const within = ranking.filter((topic) => pathsTo(topic.label).includes(label));
    const confidence = within.reduce((sum, topic) => sum + topic.confidence, 0);
    // A topic that holds every label is certain for any text at all, which says nothing.
    if (confidence >= LEAST_CONFIDENCE && within.length < ranking.length) return { label, confidence };
  }
  return undefined;
}

/** `Health` and `Health/Cancer`, for `Health/Cancer`. */
export function pathsTo(label: string): string[] {
  const names = label.split(TOPIC_SEPARATOR);
  return names.map((_, depth) => names.slice(0, depth + 1).join(TOPIC_SEPARATOR));
}
