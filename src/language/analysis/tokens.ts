/** Splits text into tokens and sentences, by the conventions of the English Web Treebank. */

import { lazily } from '../models/model-files.js';
import type { Tag } from './tags.js';
import type { Word } from './words.js';
import { wordOf } from './words.js';

/** A stretch of text. Its place counts UTF-16 code units, and the end is exclusive. */
export interface Piece {
  readonly text: string;
  readonly start: number;
  readonly end: number;
}

export interface Token extends Piece {
  readonly word: Word;
  /** The tagger sets these two. */
  tag: Tag;
  tagNumber: number;
}

/** No word is longer, and a bound keeps the matcher's stack small on any input. */
const LETTERS = String.raw`[\p{L}\p{M}\p{N}_]{1,200}`;
const TOKEN = new RegExp(
  [
    String.raw`(?:https?://|www\.)[^\s<>"]{0,2000}[\w/]`,
    String.raw`\d{1,20}(?:[,.:/]\d{1,20}){1,9}[a-z]{0,3}`,
    String.raw`(?:(?:[Aa]nti|[Cc]o|[Ee]|[Ee]x|[Mm]id|[Mm]ulti|[Nn]on|[Pp]ost|[Pp]re|[Pp]ro|[Rr]e|[Ss]emi)-)?` +
      String.raw`${LETTERS}(?:[&.@'’]${LETTERS}){0,9}(?:\+\+|#)?`,
    String.raw`['’](?:s|re|ve|ll|d|m)(?![\p{L}\p{N}])`,
    String.raw`\.{2,9}|-{2,9}|[!?]{2,9}|''|\x60\x60|[^\s\p{Cf}]`,
  ].join('|'),
  'gu',
);
const CLITIC = /(?<=.)(?:n['’]t|['’](?:s|re|ve|ll|d|m))$/i;
const INITIALS = /^(?:\p{Lu}|(?:\p{L}{1,2}\.)+\p{L})$/u;

/** These come before a name or a number, so a sentence never ends with them. */
const LEADING_ABBREVIATIONS = new Set(
  `mr mrs ms dr prof sen rep gov gen lt col sgt capt maj adm rev hon st mt ft fr pres messrs vs v e.g i.e cf
   approx fig vol pp`.split(/\s+/),
);
const ABBREVIATIONS = new Set([
  ...LEADING_ABBREVIATIONS,
  ...`inc corp co cos ltd bros jr sr etc al ave blvd rd dept univ jan feb aug sep sept oct nov dec apr calif
      fla conn mich tenn va pa ga ky colo ariz minn wis md`.split(/\s+/),
]);
/** After an abbreviation, only such a word shows that a new sentence has begun. */
const SENTENCE_OPENER =
  /^(?:The|This|That|These|Those|It|Its|He|She|They|We|His|Her|Their|In|On|But|And|As|A|An|If|When|However|There|You)$/;

export function tokenOf({ text, start }: Omit<Piece, 'end'>): Token {
  return { text, start, end: start + text.length, word: wordOf(text), tag: 'NN', tagNumber: 0 };
}

/** The tokens' texts and places. Needs no model. */
export function piecesOf(text: string): Piece[] {
  const pieces: Piece[] = [];
  TOKEN.lastIndex = 0;
  for (let match = TOKEN.exec(text); match; match = TOKEN.exec(text)) {
    const start = match.index;
    let token = match[0];
    if (text[TOKEN.lastIndex] === '.' && isAbbreviation(token, text, start)) token += text[TOKEN.lastIndex++];
    const end = TOKEN.lastIndex;
    const cut = token.includes("'") || token.includes('’') ? token.search(CLITIC) : -1;
    if (cut > 0) {
      pieces.push(
        { text: token.slice(0, cut), start, end: start + cut },
        { text: token.slice(cut), start: start + cut, end },
      );
    } else pieces.push({ text: token, start, end });
  }
  return pieces;
}

function isAbbreviation(token: string, text: string, start: number): boolean {
  const after = text.slice(start + token.length + 1, start + token.length + 3);
  if (after.startsWith('.')) return false;
  if (token === 'No') return /^ ?\d/.test(after);
  if (token.length === 1 && after === '') return false;
  return ABBREVIATIONS.has(token.toLowerCase()) || INITIALS.test(token);
}

export function tokenize(text: string): Token[] {
  return piecesOf(text).map(tokenOf);
}

export function splitSentences(paragraph: string): Piece[][] {
  const pieces = piecesOf(paragraph);
  const sentences: Piece[][] = [];
  let first = 0;
  for (let index = 0; index < pieces.length; index++) {
    const stop = pieces[index]!;
    const sign = paragraph[stop.end - 1];
    if (sign !== '.' && sign !== '!' && sign !== '?' && sign !== '…') continue;
    while (isCloser(pieces[index + 1], pieces[index]!)) index++;
    const next = pieces[index + 1];
    if (!next || !endsSentence(stop, next)) continue;
    sentences.push(pieces.slice(first, index + 1));
    first = index + 1;
  }
  if (first < pieces.length) sentences.push(pieces.slice(first));
  return sentences;
}

function isCloser(piece: Piece | undefined, before: Piece): boolean {
  return piece?.start === before.end && /^["')\]]$/.test(wordOf(piece.text).plain);
}

function endsSentence(stop: Piece, next: Piece): boolean {
  if (/^[.!?…]/.test(stop.text)) return /\p{Lu}|^[^\p{L},;:]/u.test(next.text);
  return !LEADING_ABBREVIATIONS.has(stop.text.toLowerCase().slice(0, -1)) && SENTENCE_OPENER.test(next.text);
}

/** A word in such a place has a capital whether or not it is a name. */
export function opensClause(tokens: readonly Token[], index: number): boolean {
  return index === 0 || /^[:"(•-]/.test(tokens[index - 1]!.word.plain);
}

/** "IBM" and "GitHub" are names wherever they stand. */
export function hasInnerCapital({ text }: Piece): boolean {
  return /.\p{Lu}/u.test(text);
}

/** Stands for the tokens before the first and after the last. */
export const edgeToken = lazily((): Token => ({ ...tokenOf({ text: '\n', start: 0 }), tagNumber: -1 }));
