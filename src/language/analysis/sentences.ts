/** The first half of the pipeline: text in, sentences with tags and entities out. */

import type { KnownType } from '../labels.js';
import { withCapitalizedRuns } from './capitalized-runs.js';
import type { Entity, Name } from './names.js';
import { findNames } from './names.js';
import { tagTokens } from './tagger.js';
import type { Piece, Token } from './tokens.js';
import { hasInnerCapital, piecesOf, splitSentences, tokenOf } from './tokens.js';
import { findValues } from './values.js';
import { withWholeNames } from './whole-names.js';
import { wordOf } from './words.js';

const CAPITAL_BUT_I = /(?!\bI\b(?!\.))\p{Lu}/u;

export interface Sentence {
  /** The paragraph that the tokens' offsets point into. */
  readonly source: string;
  readonly tokens: readonly Token[];
  /** In order, and not overlapping. */
  readonly entities: readonly Entity[];
}

export function readSentences(paragraph: string): Sentence[] {
  return splitSentences(paragraph).map((pieces) => analyse(paragraph, pieces));
}

/** Only the sentences that may name something, or carry on with a pronoun from one that does: about half of all. */
export function readNamingSentences(paragraphs: readonly string[]): Sentence[] {
  const sentences: Omit<Sentence, 'entities'>[] = [];
  for (const source of paragraphs) {
    let follows = false;
    for (const pieces of splitSentences(source)) {
      follows = mayName(source, pieces) || (follows && /^(?:He|She|It|The|In)$/.test(pieces[0]!.text));
      if (follows) sentences.push({ source, tokens: pieces.map(tokenOf) });
    }
  }
  // One model at a time, so that its weights stay in the processor's cache.
  for (const { tokens } of sentences) tagTokens(tokens);
  return sentences.map(({ source, tokens }) => ({
    source,
    tokens,
    entities: withWholeNames(tokens, entitiesIn(tokens)),
  }));
}

function mayName(source: string, pieces: readonly Piece[]): boolean {
  const [opener, next] = pieces as [Piece, Piece?];
  if (CAPITAL_BUT_I.test(source.slice(opener.end, pieces.at(-1)!.end))) return true;
  const { entry, hasCapital } = wordOf(opener.text);
  const { lowerCaseTags, capitalizedTag } = entry;
  if (lowerCaseTags === '' || hasInnerCapital(opener)) return hasCapital;
  // A common word may be a name as the subject: "Kestrel is a web server".
  const nextEntry = next && wordOf(next.text).entry;
  const nextTags = `${nextEntry?.treebankTags} ${nextEntry?.lowerCaseTags}`;
  return (/^NN\b/.test(lowerCaseTags) || capitalizedTag === 'NNP') && /VB[ZD]|,/.test(nextTags);
}

/** Takes all of a text for one sentence. */
export function readSentence(source: string): Sentence {
  return analyse(source, piecesOf(source));
}

function analyse(source: string, pieces: readonly Piece[]): Sentence {
  const tokens = pieces.map(tokenOf);
  tagTokens(tokens);
  return { source, tokens, entities: entitiesIn(tokens) };
}

/** Where they overlap, a name wins over a value ("Boeing 747") unless the value holds it ("May 1990"). */
export function entitiesIn(tokens: readonly Token[]): Entity[] {
  const entities: Entity[] = [];
  for (const entity of [...findValues(tokens), ...withCapitalizedRuns(tokens, findNames(tokens))].sort(
    (one, other) => one.first - other.first || other.last - one.last,
  )) {
    if (entity.first > (entities.at(-1)?.last ?? -1)) entities.push(entity);
  }
  return entities;
}

export function isName(entity: Entity | undefined): entity is Name {
  return entity !== undefined && entity.type !== 'date' && entity.type !== 'quantity';
}

/** The text of some tokens, by default all of them. */
export function textOf({ source, tokens }: Sentence, first = 0, last = tokens.length - 1): string {
  return source.slice(tokens[first]!.start, tokens[last]!.end);
}

/** With no context to go by, a wrong guess is likelier, so the model must be surer. */
const LEAST_LABEL_CONFIDENCE = 0.6;

/** What a short label, such as a menu entry or a table cell, names, if all of it is clearly one name. */
export function nameTypeOf(label: string): KnownType | undefined {
  // A neutral frame, since a capital at the start of a sentence says nothing.
  const { tokens, entities } = readSentence(`This is about ${label} .`);
  const [name] = entities;
  const isWhole =
    isName(name) && name.first <= (/^the /i.test(label) ? 4 : 3) && name.last === tokens.length - 2;
  return isWhole && name.type !== 'other' && name.confidence >= LEAST_LABEL_CONFIDENCE
    ? name.type
    : undefined;
}
