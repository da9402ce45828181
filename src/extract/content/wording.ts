/** Measures a block's text in one pass, in any script: its words, punctuation and letter case. */

import { EMPTY_HASH, mix } from '../../text/hashing.js';

export interface Wording {
  readonly words: number;
  /** Hashes of the first words, in lower case and with all digits alike. */
  readonly opening: readonly number[];
  /** Equal for texts with the same letters and digits. */
  readonly hash: number;
  readonly capitals: number;
  readonly digits: number;
  readonly commas: number;
  readonly stops: number;
  readonly prices: number;
  readonly symbols: number;
  /** One of `Sort`, for the last character. */
  readonly ending: number;
}

const Sort = {
  stop: 1,
  quote: 2,
  colon: 3,
  comma: 4,
  letter: 5,
  capital: 6,
  ideograph: 7,
  digit: 8,
  currency: 9,
  symbol: 10,
  ellipsis: 11,
  space: 12,
} as const;

/** The first pattern that fits decides. Scripts written without spaces count as ideographs. */
const PATTERNS: readonly (readonly [RegExp, number])[] = [
  [
    /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}]/u,
    Sort.ideograph,
  ],
  [/\p{Lu}/u, Sort.capital],
  [/[\p{L}\p{M}]/u, Sort.letter],
  [/\p{N}/u, Sort.digit],
  [/\s/, Sort.space],
  [/[:：]/, Sort.colon],
  [/…/, Sort.ellipsis],
  [/\p{Sentence_Terminal}/u, Sort.stop],
  [/\p{Terminal_Punctuation}/u, Sort.comma],
  [/[\p{Quotation_Mark})]/u, Sort.quote],
  [/\p{Sc}/u, Sort.currency],
];

/** What a block is about shows in its first words, and reading no more keeps long blocks cheap. */
const OPENING_WORDS = 30;
const ZERO = 48;

const sorts = new Uint8Array(0x10000);
const folded = new Uint16Array(0x10000);

function learnCharacter(code: number): number {
  const character = String.fromCharCode(code);
  const sort = PATTERNS.find(([pattern]) => pattern.test(character))?.[1] ?? Sort.symbol;
  folded[code] = sort === Sort.digit ? ZERO : character.toLowerCase().charCodeAt(0);
  sorts[code] = sort;
  return sort;
}

const tally = new Int32Array(Sort.space + 1);

export function wordingOf(text: string): Wording {
  const opening: number[] = [];
  let words = 0;
  let word = EMPTY_HASH;
  let hash = EMPTY_HASH;
  let sort = 0;
  tally.fill(0);
  for (let index = 0; index < text.length; index++) {
    const code = text.charCodeAt(index);
    sort = sorts[code] || learnCharacter(code);
    tally[sort]!++;
    const isInWord = sort >= Sort.letter && sort <= Sort.digit;
    if (isInWord) {
      word = mix(word, folded[code]!);
      hash = mix(hash, code);
    } else if (sort === Sort.symbol && opening.length < OPENING_WORDS) {
      opening.push(code);
    }
    // Two ideographs carry about as much as one word.
    const endsWord =
      !isInWord || (sort === Sort.ideograph && tally[sort]! % 2 === 0) || index === text.length - 1;
    if (!endsWord || word === EMPTY_HASH) continue;
    if (opening.length < OPENING_WORDS) opening.push(word);
    words++;
    word = EMPTY_HASH;
  }
  return {
    words,
    opening,
    hash,
    capitals: tally[Sort.capital]!,
    digits: tally[Sort.digit]!,
    commas: tally[Sort.comma]!,
    stops: tally[Sort.stop]!,
    prices: tally[Sort.currency]!,
    symbols: tally[Sort.symbol]!,
    ending: /(?:\.\.\.|…)\]?$/.test(text.slice(-4)) ? Sort.ellipsis : sort,
  };
}
