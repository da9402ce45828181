/** Splits text into tokens and sentences, by the conventions of the English Web Treebank. */
import { lazily } from '../models/model-files.js';
import type { Tag } from './tags.js';
import type { Word } from './words.js';
import { wordOf } from './words.js';

export interface Span {
  /** In UTF-16 code units; the end is exclusive. */
  readonly start: number;
  readonly end: number;
}

export interface Token extends Span {
  readonly text: string;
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

export function tokenOf(text: string, start: number): Token {
  return { text, start, end: start + text.length, word: wordOf(text), tag: 'NN', tagNumber: 0 };
}

/** Calls back with each token's text and place. Needs no model. */
export function scanTokens(text: string, found: (token: string, start: number) => void): void {
  let position = 0;
  for (;;) {
    TOKEN.lastIndex = position;
    const match = TOKEN.exec(text);
    if (!match) return;
    let token = match[0];
    if (text[match.index + token.length] === '.' && isAbbreviation(token, text, match.index)) token += '.';
    position = match.index + token.length;
    const cut = token.includes("'") || token.includes('’') ? token.search(CLITIC) : -1;
    found(cut > 0 ? token.slice(0, cut) : token, match.index);
    if (cut > 0) found(token.slice(cut), match.index + cut);
  }
}

function isAbbreviation(token: string, text: string, start: number): boolean {
  const after = text.slice(start + token.length + 1, start + token.length + 3);
  if (after.startsWith('.')) return false;
  if (token === 'No') return /^ ?\d/.test(after);
  if (token.length === 1 && after === '') return false;
  return ABBREVIATIONS.has(token.toLowerCase()) || INITIALS.test(token);
}

export function tokenize(text: string): Token[] {
  const tokens: Token[] = [];
  scanTokens(text, (token, start) => tokens.push(tokenOf(token, start)));
  return tokens;
}

/** Splits the tokens of one paragraph. */
export function splitSentences(tokens: readonly Token[]): Token[][] {
  const sentences: Token[][] = [];
  let first = 0;
  for (let index = 0; index < tokens.length; index++) {
    const stop = tokens[index]!;
    if (!/[.!?…]$/.test(stop.text)) continue;
    while (isCloser(tokens[index + 1], tokens[index]!)) index++;
    const next = tokens[index + 1];
    if (!next || !endsSentence(stop, next)) continue;
    sentences.push(tokens.slice(first, index + 1));
    first = index + 1;
  }
  if (first < tokens.length) sentences.push(tokens.slice(first));
  return sentences;
}

function isCloser(token: Token | undefined, before: Token): boolean {
  return token?.start === before.end && /^["')\]]$/.test(token.word.plain);
}

function endsSentence(stop: Token, next: Token): boolean {
  if (/^[.!?…]/.test(stop.text)) return next.word.hasCapital || !/^[\p{L},;:]/u.test(next.text);
  return !LEADING_ABBREVIATIONS.has(stop.word.plain.slice(0, -1)) && SENTENCE_OPENER.test(next.text);
}

/** A word in such a place has a capital whether or not it is a name. */
export function opensClause(tokens: readonly Token[], index: number): boolean {
  return index === 0 || /^[:"(•-]/.test(tokens[index - 1]!.word.plain);
}

/** "IBM" and "GitHub" are names wherever they stand. */
export function hasInnerCapital({ text }: Token): boolean {
  return /.\p{Lu}/u.test(text);
}

/** Stands for the tokens before the first and after the last. */
export const edgeToken = lazily((): Token => ({ ...tokenOf('\n', 0), tagNumber: -1 }));
