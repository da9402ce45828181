/** How alike two values look, whatever they say. */

import { overlap } from '../../page-model/templates.js';

export interface Shape {
  /** Neighbouring pairs of token kinds: capitalised word, lower-case word, number, each punctuation mark. */
  readonly pairs: ReadonlySet<string>;
  readonly length: number;
  readonly digitShare: number;
}

/** The start of a text is enough to tell its kind. */
const SAMPLE_LENGTH = 120;
/** Any two texts are a little alike. Their kinds of token and their lengths share the rest. */
const LIKENESS = { least: 0.3, tokens: 0.35, length: 0.35 };

export function shapeOf(text: string): Shape {
  const sample = text.slice(0, SAMPLE_LENGTH);
  const kinds = (sample.match(/\p{L}+|\d+(?:[.,]\d+)*|\S/gu) ?? []).map(kindOf);
  const pairs = new Set([...kinds, '$'].map((kind, index) => (kinds[index - 1] ?? '^') + kind));
  const digitShare = (sample.match(/\d/g)?.length ?? 0) / (sample.length || 1);
  return { pairs, length: text.length, digitShare };
}

function kindOf(token: string): string {
  if (/^\d/.test(token)) return '9';
  if (/^\p{Lu}/u.test(token)) return 'A';
  return /^\p{L}/u.test(token) ? 'a' : token;
}

/** From 0 to 1. */
export function shapeLikeness(first: Shape, second: Shape): number {
  const lengths = Math.min(first.length, second.length) / Math.max(first.length, second.length, 1);
  const digits = 1 - Math.abs(first.digitShare - second.digitShare);
  return (
    digits *
    (LIKENESS.least +
      LIKENESS.tokens * overlap(first.pairs, second.pairs) +
      LIKENESS.length * Math.sqrt(lengths))
  );
}
