/** Two neighbouring names in a sentence with the words between them: what patterns are learned from and match. */

import type { Entity } from '../analysis/names.js';
import type { Sentence } from '../analysis/sentences.js';
import { isName, textOf } from '../analysis/sentences.js';
import type { Token } from '../analysis/tokens.js';
import { isVerb } from '../relations/clauses.js';
import { Tree } from '../relations/tree.js';
import { isSincere, Stance } from '../statements/assertion.js';
import { namedThingOf } from '../statements/named-things.js';
import type { Argument, NamedThing } from '../statements/statement.js';

export type Mention = NamedThing | Extract<Argument, { kind: 'date' }>;

export interface Occurrence {
  readonly first: Mention;
  readonly second: Mention;
  /** The words between them as written, with the spaces at both ends. */
  readonly between: string;
  /** The same in a plain form, for comparing. */
  readonly key: string;
  /** Whether punctuation, or the sentence's end, follows the second. */
  readonly isClosed: boolean;
}

/** Beyond this many tokens, two names are seldom related. */
const WIDEST_GAP = 8;
/** These do not change what a pattern means. */
const FILLERS = new Set(['the', 'a', 'an', 'also', 'now', 'still', 'currently']);

export function keyOf(tokens: readonly Token[]): string {
  const words = tokens.map(({ word }) => (word.plain === "'" ? "'s" : word.plain));
  return words.filter((word) => !FILLERS.has(word)).join(' ');
}

/** `isWanted` sees each key first, so that only sentences which matter are parsed. */
export function occurrencesIn(
  sentence: Sentence,
  isWanted: (key: string) => boolean = () => true,
): Occurrence[] {
  const { tokens, source } = sentence;
  const mentions = sentence.entities.flatMap((entity) => {
    const mention = mentionOf(sentence, entity);
    return mention ? [{ entity, mention }] : [];
  });
  let tree: Tree | undefined;
  return mentions.slice(1).flatMap((second, index) => {
    const first = mentions[index]!;
    const [from, to] = [first.entity.last, second.entity.first];
    const key = to - from - 1 <= WIDEST_GAP ? keyOf(tokens.slice(from + 1, to)) : '';
    if (key === '' || !isWanted(key)) return [];
    tree ??= new Tree(sentence);
    if (!isVouchedFor(tree, from, to)) return [];
    const between = source.slice(tokens[from]!.end, tokens[to]!.start).replace(/\s+/g, ' ');
    const isClosed = /^[,.;)]?$/.test(tokens[second.entity.last + 1]?.text ?? '');
    return [{ first: first.mention, second: second.mention, between, key, isClosed }];
  });
}

function mentionOf(sentence: Sentence, entity: Entity): Mention | undefined {
  if (!isName(entity)) return entity.type === 'date' ? { kind: 'date', value: entity.value } : undefined;
  const hasPossessive =
    entity.last > entity.first && /^['’]s$/.test(textOf(sentence, entity.last, entity.last));
  return namedThingOf(sentence, hasPossessive ? { ...entity, last: entity.last - 1 } : entity);
}

function isVouchedFor(tree: Tree, from: number, to: number): boolean {
  const stance = new Stance(tree);
  const verbs = tree.nodes.filter((node) => node.first > from && node.last < to && isVerb(node));
  const predicates = verbs.map((verb) => (/^(?:aux|cop)/.test(verb.label) ? verb.head! : verb));
  return (
    tree.nodes.length > 0 &&
    isSincere(tree.sentence) &&
    predicates.every((predicate) => stance.asserts({ predicate, auxiliaries: [] }))
  );
}

export function textOfMention(mention: Mention): string {
  return mention.kind === 'date' ? mention.value : mention.label;
}
