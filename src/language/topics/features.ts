/** Counts a document's features, and weighs them by tf-idf. */

import type { DictionaryEntry } from './dictionary.js';
import { Dictionary } from './dictionary.js';
import type { Vector } from './svm.js';
import { Vocabulary } from './vocabulary.js';

export interface Document {
  readonly text: string;
  /** Groups of features that are no words of the text, such as facts about its markup. */
  readonly marks?: readonly (readonly string[])[];
}

/** The words and each group of marks are kept apart and given equal weight, whatever their number. */
export type Counts = readonly Vector[];

/** Starts the feature of a mark, and of no word. */
export const MARK = '#';
/** A title and the first lines say most about a text, so a word counts for more the earlier it comes. */
const LEAD = { boost: 3, terms: 20 };
/** A dictionary's term counts as much as this many mentions of another word. */
const DICTIONARY_BOOST = 20;

export class FeatureCounter {
  readonly vocabulary = new Vocabulary();
  readonly #dictionary: Dictionary;
  /** By feature; all zero between documents. */
  readonly #counts: number[] = [];
  #met: number[] = [];

  constructor(dictionary: readonly DictionaryEntry[] = []) {
    this.#dictionary = new Dictionary(dictionary, this.vocabulary);
  }

  /** The counts are damped by a logarithm. */
  count({ text, marks = [] }: Document): Counts {
    const terms = this.vocabulary.termsOf(text);
    for (let position = 0; position < terms.length; position++) {
      this.#add(terms[position]!, 1 + (LEAD.boost * LEAD.terms) / (LEAD.terms + position));
    }
    for (const feature of this.#dictionary.featuresIn(terms)) this.#add(feature, DICTIONARY_BOOST);
    const groups = [this.#take()];
    for (const group of marks) {
      for (const mark of new Set(group)) this.#add(this.vocabulary.numberOf(MARK + mark), 1);
      groups.push(this.#take());
    }
    return groups.filter((group) => group.features.length > 0);
  }

  #add(feature: number, amount: number): void {
    while (this.#counts.length <= feature) this.#counts.push(0);
    if (this.#counts[feature] === 0) this.#met.push(feature);
    this.#counts[feature]! += amount;
  }

  #take(): Vector {
    const features = new Int32Array(this.#met);
    const values = new Float32Array(features.length);
    for (let entry = 0; entry < features.length; entry++) {
      values[entry] = 1 + Math.log(this.#counts[features[entry]!]!);
      this.#counts[features[entry]!] = 0;
    }
    this.#met = [];
    return { features, values };
  }
}

export function rarityOf(documentsWith: number, documents: number): number {
  return 1 + Math.log((1 + documents) / (1 + documentsWith));
}
