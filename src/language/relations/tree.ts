import type { Sentence } from '../analysis/sentences.js';
import { textOf } from '../analysis/sentences.js';
import type { Node } from '../syntax/nodes.js';
import { nodesOf } from '../syntax/nodes.js';
import { parse } from '../syntax/parser.js';

/** Longer runs of words are lists or code. They get no nodes. */
const LONGEST_SENTENCE = 120;

/** A parsed sentence. */
export class Tree {
  readonly nodes: readonly Node[];

  constructor(readonly sentence: Sentence) {
    this.nodes = sentence.tokens.length <= LONGEST_SENTENCE ? nodesOf(sentence) : [];
    parse(this.nodes);
  }

  /** The nodes' words in the sentence's order and spacing, without punctuation at either end. */
  textOf(nodes: readonly Node[]): string {
    const { tokens } = this.sentence;
    const sorted = nodes.toSorted((one, other) => one.index - other.index);
    const isWord = (node: Node): boolean => node.label !== 'punct';
    const kept = sorted.slice(sorted.findIndex(isWord), sorted.findLastIndex(isWord) + 1);
    return kept
      .map((node, index) => {
        const touches = index === 0 || tokens[kept[index - 1]!.last]!.end === tokens[node.first]!.start;
        return (touches ? '' : ' ') + textOf(this.sentence, node.first, node.last);
      })
      .join('');
  }

  /** The plain form of the node at a place, or nothing past either end. */
  wordAt(index: number): string {
    return this.nodes[index]?.word.plain ?? '';
  }

  /** Whether a comma, bracket or dash comes before the node's phrase. */
  isSetOff(node: Node): boolean {
    const [first] = node.subtree((child) => child.label !== 'punct');
    return /^(?:[,(;:]|--)$/.test(this.wordAt(first!.index - 1));
  }
}
