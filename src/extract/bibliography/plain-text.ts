import { decodeHTMLStrict } from 'entities';
import { collapseSpace } from '../tree.js';

/** What publishers put into titles and abstracts, and what LaTeX's fonts are read as. "a < b" is no tag. */
const INLINE_TAG = /<\/?(?:i|b|em|strong|su[bp]|inf|scp|code|span|a|mml:\w+)(?: [\w:-]+="[^"<>]*")*>/gi;
const BLOCK_TAG = /<\/?(?:p|br|h\d|jats:[\w-]+) ?\/?>/gi;

export function plainText(text: string): string {
  const bare = text.replace(INLINE_TAG, '').replace(BLOCK_TAG, ' ');
  // LaTeX puts accents on an "i" without its dot.
  return collapseSpace(decodeHTMLStrict(bare))
    .replace(/ı(?=\p{M})/gu, 'i')
    .normalize();
}
