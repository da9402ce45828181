/**
 * Open relation extraction in the manner of ClausIE (Del Corro and Gemulla, 2013): each clause of the
 * dependency tree, and each apposition, gives one tuple in the sentence's own words. Negation and modality
 * stay in the relation's words. `../statements` picks the far fewer plain facts from the same clauses.
 */

import type { Sentence } from '../analysis/sentences.js';
import { isName } from '../analysis/sentences.js';
import type { Node } from '../syntax/nodes.js';
import type { Clause } from './clauses.js';
import { clausePartsOf, clausesOf, isNegation, isNoun, isRelativePronoun, isVerb } from './clauses.js';
import { Tree } from './tree.js';

export interface OpenRelation {
  readonly subject: string;
  /** "be" stands for the verb that an apposition or a participle leaves out. */
  readonly relation: string;
  /** What follows the verb first, then the places and times that came before it. */
  readonly objects: readonly string[];
  /** From 0 to 1. It ranks tuples, and is no probability. */
  readonly confidence: number;
}

/** A clause that borrows its subject is more often misread, and more often says nothing on its own. */
const TRUST_BY_LINK = { own: 1, relative: 0.8, coordinated: 0.8, noun: 0.6, 'main-clause': 0.5 };
const TRUST_IN_APPOSITION = 0.6;
const TRUST_IN_FRAGMENT = 0.3;
/** Flattens the parser's probabilities, since a tuple with a misplaced word is still mostly right. */
const PARSER_WEIGHT = 0.1;

export function openRelationsOf(sentence: Sentence): OpenRelation[] {
  const tree = new Tree(sentence);
  const appositions = tree.nodes.filter((node) => node.label === 'appos' && isNoun(node.head!));
  return [
    ...clausesOf(tree.nodes).map((clause) => fromClause(tree, clause)),
    ...appositions.map((node) => fromApposition(tree, node)),
  ];
}

function fromClause(tree: Tree, clause: Clause): OpenRelation {
  const { predicate, subject, auxiliaries, link } = clause;
  const slots: Slots = { relation: [...auxiliaries], objects: [], fronted: [] };
  fillSlots(tree, clause, predicate, slots);
  const { head, label } = predicate;
  if (head && slots.objects.length === 0) {
    // "the post she held", and "It works, she said": the object is what the clause hangs on.
    if (label === 'acl:relcl' && link === 'own') slots.objects.push(nounPhrase(tree, head, predicate));
    if (label === 'parataxis') slots.objects.push(phrase(tree, head, [predicate]));
  }
  const opener = slots.objects[0]?.find((node) => node.label !== 'punct');
  if (opener && (opener.label === 'case' || opener.tag === 'TO')) {
    slots.relation.push(opener);
    slots.objects[0] = slots.objects[0]!.filter((node) => node !== opener);
  }

  const objects = [...slots.objects, ...slots.fronted].map((nodes) => tree.textOf(nodes)).filter(Boolean);
  const isParticiple = auxiliaries.length === 0 && link !== 'own' && /^VB[GN]$/.test(predicate.tag);
  const isFragment = objects.length === 0 || predicate.child('mark')?.tag === 'TO' || subject.tag[0] === 'W';
  return {
    subject: tree.textOf(nounPhrase(tree, subject, predicate)),
    relation: (isParticiple ? 'be ' : '') + tree.textOf(slots.relation),
    objects,
    confidence:
      TRUST_BY_LINK[link] *
      (isFragment ? TRUST_IN_FRAGMENT : 1) *
      (predicate.confidence * subject.confidence) ** PARSER_WEIGHT,
  };
}

interface Slots {
  readonly relation: Node[];
  readonly objects: Node[][];
  readonly fronted: Node[][];
}

/** Sorts a verb's dependents into the slots, and follows a chain such as "began to sell". */
function fillSlots(tree: Tree, clause: Clause, verb: Node, slots: Slots): void {
  const isCopular = verb.child('cop') !== undefined;
  const parts = isCopular ? clausePartsOf(verb) : verb.children;
  const takesComplement =
    verb.tag[0] === 'J' && parts.some((part) => part.index > verb.index && /obl|comp/.test(part.label));
  if (!isCopular) slots.relation.push(verb);
  else if (takesComplement) slots.relation.push(...phrase(tree, verb, parts));
  else slots.objects.push(phrase(tree, verb, parts));

  for (const part of parts.filter((other) => !isRelativePronoun(other) && other.tag !== 'WRB')) {
    const { label } = part;
    const follows = part.index > verb.index;
    const isLink = verb !== clause.predicate && /^(?:mark|aux|cop)/.test(label);
    const isInnerAdverb = label === 'advmod' && !follows && part.index > clause.subject.index;
    const isCloseClause =
      label === 'advcl' && follows && (slots.objects.length === 0 || !tree.isSetOff(part));
    if (isLink || isInnerAdverb || label === 'compound:prt' || isNegation(part)) {
      slots.relation.push(...part.subtree());
    } else if (label === 'xcomp' && isVerb(part) && slots.objects.length === 0) {
      fillSlots(tree, clause, part, slots);
    } else if (isCloseClause || /^(?:i?obj|[cx]comp|obl.*|nmod|advmod)$/.test(label)) {
      (follows ? slots.objects : slots.fronted).push(
        phrase(tree, part, label === 'ccomp' ? part.childrenBy('mark') : []),
      );
    }
  }
}

function fromApposition(tree: Tree, node: Node): OpenRelation {
  const head = node.head!;
  const texts = [nounPhrase(tree, head, node), phrase(tree, node)].map((nodes) => tree.textOf(nodes));
  const [subject, description] = isName(node.entity) && !isName(head.entity) ? texts.reverse() : texts;
  const confidence = TRUST_IN_APPOSITION * node.confidence ** PARSER_WEIGHT;
  return { subject: subject!, relation: 'be', objects: [description!], confidence };
}

/** A phrase without its asides, which give tuples of their own. */
function phrase(tree: Tree, top: Node, without: readonly Node[] = []): Node[] {
  const isAside = (node: Node): boolean =>
    node.label === 'parataxis' || (node.label.startsWith('acl') && tree.isSetOff(node));
  return top.subtree((node) => !without.includes(node) && !isAside(node));
}

/** A noun's own phrase, taken out of its clause, and cut where `user` begins if that hangs on it. */
function nounPhrase(tree: Tree, noun: Node, user: Node): Node[] {
  const outside = noun.children.filter(
    (child) =>
      /^(?:appos|cc|mark)$/.test(child.label) ||
      (child.label === 'case' && child.tag !== 'POS') ||
      (user.index > noun.index && child.subtree().at(-1)!.index >= user.index),
  );
  return phrase(tree, noun, [...clausePartsOf(noun), ...outside]);
}
