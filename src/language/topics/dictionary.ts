/** A domain dictionary: words and phrases that the operator knows to matter. */

import type { Vocabulary } from './vocabulary.js';

export interface DictionaryEntry {
  readonly term: string;
  /** Entries of one topic also count together, so that one which no example uses still points to it. */
  readonly topic?: string;
}

export class Dictionary {
  /** By an entry's first term. */
  readonly #entries = new Map<number, { terms: number[]; features: number[] }[]>();

  constructor(entries: readonly DictionaryEntry[], vocabulary: Vocabulary) {
    for (const { term, topic } of entries) {
      const terms = vocabulary.termsOf(term);
      if (terms.length === 0) continue;
      const phrase = terms.map((number) => vocabulary.features[number]).join(' ');
      const names = [`term:${phrase}`, ...(topic ? [`topic:${topic}`] : [])];
      const features = names.map((name) => vocabulary.numberOf(name));
      const alike = this.#entries.get(terms[0]!) ?? [];
      alike.push({ terms, features });
      this.#entries.set(terms[0]!, alike);
    }
  }

  /** A feature for each time that an entry occurs, and one for its topic. */
  featuresIn(text: readonly number[]): number[] {
    if (this.#entries.size === 0) return [];
    return text.flatMap((first, start) =>
      (this.#entries.get(first) ?? [])
        .filter(({ terms }) => terms.every((term, step) => text[start + step] === term))
        .flatMap(({ features }) => features),
    );
  }
}
