/** The first half of the pipeline: text in, sentences with tags and entities out. */
import { withCapitalizedRuns } from './capitalized-runs.js';
import type { Name, NameType } from './names.js';
import { findNames } from './names.js';
import { tagTokens } from './tagger.js';
import type { Token } from './tokens.js';
import { splitSentences, tokenize } from './tokens.js';
import type { Value } from './values.js';
import { findValues } from './values.js';

export type Entity = Name | Value;

export interface Sentence {
  /** The paragraph that the tokens' offsets point into. */
  readonly source: string;
  readonly tokens: readonly Token[];
  /** In order, and not overlapping. */
  readonly entities: readonly Entity[];
}

/** Analyses the paragraphs of one document. */
export function readSentences(paragraphs: readonly string[]): Sentence[] {
  return analyse(
    paragraphs.flatMap((source) => splitSentences(tokenize(source)).map((tokens) => ({ source, tokens }))),
  );
}

/** The same for a document that is already split. */
export function readSplitSentences(sentences: readonly string[]): Sentence[] {
  return analyse(sentences.map((source) => ({ source, tokens: tokenize(source) })));
}

export function analyse(sentences: readonly Omit<Sentence, 'entities'>[]): Sentence[] {
  for (const { tokens } of sentences) tagTokens(tokens);
  const names = findNames(sentences.map(({ tokens }) => tokens));
  return sentences.map(({ source, tokens }, index) => ({
    source,
    tokens,
    entities: withValues(tokens, names[index]!),
  }));
}

/** Where they overlap, a name wins over a value ("Boeing 747") unless the value holds it ("May 1990"). */
export function withValues(tokens: readonly Token[], names: readonly Name[]): Entity[] {
  const entities: Entity[] = [];
  for (const entity of [...findValues(tokens), ...withCapitalizedRuns(tokens, names)].sort(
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
export function textOf(
  { source, tokens }: Omit<Sentence, 'entities'>,
  first = 0,
  last = tokens.length - 1,
): string {
  return source.slice(tokens[first]!.start, tokens[last]!.end);
}

/** With no context to go by, a wrong guess is likelier, so the model must be surer. */
const LEAST_LABEL_CONFIDENCE = 0.6;

/** What a short label, such as a menu entry or a table cell, names, if all of it is clearly one name. */
export function nameTypeOf(label: string): Exclude<NameType, 'other'> | undefined {
  // A neutral frame, since a capital at the start of a sentence says nothing.
  const [{ tokens, entities }] = readSplitSentences([`This is about ${label} .`]) as [Sentence];
  const [name] = entities;
  const isWhole =
    isName(name) && name.first <= (/^the /i.test(label) ? 4 : 3) && name.last === tokens.length - 2;
  return isWhole && name.type !== 'other' && name.confidence >= LEAST_LABEL_CONFIDENCE
    ? name.type
    : undefined;
}
