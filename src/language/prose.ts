/** Picks the running English text out of a document's lines. */

import { isEnglish, seemsForeign } from './english.js';

export interface Prose {
  readonly paragraphs: readonly string[];
  /** The paragraphs that were left out for their language. */
  readonly foreign: readonly string[];
}

const FOOTNOTE_MARK = /\[(?:\d{1,3}|[a-z]|citation needed|note \d+)\]/g;
/** Not the stop after an initial, as in "R. Menon". */
const SENTENCE_END = /(?<!(?:^|[ .])[A-Z](?=\. ))[.!?。！？]["”’')]?(?:\s|$)|[:。]$/;
/** Without a full stop, a line is a sentence only if it has this many words and some in lower case. */
const UNPUNCTUATED_SENTENCE = /^\S+ (?:\S+ ){0,12}?\p{Ll}{2,} \S/u;

/** In a foreign document, the few lines that pass for English are names and lucky words. */
const LEAST_ENGLISH_SHARE = 0.25;

export function lengthOf(paragraphs: readonly string[]): number {
  return paragraphs.reduce((sum, text) => sum + text.length, 0);
}

export function proseOf(lines: readonly string[]): Prose {
  const candidates = lines
    .filter((line) => !line.includes('\t') && (SENTENCE_END.test(line) || UNPUNCTUATED_SENTENCE.test(line)))
    .map((line) => line.replace(FOOTNOTE_MARK, ''));
  const english = candidates.filter(isEnglish);
  const isForeign = lengthOf(english) < lengthOf(candidates) * LEAST_ENGLISH_SHARE;
  if (isForeign) return { paragraphs: [], foreign: candidates };
  const kept = new Set(english);
  return { paragraphs: english, foreign: candidates.filter((line) => !kept.has(line) && seemsForeign(line)) };
}
