/**
 * The nodes of a dependency tree. A name, a date, a quantity or a hyphenated word is one node, so the
 * parser has fewer decisions to make and cannot tear a name apart.
 */

import { hashText } from '../../text/hashing.js';
import type { TokenRange } from '../analysis/name-candidates.js';
import type { Entity } from '../analysis/names.js';
import type { Sentence } from '../analysis/sentences.js';
import { isName } from '../analysis/sentences.js';
import type { Tag } from '../analysis/tags.js';
import { TAGS } from '../analysis/tags.js';
import type { Word } from '../analysis/words.js';

/** Universal Dependencies' relations, with the rare ones merged into `dep`. */
// oxfmt-ignore
export const LABELS = [
  'dep', 'root', 'nsubj', 'nsubj:pass', 'csubj', 'expl', 'obj', 'iobj', 'obl', 'obl:unmarked', 'ccomp', 'xcomp',
  'advcl', 'advmod', 'aux', 'aux:pass', 'cop', 'mark', 'compound:prt', 'conj', 'cc', 'parataxis', 'punct', 'det',
  'case', 'fixed', 'amod', 'compound', 'nummod', 'nmod', 'nmod:poss', 'nmod:unmarked', 'appos', 'acl', 'acl:relcl',
] as const;

export type Label = (typeof LABELS)[number];

export class Node implements TokenRange {
  readonly first: number;
  readonly last: number;
  readonly entity: Entity | undefined;
  /** The last token's. */
  readonly word: Word;
  readonly tag: Tag;
  /** What the parser reads: the tag, the word, and a class of word that is broader than the word. */
  readonly tagId: number;
  readonly wordId: number;
  readonly classId: number;

  head: Node | undefined = undefined;
  label: Label = 'root';
  labelId = -1;
  /** In the order of the sentence. */
  readonly children: Node[] = [];
  leftCount = 0;
  /** How sure the parser is of the head and the label, from 0 to 1. */
  confidence = 1;

  constructor(
    /** Its place among the sentence's nodes. */
    readonly index: number,
    { tokens }: Pick<Sentence, 'tokens'>,
    range: TokenRange,
    entity?: Entity,
  ) {
    const { word, tag, tagNumber } = tokens[range.last]!;
    this.first = range.first;
    this.last = range.last;
    this.entity = entity;
    this.word = word;
    const isOneWord = range.first === range.last;
    const isAdjective = isOneWord ? tag === 'JJ' : !entity && /^VB[DGN]|IN|RP|RB/.test(tag);
    this.tag = isAdjective ? 'JJ' : isName(entity) ? 'NNP' : entity ? 'CD' : tag;
    this.tagId =
      isOneWord && !entity
        ? tagNumber
        : TAGS.indexOf(this.tag) + (isOneWord || isName(entity) ? 0 : TAGS.length);
    this.classId = entity ? hashText(entity.type) : classOf(word, tag);
    this.wordId = entity || !word.entry.treebankTags ? this.classId : word.id;
  }

  child(...labels: Label[]): Node | undefined {
    return this.children.find((child) => labels.includes(child.label));
  }

  childrenBy(...labels: Label[]): Node[] {
    return this.children.filter((child) => labels.includes(child.label));
  }

  /** This node and all below it, in the order of the sentence, less the branches that `keep` refuses. */
  subtree(keep: (node: Node) => boolean = () => true): Node[] {
    const below = this.children.filter(keep).flatMap((child) => child.subtree(keep));
    return [this, ...below].sort((one, other) => one.index - other.index);
  }
}

function classOf(word: Word, tag: Tag): number {
  if (tag[0] === 'V') return word.verbField;
  return tag[0] === 'N' ? word.nounField : word.frequentId;
}

/** `mayJoin` lets training keep apart the tokens that the treebank does not treat as a unit. */
export function nodesOf(sentence: Sentence, mayJoin: (range: TokenRange) => boolean = () => true): Node[] {
  const { tokens, entities } = sentence;
  const nodes: Node[] = [];
  let upcoming = 0;
  const endOfUnit = (first: number): number => {
    while (upcoming < entities.length && entities[upcoming]!.last < first) upcoming++;
    return entities[upcoming]?.first === first ? entities[upcoming]!.last : first;
  };
  for (let first = 0; first < tokens.length; first = nodes.at(-1)!.last + 1) {
    let last = endOfUnit(first);
    let entity = entities[upcoming]?.first === first ? entities[upcoming] : undefined;
    while (isJoiningHyphen(sentence, last + 1)) {
      last = endOfUnit(last + 2);
      entity = undefined;
    }
    const isJoined = mayJoin({ first, last });
    nodes.push(
      new Node(
        nodes.length,
        sentence,
        { first, last: isJoined ? last : first },
        isJoined ? entity : undefined,
      ),
    );
  }
  return nodes;
}

function isJoiningHyphen({ tokens }: Sentence, index: number): boolean {
  const hyphen = tokens[index];
  if (hyphen?.word.plain !== '-' || index + 1 === tokens.length) return false;
  return (
    hyphen.tag === 'HYPH' ||
    (tokens[index - 1]!.end === hyphen.start && hyphen.end === tokens[index + 1]!.start)
  );
}
