/** Turns text into terms: lower case, without stop words, stemmed (Porter 1980). */
import { stemmer } from 'stemmer';

const STOP_WORDS = new Set(
  `about above after again against all also am an and any are as at be because been before being below between
  both but by can could did do does doing down during each few for from further had has have having he her here
  hers him his how if in into is it its itself just me more most my no nor not of off on once only or other ours
  out over own same she should so some such than that the their theirs them then there these they this those
  through to too under until up very was were what when where which while who whom why will with would`.split(
    /\s+/,
  ),
);

const WORD = /[\p{L}\p{M}\p{N}]{2,40}|\p{Sc}/gu;
const PLAIN_WORD = /[a-z\d]{2,40}|\$/g;
const BEYOND_ASCII = /[^\0-\x7f]/;
/** These scripts put no spaces between words, so each pair of characters stands for one. */
const UNSPACED =
  /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}]{2,}/gu;

function wordsOf(text: string): string[] {
  const lower = text.toLowerCase();
  if (!BEYOND_ASCII.test(lower)) return lower.match(PLAIN_WORD) ?? [];
  return lower.normalize('NFKC').replace(UNSPACED, pairsOf).match(WORD) ?? [];
}

function pairsOf(run: string): string {
  const characters = Array.from(run);
  return ` ${characters
    .slice(1)
    .map((second, index) => characters[index]! + second)
    .join(' ')} `;
}

/** Stemming is slow and words recur. A longer word would be a slice that keeps its whole text in memory. */
const MEMO = { size: 200_000, longestWord: 12 };
const memo = new Map<string, string>();

/** Words that are not English pass through nearly or wholly unchanged. */
export function termsOf(text: string): string[] {
  const terms: string[] = [];
  for (const word of wordsOf(text)) {
    let term = memo.get(word);
    if (term === undefined) {
      term = STOP_WORDS.has(word) ? '' : stemmer(word);
      if (memo.size >= MEMO.size) memo.clear();
      if (word.length <= MEMO.longestWord) memo.set(word, term);
    }
    if (term !== '') terms.push(term);
  }
  return terms;
}
