/** Tells English from other languages by how many of a text's uncapitalised words the lexicon knows. */

import { baseOf } from './lemmas.js';
import { lookUp } from './models/lexicon.js';

/** English prose is above 90%, and technical prose above 75%. French, the nearest, stays near 50%. */
const LEAST_KNOWN_SHARE = 0.7;
/** In characters: enough to judge by. */
const SAMPLE_LENGTH = 200;
const UNCAPITALISED_WORD = /(?<![^\s(])[\p{Ll}\p{Lo}][\p{Ll}\p{Lo}\p{M}]*(?![^\s,.;:!?)。、，])/gu;
const ENGLISH_OR_CODE = /\b(?:the|and|with|that|this|from|are|you|by|or|not)\b|[_=]|\w\(|[a-z]{2}\.[a-z]{2}/;
/** One or two unknown words are jargon. */
const LEAST_FOREIGN_WORDS = 3;
/** Short foreign words are often in the lists as abbreviations or as parts of names. */
const SHORT_WORD = 3;

export function isEnglish(text: string): boolean {
  const words = text.slice(0, SAMPLE_LENGTH).match(UNCAPITALISED_WORD) ?? [];
  return words.filter(isKnown).length >= words.length * LEAST_KNOWN_SHARE;
}

/** Code, and short English lines full of jargon, fail `isEnglish` too, but are in no other language. */
export function seemsForeign(text: string): boolean {
  const sample = text.slice(0, SAMPLE_LENGTH);
  if (ENGLISH_OR_CODE.test(sample)) return false;
  const unknown = (sample.match(UNCAPITALISED_WORD) ?? []).filter((word) => !isKnown(word));
  return new Set(unknown).size >= LEAST_FOREIGN_WORDS || unknown.some((word) => /\P{ASCII}/u.test(word));
}

function isKnown(text: string): boolean {
  const entry = lookUp(text);
  if (entry.treebankTags !== '') {
    return !entry.treebankTags.includes('FW') || entry.treebankTags.length > 'FW NNP'.length;
  }
  if (text.length <= SHORT_WORD) return /^(?:NN|VB|JJ)/.test(entry.lowerCaseTags) && entry.baseForms !== '';
  return (
    entry.lowerCaseTags !== '' ||
    entry.baseForms !== '' ||
    (baseOf(text, 'n') ?? baseOf(text, 'v')) !== undefined
  );
}
