/** The runs of tokens that could be a name, and the features by which the model judges each. */

import { combine, hashText } from '../../text/hashing.js';
import { lookUp, UNLISTED } from '../models/lexicon.js';
import type { Features } from '../models/linear-model.js';
import type { Token } from './tokens.js';
import { edgeToken } from './tokens.js';

/** Token positions, both inclusive. */
export interface TokenRange {
  readonly first: number;
  readonly last: number;
}

/** Over 99.8% of the names in the training data are no longer. */
const LONGEST_NAME = 10;
/** Nouns this near hint at a name's type. */
const CONTEXT_REACH = 5;
const CONNECTORS = new Set(
  `of the and for & upon e do " - 's ' / . in on at de la le du des del della di da dos van von der den al el bin ibn y`.split(
    ' ',
  ),
);
/** Even in lower case. */
const LIKELY_NAMES = /Name|Person|City|Country|Region|Place|Org/;
const AFTER_COMMA = /^(?:inc|ltd|llc|jr|sr|l\.p)\.?$/;
/** The model was trained on the trigrams of this many letters. */
const SPELLING_LENGTH = 14;

function mayBeInName(token: Token): boolean {
  const { word, tag } = token;
  if (tag === 'NNP' || tag === 'NNPS' || word.isOnlyName) return true;
  if (tag[0] === 'N' && LIKELY_NAMES.test(word.entry.category)) return true;
  return word.hasCapital && tag !== 'PRP' && tag !== 'PRP$';
}

/** Ordered by first token, then by last. */
export function nameCandidates(tokens: readonly Token[]): TokenRange[] {
  const candidates: TokenRange[] = [];
  for (let first = 0; first < tokens.length; first++) {
    const opener = tokens[first]!;
    if (!mayBeInName(opener) && !(opener.word.hasDigit && tokens[first + 1]?.word.hasCapital)) continue;
    for (let last = first; last < tokens.length && last < first + LONGEST_NAME; last++) {
      const token = tokens[last]!;
      const { plain, hasDigit } = token.word;
      if (mayBeInName(token) || (hasDigit && last > first)) candidates.push({ first, last });
      else if (plain === ',' && AFTER_COMMA.test(tokens[last + 1]?.word.plain ?? '')) continue;
      else if (plain === "'s" && !tokens[last + 1]?.word.hasCapital) candidates.push({ first, last });
      else if (!CONNECTORS.has(plain) && last > first) break;
    }
  }
  return candidates;
}

export function describeCandidate(tokens: readonly Token[], range: TokenRange, features: Features): void {
  features.clear();
  const summary = describeInside(tokens, range, features);
  describeContext(tokens, range, summary, features);
}

/** Gives a hash of what the lexicon makes of the whole, for joining with the context. */
function describeInside(tokens: readonly Token[], { first, last }: TokenRange, features: Features): number {
  const opener = tokens[first]!.word;
  const closer = tokens[last]!.word;
  const isSingle = first === last ? 1 : 0;
  let text = opener.plain;
  let shapes = opener.shape;
  let kinds = opener.nameKind;
  let tags = tokens[first]!.tagNumber;
  // The head of "University of the Arts" stands before its first preposition.
  let head = closer;
  for (let index = last; index > first; index--) {
    if (tokens[index]!.tag === 'IN') head = tokens[index - 1]!.word;
  }
  for (let index = first + 1; index <= last; index++) {
    const { word, tagNumber } = tokens[index]!;
    text += ` ${word.plain}`;
    shapes = combine(shapes, word.hasCapital || word.hasDigit ? word.shape : word.id);
    kinds = combine(kinds, word.nameKind);
    tags = combine(tags, tagNumber);
  }
  const entry = isSingle ? opener.entry : lookUp(text);
  const listing = entry === UNLISTED ? 0 : hashText(entry.category + entry.nameField + entry.nameLists);

  features.add(last - first);
  features.add(hashText(text));
  features.add(shapes);
  features.add(kinds);
  features.add(tags);
  features.add(listing, isSingle);
  features.add(hashText(entry.category), isSingle, opener.hasCapital ? 1 : 0);
  features.add(hashText(entry.nameField), isSingle, hashText(entry.nounField && 'common'));
  features.add(hashText(entry.nameLists), isSingle, opener.commonness);
  for (const word of [opener, head]) {
    features.add(word.id, isSingle);
    features.add(word.nameKind, isSingle);
    features.add(word.category, isSingle);
    features.add(word.nameLists, isSingle);
    features.add(word.nounField, isSingle);
    features.add(word.commonness, word.shape, isSingle);
    features.add(word.likeliestTag, isSingle);
    features.add(word.suffix3);
  }
  features.add(head.id);
  features.add(0);
  const spelling =
    isSingle && opener.entry.lowerCaseTags === '' ? opener.plain.slice(0, SPELLING_LENGTH) : '';
  for (let index = 0; index + 3 <= spelling.length; index++) {
    features.addAnother(hashText(spelling.slice(index, index + 3)));
  }
  features.add(closer.nameLists, opener.nameLists, last - first);
  features.add(opener.nameKind, opener.shape, isSingle);
  features.add(Math.min(text.length, 12), opener.shape, opener.commonness);
  features.add(closer.id);
  features.add(closer.suffix2, closer.commonness);
  features.add(closer.suffix4);
  features.add(opener.prefix);
  features.add(opener.nameKind, closer.nameKind, isSingle);
  features.add(opener.nameKind, head.nounField, isSingle);
  features.add(opener.commonness, closer.commonness, isSingle);
  features.add(opener.commonness, first === 0 ? 1 : 0, tokens[first]!.tagNumber, isSingle);
  features.add(0);
  for (let index = first; index <= last; index++) features.addAnother(tokens[index]!.word.id);
  features.add(0);
  for (let index = first; index <= last && !isSingle; index++) {
    const { word } = tokens[index]!;
    features.addAnother(word.category, word.nounField);
    features.addAnother(word.nameLists, word.commonness);
  }
  features.add(0);
  for (let index = first + 1; index < last; index++) {
    const { word } = tokens[index]!;
    features.addAnother(word.hasCapital ? word.nameKind : word.id);
    if (!word.hasCapital) features.addAnother(word.id, tokens[index - 1]!.word.nounField, 1);
    if (!word.hasCapital) features.addAnother(word.id, tokens[index - 1]!.word.nameKind, 2);
  }
  return isSingle ? opener.nameKind : combine(listing === 0 ? 0 : 1, head.nameKind);
}

function describeContext(
  tokens: readonly Token[],
  { first, last }: TokenRange,
  summary: number,
  features: Features,
): void {
  const at = (index: number): Token => (index >= 0 && index < tokens.length ? tokens[index]! : edgeToken());
  const [opener, closer] = [at(first).word, at(last).word];
  const [earlier, before, after, later] = [at(first - 2), at(first - 1), at(last + 1), at(last + 2)];
  for (const [near, far, inner] of [
    [before, earlier, opener],
    [after, later, closer],
  ] as const) {
    const touches = near.end === at(first).start || near.start === at(last).end ? 1 : 0;
    features.add(near.word.id, touches);
    features.add(near.word.id, far.word.id);
    features.add(near.word.frequentId, summary);
    features.add(near.word.frequentId, inner.shape);
    features.add(near.word.frequentId, far.word.nameKind, far.word.hasCapital ? 1 : 0);
    features.add(near.word.frequentId, far.word.nounField);
    features.add(near.word.shape, inner.shape, near.tagNumber);
    features.add(near.word.nameKind, inner.nameKind, near.word.hasCapital ? 1 : 0);
    features.add(near.word.nounField, near.word.hasCapital ? 1 : 0);
    features.add(near.word.category, near.word.hasCapital ? 1 : 0);
    features.add(near.word.verbField, near.tagNumber);
    features.add(near.tagNumber, far.tagNumber);
    features.add(far.word.id);
  }
  features.add(before.word.frequentId, after.word.frequentId);
  const lead = at(before.word.plain === 'the' ? first - 2 : first - 1);
  features.add(lead.word.id, lead === before ? 0 : 1, opener.commonness);
  features.add(before.tag === 'DT' ? 1 : 0, summary, closer.shape);
  features.add(after.tag === 'NN' || after.tag === 'NNS' ? after.word.id : 0, summary);
  features.add(0);
  for (
    let index = Math.max(first - CONTEXT_REACH, 0);
    index <= last + CONTEXT_REACH && index < tokens.length;
    index++
  ) {
    const { word, tag } = tokens[index]!;
    if ((index < first || index > last) && tag[0] === 'N') {
      features.addAnother(word.hasCapital ? word.nameKind : word.nounField, index < first ? 0 : 1);
    }
  }
  features.add(before.tagNumber, after.tagNumber);
  features.add(before.tagNumber, after.tagNumber, summary);
  features.add(before.word.id, opener.commonness, last - first);
  features.add(before.word.shape, opener.shape, after.word.shape);
}
