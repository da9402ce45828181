/** A domain dictionary: words and phrases that the operator knows to matter. */
import { termsOf } from './terms.js';

export interface DictionaryEntry {
  readonly term: string;
  /** Entries of one topic also count together, so that one which no example uses still points to it. */
  readonly topic?: string;
}

export class Dictionary {
  /** By an entry's first term. */
  readonly #entries = new Map<string, { terms: string[]; features: string[] }[]>();

  constructor(entries: readonly DictionaryEntry[]) {
    for (const { term, topic } of entries) {
      const terms = termsOf(term);
      if (terms.length === 0) continue;
      const features = [`term:${terms.join(' ')}`, ...(topic ? [`topic:${topic}`] : [])];
      const alike = this.#entries.get(terms[0]!) ?? [];
      alike.push({ terms, features });
      this.#entries.set(terms[0]!, alike);
    }
  }

  /** A feature for each time that an entry occurs, and one for its topic. */
  featuresIn(text: readonly string[]): string[] {
    if (this.#entries.size === 0) return [];
    return text.flatMap((first, start) =>
      (this.#entries.get(first) ?? [])
        .filter(({ terms }) => terms.every((term, step) => text[start + step] === term))
        .flatMap(({ features }) => features),
    );
  }
}
