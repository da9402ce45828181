/** The clauses of a parsed sentence, each with its subject, even where that stands outside the clause. */

import type { Node } from '../syntax/nodes.js';

export interface Clause {
  /** The main verb, or after "to be" the noun or adjective. */
  readonly predicate: Node;
  readonly subject: Node;
  /** Auxiliaries and "to be", including those shared with the clause before: "was born and raised". */
  readonly auxiliaries: readonly Node[];
  /** Where the subject came from. */
  readonly link: 'own' | 'relative' | 'coordinated' | 'noun' | 'main-clause';
}

const CLAUSE_LABELS = /^(?:conj|parataxis|ccomp|advcl|acl|acl:relcl|csubj|dep|appos)$/;
const CLAUSE_PART_LABELS = /^(?:[nc]subj.*|expl|cop|aux.*|mark|cc|advcl|parataxis|punct|obl.*|[cx]comp)$/;

export function isVerb(node: Node): boolean {
  return node.tag[0] === 'V';
}

export function isNoun(node: Node): boolean {
  return node.tag.startsWith('NN');
}

export function isRelativePronoun(node: Node): boolean {
  return !node.entity && /^(?:who|whom|which|that)$/.test(node.word.plain);
}

export function isNegation(node: Node): boolean {
  return /^(?:not|n't|never)$/.test(node.word.plain);
}

/** In "Ann is a chemist", "chemist" heads the clause too. These are its children that are no part of the noun phrase. */
export function clausePartsOf(node: Node): Node[] {
  const copula = node.child('cop');
  if (!copula) return [];
  return node.children.filter(
    (child) =>
      CLAUSE_PART_LABELS.test(child.label) ||
      child.index < copula.index ||
      isNegation(child) ||
      (child.label === 'conj' && (isVerb(child) || child.child('cop', 'nsubj') !== undefined)),
  );
}

export function clausesOf(nodes: readonly Node[]): Clause[] {
  return nodes.flatMap((node) => clauseAt(nodes, node) ?? []);
}

function clauseAt(nodes: readonly Node[], predicate: Node): Clause | undefined {
  const { head, label } = predicate;
  if (!isVerb(predicate) && !predicate.child('cop')) return undefined;
  const auxiliaries = predicate.childrenBy('aux', 'aux:pass', 'cop');
  const subject = predicate.child('nsubj', 'nsubj:pass', 'csubj');
  if (subject) {
    const antecedent = isRelativePronoun(subject) ? antecedentOf(nodes, subject) : undefined;
    return { predicate, subject: antecedent ?? subject, auxiliaries, link: antecedent ? 'relative' : 'own' };
  }
  if (!head || !CLAUSE_LABELS.test(label)) return undefined;
  if (label === 'acl:relcl') return { predicate, subject: head, auxiliaries, link: 'relative' };
  if (label === 'acl') return { predicate, subject: head, auxiliaries, link: 'noun' };

  let governor = head;
  // The parser may join a verb to the nearest noun, as in "works for Acme and lives in Graz".
  const isStray = (node: Node): boolean =>
    label === 'conj' && /^(?:obj|obl|nmod)$/.test(node.label) && /^VB[DZ]$/.test(predicate.tag);
  while (governor.label === 'xcomp' || isStray(governor)) governor = governor.head!;
  const main = clauseAt(nodes, governor);
  if (!main) return undefined;
  if (label !== 'conj') return { predicate, subject: main.subject, auxiliaries, link: 'main-clause' };
  const isFinite = auxiliaries.length > 0 || /^VB[DPZ]$/.test(predicate.tag);
  return {
    predicate,
    subject: main.subject,
    auxiliaries: isFinite ? auxiliaries : main.auxiliaries,
    link: 'coordinated',
  };
}

/** The noun that the parser hung the clause on or, where it chose a verb, the noun before the pronoun. */
function antecedentOf(nodes: readonly Node[], pronoun: Node): Node | undefined {
  const { head, label } = pronoun.head!;
  if (head && label === 'acl:relcl' && !isVerb(head)) return head;
  const before = nodes.slice(0, pronoun.index).findLast((node) => node.label !== 'punct');
  return head && before && isNoun(before) ? before : undefined;
}
