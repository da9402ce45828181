/**
 * Whether a sentence itself vouches for a clause. It does not when the clause is negated, modal, conditional,
 * asked, quoted or put in someone's mouth. The parser errs, so telling words count wherever they stand.
 */

import type { Sentence } from '../analysis/sentences.js';
import type { Token } from '../analysis/tokens.js';
import type { Clause } from '../relations/clauses.js';
import { isVerb } from '../relations/clauses.js';
import type { Tree } from '../relations/tree.js';
import type { Node } from '../syntax/nodes.js';
import { lemmaOfNode, wordSet } from './word-lists.js';

/** These put a whole sentence in doubt, even what it takes for granted. */
const SUPPOSING = wordSet(
  `if unless whether suppose supposing imagine assuming assume pretend hypothetical hypothetically scenario fictional`,
);
/** These put its clauses in doubt. With "respectively", not every subject goes with every object. */
const HEDGES =
  wordSet(`according allegedly reportedly supposedly purportedly apparently seemingly presumably ostensibly arguably
  maybe perhaps possibly probably likely unlikely rumor rumors rumour rumours myth false untrue falsely wrongly mistakenly hoax
  neither nor nobody let's provided respectively`);
const REPORTING_VERBS =
  wordSet(`say tell claim allege argue assert believe think suggest suspect insist deny doubt report state
  add explain write note warn contend maintain estimate predict expect hope wish fear feel speculate rumor rumour hear
  accuse testify tweet guess reckon dream seem appear ask wonder recall`);
/** "Wrote a novel" and "added a wing" are plain acts; with an object of their own, these report nothing. */
const ALSO_PLAIN = wordSet('add write maintain report note explain hear recall predict appear');
const DENYING =
  wordSet(`not n't never no hardly scarcely barely rarely seldom almost nearly longer yet soon tomorrow instead
  unsuccessfully potentially`);
/** Clauses that open with these are taken to have happened. */
const FACTIVE_MARKS = wordSet('because although though after since while whereas');

/** Whether anything in a sentence can be believed, even what it takes for granted, such as an apposition. */
export function isSincere({ tokens, entities }: Sentence): boolean {
  const isInEntity = (index: number): boolean =>
    entities.some(({ first, last }) => first <= index && index <= last);
  const supposes = ({ word: { plain } }: Token, index: number): boolean =>
    (SUPPOSING.has(plain) || plain[0] === '?') && !isInEntity(index);
  const opensWithVerb = /^(?:MD|VB[DPZ])$/.test(tokens[0]!.tag) && !isInEntity(0);
  return !opensWithVerb && !tokens.some(supposes);
}

/** Which clauses a sincere sentence asserts. */
export class Stance {
  readonly #isHedged: boolean;
  readonly #reports: readonly Node[];
  readonly #quoted = new Set<Node>();

  constructor({ nodes }: Tree) {
    this.#isHedged = nodes.some(({ entity, word }) => !entity && HEDGES.has(word.plain));
    this.#reports = nodes.filter((node) => isReport(node, nodes[node.index - 1]));
    const marks = nodes.filter((node) => node.word.plain === '"');
    // A quotation may have opened in an earlier sentence.
    let isInside = marks[0]?.tag === "''";
    for (const node of nodes) {
      if (marks.includes(node)) isInside = !isInside;
      else if (isInside) this.#quoted.add(node);
    }
  }

  asserts({ predicate, auxiliaries }: Pick<Clause, 'predicate' | 'auxiliaries'>): boolean {
    if (this.#isHedged || this.#quoted.has(predicate)) return false;
    if (auxiliaries.some(isModal) || this.#reports.some((report) => !isSideRemark(report, predicate))) {
      return false;
    }
    return standsAlone(predicate);
  }
}

function isReport(node: Node, before: Node | undefined): boolean {
  if (!isVerb(node) || node.label === 'amod') return false;
  const lemma = lemmaOfNode(node);
  const isPlain =
    ALSO_PLAIN.has(lemma) && !node.child('ccomp', 'xcomp') && node.child('obj', 'obl') !== undefined;
  // "…, writes one visitor" has its subject after it.
  const subject = node.child('nsubj');
  const lacksSubject = subject === undefined || subject.child('cop') !== undefined;
  const isTag =
    node.label === 'parataxis' || (before?.word.plain === ',' && node.tag !== 'VBG' && lacksSubject);
  return REPORTING_VERBS.has(lemma) && (!isPlain || isTag);
}

/** A report leaves a clause untouched when it follows as an addition ("left and said why"), or is merely described by it. */
function isSideRemark(report: Node, predicate: Node): boolean {
  const describesSpeaker =
    predicate.head?.head === report && predicate.head.label === 'nsubj' && predicate.label.startsWith('acl');
  const isAddition = report.label === 'conj' || report.label === 'acl:relcl' || report.tag === 'VBG';
  return (
    describesSpeaker || (isAddition && report.index > predicate.index && report.child('ccomp') !== undefined)
  );
}

function isModal(node: Node): boolean {
  return node.tag === 'MD' || node.tag === 'TO' || /^(?:'d|'ll|wo|ca)$/.test(node.word.plain);
}

function isDenied(node: Node): boolean {
  return node.children.some(
    (child) => (DENYING.has(child.word.plain) && child.label !== 'cc') || isModal(child),
  );
}

/** Climbs to the root, through those links alone that keep a clause true. */
function standsAlone(node: Node): boolean {
  const { head, label } = node;
  const isAlternative = [node, ...node.childrenBy('conj')].some(
    (member) => member.child('cc')?.word.plain === 'or',
  );
  if (isDenied(node) || (isAlternative && isVerb(node))) return false;
  const mark = node.child('mark')?.word.plain;
  if (mark !== undefined && !FACTIVE_MARKS.has(mark)) return false;
  if (!head) return true;
  if (/^(?:ccomp|xcomp|csubj|dep)$/.test(label)) return false;
  if (label === 'advcl' && mark === undefined && node.tag !== 'VBN' && node.tag !== 'VBD') return false;
  return standsAlone(head);
}
