/** Counts a document's features, and weighs them by tf-idf. */
import type { Dictionary } from './dictionary.js';
import { termsOf } from './terms.js';

export interface Document {
  readonly text: string;
  /** Groups of features that are no words of the text, such as facts about its markup. */
  readonly marks?: readonly (readonly string[])[];
}

/** The words and each group of marks are kept apart and given equal weight, whatever their number. */
export type Counts = readonly ReadonlyMap<string, number>[];

/** Starts the feature of a mark, and of no word. */
export const MARK = '#';
/** A title and the first lines say most about a text, so a word counts for more the earlier it comes. */
const LEAD = { boost: 3, terms: 20 };
/** A dictionary's term counts as much as this many mentions of another word. */
const DICTIONARY_BOOST = 20;

export function countFeatures({ text, marks = [] }: Document, dictionary: Dictionary): Counts {
  const terms = termsOf(text);
  const words = new Map<string, number>();
  terms.forEach((term, position) => {
    words.set(term, (words.get(term) ?? 0) + 1 + (LEAD.boost * LEAD.terms) / (LEAD.terms + position));
  });
  for (const feature of dictionary.featuresIn(terms))
    words.set(feature, (words.get(feature) ?? 0) + DICTIONARY_BOOST);
  const groups = marks.map((group) => new Map(group.map((mark) => [MARK + mark, 1])));
  return [words, ...groups].filter((group) => group.size > 0);
}

export function rarityOf(documentsWith: number, documents: number): number {
  return 1 + Math.log((1 + documents) / (1 + documentsWith));
}

export function dampedCount(count: number): number {
  return 1 + Math.log(count);
}
