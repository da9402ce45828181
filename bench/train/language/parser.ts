/** Trains the parser with a dynamic oracle (Goldberg and Nivre, 2013), so that it learns to recover from its mistakes. */

import type { TokenRange } from '../../../dist/language/analysis/name-candidates.js';
import { NAME_TYPES } from '../../../dist/language/analysis/names.js';
import type { Sentence } from '../../../dist/language/analysis/sentences.js';
import { entitiesIn } from '../../../dist/language/analysis/sentences.js';
import { tagTokens } from '../../../dist/language/analysis/tagger.js';
import { LABELS, Node, nodesOf } from '../../../dist/language/syntax/nodes.js';
import type { ParserState } from '../../../dist/language/syntax/parser-features.js';
import type { ParserWeights, ParseTeacher } from '../../../dist/language/syntax/parser.js';
import { ATTACH_TO_NEXT, parse, SHIFT } from '../../../dist/language/syntax/parser.js';
import { Learner, seededRandom, shuffled } from './learner.js';
import type { HeldOutTagger } from './tagger.js';
import { tokensOf } from './tagger.js';
import type { TreebankSentence } from './treebank.js';

const PASSES = 12;
/** The treebank is mostly mail and reviews. Passing this share of its nouns and pronouns off as names brings it closer to web pages. */
const RENAMED_SHARE = 0.3;
const MERGED_LABELS: Record<string, string> = {
  'obl:agent': 'obl',
  'nsubj:outer': 'nsubj',
  'csubj:pass': 'csubj',
  'advcl:relcl': 'advcl',
  'det:predet': 'det',
  'cc:preconj': 'cc',
  'nmod:desc': 'compound',
  flat: 'compound',
};

interface Example {
  /** Gives new, unlinked nodes each time. */
  nodes(random?: () => number): Node[];
  /** For each node. */
  readonly heads: readonly number[];
  readonly labels: readonly number[];
}

function exampleOf(gold: TreebankSentence, tag: HeldOutTagger): Example {
  const tokens = tokensOf(gold);
  tag(gold.id, tokens);
  const sentence: Sentence = {
    source: gold.text,
    tokens,
    entities: entitiesIn(tokens),
  };
  const exits = ({ first, last }: TokenRange) =>
    gold.words.slice(first, last + 1).filter(({ head }) => head < first || head > last);
  // "New York" in "New York office" may have both words attached to "office", and is still a unit.
  const mayJoin = (range: TokenRange): boolean => new Set(exits(range).map(({ head }) => head)).size === 1;
  const nodes = nodesOf(sentence, mayJoin);
  const arcs = nodes.map((node) => exits(node).at(-1)!);
  return {
    nodes: (random) =>
      nodesOf(sentence, mayJoin).map((node) => {
        const isNominal =
          /^(?:NNS?|PRP)$/.test(node.tag) &&
          /^(?:nsubj|obj|obl|nmod$|root|conj)/.test(arcs[node.index]!.label);
        if (!random || !isNominal || random() >= RENAMED_SHARE) return node;
        const type = NAME_TYPES[Math.floor(random() * NAME_TYPES.length)]!;
        return new Node(node.index, sentence, node, {
          first: node.first,
          last: node.last,
          type,
          confidence: 1,
        });
      }),
    heads: arcs.map(({ head }) => nodes.findIndex(({ first, last }) => first <= head && head <= last)),
    labels: arcs.map(({ label }) =>
      Math.max((LABELS as readonly string[]).indexOf(MERGED_LABELS[label] ?? label), 0),
    ),
  };
}

/** How many arcs of the right tree a move makes unreachable. */
function costOf(move: number, { stack, next }: ParserState, heads: readonly number[]): number {
  const top = stack.at(-1)!.index;
  if (move === SHIFT) {
    const losesHead =
      heads[next] === -1 || (heads[next] !== top && stack.some(({ index }) => index === heads[next]));
    return Number(losesHead) + stack.filter(({ index }) => heads[index] === next).length;
  }
  const under = stack.at(-2)?.index ?? -1;
  const given = move === ATTACH_TO_NEXT ? next : under;
  const losesHead = heads[top] !== given && (heads[top] === under || heads[top]! >= next);
  return Number(losesHead) + heads.filter((head, index) => index >= next && head === top).length;
}

export function trainParser(sentences: readonly TreebankSentence[], tag: HeldOutTagger): ParserWeights {
  const examples = sentences.map((sentence) => exampleOf(sentence, tag));
  const moves = new Learner({
    hashBits: 21,
    rate: 0.1,
    damping: 4,
  });
  const labels = new Learner({ hashBits: 20, rate: 0.2, damping: 0.5 });
  const random = seededRandom();
  for (let pass = 0; pass < PASSES; pass++) {
    for (const example of shuffled(examples, random)) {
      const teacher: ParseTeacher = {
        move(state, features, choices, chances) {
          const costs = choices.map((move) => costOf(move, state, example.heads));
          const isRight = (move: number): boolean => costs[move] === Math.min(...costs);
          moves.correct(features, choices, chances, isRight);
          // The first pass keeps to the right path; later ones go where a draw from the model leads.
          const weighted = choices.map((move) => (pass > 0 || isRight(move) ? chances[move]! + 1e-9 : 0));
          let draw = random() * weighted.reduce((sum, chance) => sum + chance);
          return Math.max(
            weighted.findIndex((chance) => (draw -= chance) < 0),
            0,
          );
        },
        label({ index, head }, features, choices, chances) {
          if (head!.index !== example.heads[index]) return;
          labels.correct(features, choices, chances, (label) => label === example.labels[index]);
        },
      };
      parse(example.nodes(random), { moves: moves.weights, labels: labels.weights }, teacher);
    }
    if (pass >= PASSES / 2) for (const learner of [moves, labels]) learner.snapshot();
  }
  return { moves: moves.finish(), labels: labels.finish() };
}

/** The shares of nodes, punctuation aside, with the right head, and with the right head and label. */
export function attachmentScores(
  sentences: readonly TreebankSentence[],
  weights?: ParserWeights,
): { heads: number; labels: number } {
  const results = sentences.flatMap((sentence) => {
    const example = exampleOf(sentence, (_, tokens) => tagTokens(tokens));
    const nodes = example.nodes();
    parse(nodes, weights);
    return nodes
      .filter(({ index }) => LABELS[example.labels[index]!] !== 'punct')
      .map(({ index, head, label }) => ({
        hasHead: (head?.index ?? -1) === example.heads[index],
        hasLabel: label === LABELS[example.labels[index]!],
      }));
  });
  return {
    heads: results.filter(({ hasHead }) => hasHead).length / results.length,
    labels: results.filter(({ hasHead, hasLabel }) => hasHead && hasLabel).length / results.length,
  };
}
