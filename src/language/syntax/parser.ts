/**
 * A greedy dependency parser in the arc-hybrid system (Kuhlmann, Gómez-Rodríguez and Satta, 2011). It reads
 * the nodes once, and at each step shifts the next onto a stack or attaches the stack's top to a neighbour.
 */

import type { Tag } from '../analysis/tags.js';
import type { Weights } from '../models/linear-model.js';
import { Features, MOST_CLASSES, normalize, score, shippedWeights } from '../models/linear-model.js';
import type { Label, Node } from './nodes.js';
import { LABELS } from './nodes.js';
import type { ParserState } from './parser-features.js';
import { describeArc, describeState } from './parser-features.js';

export const [SHIFT, ATTACH_TO_NEXT, ATTACH_TO_STACK] = [0, 1, 2] as const;
const ALL_MOVES = [SHIFT, ATTACH_TO_NEXT, ATTACH_TO_STACK];
const MOVES_OF_ONE = [SHIFT, ATTACH_TO_NEXT];
const ALL_LABELS = LABELS.map((_, index) => index);
/** Function words and punctuation have few labels to choose from, which saves most of the labelling work. */
const FEW_LABELS: readonly (readonly [tags: Tag[], labels: Label[]])[] = [
  [[',', '.', ':', '``', "''", '-LRB-', '-RRB-'], ['punct']],
  [['CC'], ['cc']],
  [['POS'], ['case']],
  [['PRP$'], ['nmod:poss']],
  [['MD'], ['aux', 'conj', 'ccomp']],
  [['TO'], ['mark', 'case', 'fixed']],
  [['IN'], ['case', 'mark', 'fixed', 'advmod', 'compound:prt', 'obl']],
  [['DT'], ['det', 'nsubj', 'nsubj:pass', 'obj', 'obl', 'nmod']],
  [['PRP'], ['nsubj', 'nsubj:pass', 'obj', 'iobj', 'obl', 'nmod', 'expl', 'conj']],
];
const LABELS_BY_TAG = new Map(
  FEW_LABELS.flatMap(([tags, labels]) =>
    tags.map((tag) => [tag, labels.map((label) => LABELS.indexOf(label))] as const),
  ),
);

/** Sees each decision in training. */
export interface ParseTeacher {
  /** Gives the move to make. */
  move(state: ParserState, features: Features, moves: readonly number[], chances: Float64Array): number;
  label(dependent: Node, features: Features, labels: readonly number[], chances: Float64Array): void;
}

export interface ParserWeights {
  readonly moves: Weights;
  readonly labels: Weights;
}

const moveWeights = shippedWeights('parser-moves');
const labelWeights = shippedWeights('parser-labels');
const features = new Features();
const scores = new Float64Array(MOST_CLASSES);

/** Links the nodes into a tree. */
export function parse(
  nodes: readonly Node[],
  weights: ParserWeights = { moves: moveWeights(), labels: labelWeights() },
  teacher?: ParseTeacher,
): void {
  const state: ParserState = { nodes, stack: [], next: 0 };
  const { stack } = state;
  while (state.next < nodes.length || stack.length > 1) {
    const move = chooseMove(state, weights.moves, teacher);
    if (move === SHIFT) {
      stack.push(nodes[state.next++]!);
    } else {
      const dependent = stack.pop()!;
      attach(dependent, move === ATTACH_TO_NEXT ? nodes[state.next]! : stack.at(-1)!);
      chooseLabel(state, dependent, weights.labels, teacher);
    }
  }
}

function chooseMove(state: ParserState, weights: Weights, teacher?: ParseTeacher): number {
  const { nodes, stack, next } = state;
  if (stack.length === 0) return SHIFT;
  if (next === nodes.length) return ATTACH_TO_STACK;

  const moves = stack.length > 1 ? ALL_MOVES : MOVES_OF_ONE;
  describeState(state, features);
  score(weights, features, moves, scores);
  const best = normalize(scores, moves.length);
  const top = stack.at(-1)!;
  // A shift rules out two arcs: from the top to the next node, and from the next node to anything under the top.
  const affected =
    best === SHIFT && scores[ATTACH_TO_STACK]! > scores[ATTACH_TO_NEXT]! && stack.length > 1
      ? nodes[next]!
      : top;
  affected.confidence *= scores[best]!;
  return teacher ? teacher.move(state, features, moves, scores) : moves[best]!;
}

function attach(dependent: Node, head: Node): void {
  dependent.head = head;
  if (dependent.index > head.index) {
    head.children.push(dependent);
  } else {
    head.children.unshift(dependent);
    head.leftCount++;
  }
}

function chooseLabel(state: ParserState, dependent: Node, weights: Weights, teacher?: ParseTeacher): void {
  const labels = LABELS_BY_TAG.get(dependent.tag) ?? ALL_LABELS;
  let best = 0;
  if (labels.length > 1) {
    describeArc(state, dependent, features);
    score(weights, features, labels, scores);
    best = normalize(scores, labels.length);
    dependent.confidence *= scores[best]!;
    teacher?.label(dependent, features, labels, scores);
  }
  dependent.labelId = labels[best]!;
  dependent.label = LABELS[dependent.labelId]!;
}
