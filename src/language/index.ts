/**
 * English for users of the library. The models load at the first call. `analysis` tags words and finds names,
 * `syntax` parses dependencies, and `relations` gives a tuple for each clause, negated ones too. The `text`
 * extractor takes a strict selection from the same parse, by the rules in `statements`.
 */

import type { NameType } from './analysis/names.js';
import type { Sentence } from './analysis/sentences.js';
import { readSentence, readSentences, textOf } from './analysis/sentences.js';
import type { Piece } from './analysis/tokens.js';
import { lemmaOf } from './lemmas.js';
import type { OpenRelation } from './relations/open-relations.js';
import { openRelationsOf } from './relations/open-relations.js';

export type { OpenRelation };

export type TextEntity = Piece &
  (
    | { readonly type: NameType; readonly confidence: number }
    | { readonly type: 'date'; readonly value: string }
    | { readonly type: 'quantity'; readonly value: number; readonly unit?: string }
  );

export interface AnalysedSentence extends Piece {
  /** With Penn Treebank tags. */
  readonly tokens: readonly (Piece & { readonly tag: string; readonly lemma: string })[];
  readonly entities: readonly TextEntity[];
  readonly relations: readonly OpenRelation[];
}

/**
 * Analyses one document: a text, or a list of its sentences. Offsets count UTF-16 code units in the text, or in
 * each sentence of the list.
 */
export function analyseEnglish(document: string | readonly string[]): AnalysedSentence[] {
  const sentences = typeof document === 'string' ? readSentences(document) : document.map(readSentence);
  return sentences.map(present);
}

function present(sentence: Sentence): AnalysedSentence {
  const { tokens } = sentence;
  const pieceOf = (first: number, last: number): Piece =>
    last < first
      ? { text: '', start: 0, end: 0 }
      : { text: textOf(sentence, first, last), start: tokens[first]!.start, end: tokens[last]!.end };
  return {
    ...pieceOf(0, tokens.length - 1),
    tokens: tokens.map(({ text, start, end, tag }) => ({ text, start, end, tag, lemma: lemmaOf(text, tag) })),
    entities: sentence.entities.map(({ first, last, ...entity }) => ({ ...pieceOf(first, last), ...entity })),
    relations: openRelationsOf(sentence),
  };
}
