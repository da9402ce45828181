/** Tells English from other languages by how many of a text's uncapitalised words the lexicon knows. */

import { baseOf } from './lemmas.js';
import { lookUp } from './models/lexicon.js';

/** English prose is above 90%, and technical prose above 75%. French, the nearest, stays near 50%. */
const LEAST_KNOWN_SHARE = 0.7;
/** In characters: enough to judge by. */
const SAMPLE_LENGTH = 200;
const UNCAPITALISED_WORD = /(?<![^\s(])[\p{Ll}\p{Lo}][\p{Ll}\p{Lo}\p{M}]*(?![^\s,.;:!?)。、，])/gu;

export function isEnglish(text: string): boolean {
  const words = text.slice(0, SAMPLE_LENGTH).match(UNCAPITALISED_WORD) ?? [];
  return words.filter(isKnown).length >= words.length * LEAST_KNOWN_SHARE;
}

function isKnown(text: string): boolean {
  const entry = lookUp(text);
  if (entry.treebankTags !== '') {
    return !entry.treebankTags.includes('FW') || entry.treebankTags.length > 'FW NNP'.length;
  }
  // Short foreign words are often in the lists as abbreviations or as parts of names.
  if (text.length <= 3) return /^(?:NN|VB|JJ)/.test(entry.lowerCaseTags) && entry.baseForms !== '';
  return (
    entry.lowerCaseTags !== '' ||
    entry.baseForms !== '' ||
    (baseOf(text, 'n') ?? baseOf(text, 'v')) !== undefined
  );
}
