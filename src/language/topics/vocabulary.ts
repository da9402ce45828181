/**
 * Turns text into numbered terms: lower case, without stop words, stemmed (Porter 1980). Words that are not
 * English pass through nearly or wholly unchanged. A word is known by a hash made while it is scanned, so
 * only a new one is ever cut out of the text and stemmed.
 */

import { stemmer } from 'stemmer';
import { fnvStep } from '../../text/hashing.js';

const STOP_WORDS = new Set(
  `about above after again against all also am an and any are as at be because been before being below between
  both but by can could did do does doing down during each few for from further had has have having he her here
  hers him his how if in into is it its itself just me more most my no nor not of off on once only or other ours
  out over own same she should so some such than that the their theirs them then there these they this those
  through to too under until up very was were what when where which while who whom why will with would`.split(
    /\s+/,
  ),
);

const BEYOND_ASCII = /[^\0-\x7f]/;
/** These scripts put no spaces between words, so each pair of characters stands for one. */
const UNSPACED =
  /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}]{2,}/gu;
/** Longer words are encoded data, and a single letter or digit says nothing. */
const WORD_LENGTH = { least: 2, most: 40 };
const STOPPED = -1;

const Sort = { unknown: 0, letter: 1, currency: 2, other: 3 } as const;
const sorts = new Uint8Array(0x10000);

export class Vocabulary {
  /** By number. */
  readonly features: string[] = [];
  readonly #numbers = new Map<string, number>();
  readonly #wordsByHash = new Map<number, { readonly word: string; readonly term: number }>();

  numberOf(feature: string): number {
    let number = this.#numbers.get(feature);
    if (number === undefined) {
      number = this.features.push(feature) - 1;
      this.#numbers.set(feature, number);
    }
    return number;
  }

  termsOf(written: string): number[] {
    const plain = BEYOND_ASCII.test(written) ? written.normalize('NFKC').replace(UNSPACED, pairsOf) : written;
    const text = plain.toLowerCase();
    const terms: number[] = [];
    let start = 0;
    let hash = 0;
    for (let end = 0; end <= text.length; end++) {
      const code = end < text.length ? text.charCodeAt(end) : 0;
      const sort = sorts[code] || learnSort(code);
      if (sort === Sort.letter) {
        hash = fnvStep(hash, code) >> 1;
        continue;
      }
      const isWord = end - start >= WORD_LENGTH.least && end - start <= WORD_LENGTH.most;
      const term = isWord ? this.#termAt(text, start, end, hash) : STOPPED;
      if (term !== STOPPED) terms.push(term);
      if (sort === Sort.currency) terms.push(this.numberOf(text[end]!));
      start = end + 1;
      hash = 0;
    }
    return terms;
  }

  #termAt(text: string, start: number, end: number, hash: number): number {
    const known = this.#wordsByHash.get(hash);
    if (known?.word.length === end - start && text.startsWith(known.word, start)) return known.term;
    // A plain slice could keep the whole text in memory.
    const word = ` ${text.slice(start, end)}`.trimStart();
    const term = STOP_WORDS.has(word) ? STOPPED : this.numberOf(stemmer(word));
    this.#wordsByHash.set(hash, { word, term });
    return term;
  }
}

function learnSort(code: number): number {
  const character = String.fromCharCode(code);
  const other = /\p{Sc}/u.test(character) ? Sort.currency : Sort.other;
  sorts[code] = /[\p{L}\p{M}\p{N}]/u.test(character) ? Sort.letter : other;
  return sorts[code];
}

function pairsOf(run: string): string {
  const characters = Array.from(run);
  return ` ${characters
    .slice(1)
    .map((second, index) => characters[index]! + second)
    .join(' ')} `;
}
