/** The statements that an asserted clause makes about its subject. */
import { isName } from '../analysis/sentences.js';
import type { Clause } from '../relations/clauses.js';
import { clausePartsOf, isNoun } from '../relations/clauses.js';
import type { Tree } from '../relations/tree.js';
import type { Node } from '../syntax/nodes.js';
import {
  argumentAt,
  conjunctsOf,
  determinerOf,
  formsOf,
  nameAt,
  phraseAt,
  prepositionOf,
} from './arguments.js';
import { describe, isDescription } from './descriptions.js';
import type { Relation, Statement, Thing } from './statement.js';
import { lemmaOfNode, wordSet } from './vocabulary.js';

/** With these, subject and object alone say something else than the sentence: "called Smith (a liar)". */
const INCOMPLETE_VERBS =
  wordSet(`call consider deem find keep leave let put set get give take turn see want need mean urge
  describe regard view treat help allow enable cause force bring send`);
const PREPOSITIONS = wordSet(
  'in at on to from with for by as of into near since until over against about under through across during within',
);
/** A bare participle of these tells of a lasting state: "Acme, based in Graz". */
const LASTING = wordSet(
  'based located headquartered situated known called owned used led run operated listed maintained',
);

export interface Subject {
  readonly thing: Thing;
  readonly confidence: number;
}

export function subjectsOf(tree: Tree, clause: Clause): Subject[] {
  const { subject, link } = clause;
  return (link === 'noun' || link === 'relative' ? [subject] : conjunctsOf(subject)).flatMap((node) => {
    const thing =
      referentOf(tree, node, clause) ??
      (link === 'noun' || link === 'relative' ? undefined : generalSubject(tree, node));
    return thing ? [{ thing, confidence: node.confidence }] : [];
  });
}

/** The name that a subject stands for: its own, or the one that it is said to be. */
function referentOf(tree: Tree, node: Node, { predicate }: Clause): Thing | undefined {
  if (!isDescription(node)) return nameAt(tree, node);
  const isPredicate = node.child('cop') && determinerOf(node) === 'a' && !node.child('case');
  const described = node.label === 'appos' ? node.head : isPredicate ? node.child('nsubj') : undefined;
  const other = predicate.head === node ? described : node.child('appos');
  return other && !other.child('conj') && node.tag !== 'NNS' ? nameAt(tree, other) : undefined;
}

/** "Acme's board" and "night trains" can stand alone. Unlike an object, a subject may lose none of its words. */
function generalSubject(tree: Tree, node: Node): Thing | undefined {
  const phrase = node.entity || node.child('det') ? undefined : phraseAt(tree, node);
  const whole = tree.textOf(node.subtree((part) => part.label !== 'det'));
  return phrase?.label.includes(' ') && phrase.label.toLowerCase() === whole.toLowerCase()
    ? { ...phrase, variants: [] }
    : undefined;
}

export function clauseStatements(tree: Tree, clause: Clause, subject: Subject): Statement[] {
  const { predicate, link } = clause;
  if (link === 'main-clause' && predicate.tag !== 'VBN') return [];
  const read = predicate.child('cop') ? fromCopula : fromVerb;
  return read(tree, clause, subject.thing, predicate.confidence * subject.confidence);
}

function fromCopula(
  tree: Tree,
  { predicate, auxiliaries }: Clause,
  subject: Thing,
  confidence: number,
): Statement[] {
  const verb = auxiliaries.some(({ word }) => /^(?:was|were|been)$/.test(word.plain)) ? 'was' : 'is';
  const preposition = prepositionOf(predicate);
  if (preposition !== '') {
    const object =
      PREPOSITIONS.has(preposition) && !predicate.child('advmod') ? nameAt(tree, predicate) : undefined;
    return object ? [{ subject, relation: `${verb} ${preposition}`, object, confidence }] : [];
  }
  if (predicate.tag === 'JJ') {
    const [complement] = clausePartsOf(predicate).filter(
      (part) => part.label === 'obl' && part.subtree()[0]!.index === predicate.index + 1,
    );
    const isPlain = complement && !predicate.child('advmod', 'obl:unmarked');
    return isPlain
      ? withPreposition(tree, complement, {
          subject,
          relation: `${verb} ${tree.textOf([predicate])}`,
          confidence,
        })
      : [];
  }
  if (!isNoun(predicate) || !isDescription(predicate)) return [];
  const isBare = !predicate.child('det', 'nmod:poss', 'nmod') && predicate.tag === 'NN';
  const isPeer = (noun: Node): boolean => noun === predicate || noun.tag === predicate.tag;
  return isBare
    ? []
    : conjunctsOf(predicate)
        .filter(isPeer)
        .flatMap((noun) =>
          describe(tree, {
            subject,
            noun,
            verb,
            confidence: confidence * (noun === predicate ? 1 : noun.confidence),
          }),
        );
}

function fromVerb(tree: Tree, clause: Clause, subject: Thing, confidence: number): Statement[] {
  const { predicate } = clause;
  const verb = verbPhraseOf(tree, clause);
  const [object, ...extraObjects] = predicate.childrenBy('obj');
  if (!verb || extraObjects.length > 0 || predicate.child('ccomp', 'xcomp', 'iobj', 'expl')) return [];
  if (INCOMPLETE_VERBS.has(lemmaOfNode(predicate)) && !predicate.child('compound:prt')) return [];
  const start = { subject, relation: verb, confidence };
  const circumstances = predicate.childrenBy('obl');
  const isDate = (node: Node): boolean => node.entity?.type === 'date';

  if (!object) {
    const next = circumstances.find((node) => node.subtree()[0]!.index === endOfVerb(predicate) + 1);
    const isPassive = /^(?:is|was) \S+(?<!ing)\b/.test(verb);
    const usable = circumstances.filter(
      (node) =>
        node === next ||
        (isPassive &&
          node.entity &&
          (!next || next.entity) &&
          (isDate(node) || node.index > predicate.index)),
    );
    return usable.flatMap((node) => withPreposition(tree, node, start));
  }
  if (object.index < predicate.index) return [];
  const direct = relate(tree, object, start);
  // "joined Acme in 1990" and "won a medal at the Olympics": the object becomes part of the relation.
  const [form] = isName(object.entity) ? [nameAt(tree, object)?.label] : (formsOf(tree, object) ?? []);
  if (!form || form.split(' ').length > 2 || object.child('conj', 'acl', 'acl:relcl', 'appos')) return direct;
  const follower = [...object.childrenBy('nmod'), ...circumstances].find(
    (node) => node.subtree()[0]!.index === object.index + 1,
  );
  const isWanted =
    follower?.entity && (direct.length === 0 || follower.label === 'obl') && !object.child('nmod:poss');
  const longer = { subject, relation: `${verb} ${form}`, confidence: confidence * object.confidence };
  const values = circumstances.filter(
    (node) => node !== follower && node.entity && !isName(node.entity) && isName(object.entity),
  );
  return [
    ...direct,
    ...[...(isWanted ? [follower] : []), ...values].flatMap((node) => withPreposition(tree, node, longer)),
  ];
}

function endOfVerb(verb: Node): number {
  const particle = verb.child('compound:prt');
  return particle?.index === verb.index + 1 ? particle.index : verb.index;
}

/** The verb without the auxiliaries of aspect, so that "has acquired" and "acquired" are one relation. */
function verbPhraseOf(tree: Tree, { predicate, auxiliaries, link }: Clause): string | undefined {
  const { plain } = predicate.word;
  const words = [plain, ...predicate.childrenBy('compound:prt').map(({ word }) => word.plain)].join(' ');
  const forms = auxiliaries.map(({ word }) => word.plain).join(' ');
  if (predicate.first !== predicate.last || lemmaOfNode(predicate) === 'be' || /\bbeing\b/.test(forms))
    return undefined;
  if (/\b(?:was|were|been)\b/.test(forms)) return `was ${words}`;
  if (/\b(?:is|are)\b/.test(forms)) return `is ${words}`;
  if (/\b(?:has|have|had)\b/.test(forms)) return words;
  if (forms !== '' || predicate.tag === 'VBG' || predicate.tag === 'VB') return undefined;
  const isParticiple =
    link === 'noun' ||
    link === 'main-clause' ||
    predicate
      .childrenBy('obl')
      .some((agent) => tree.wordAt(predicate.index + 1) === 'by' && isName(agent.entity));
  if (isParticiple)
    return predicate.child('obj') ? undefined : `${LASTING.has(plain) ? 'is' : 'was'} ${words}`;
  return words;
}

type Start = Omit<Relation, 'object'>;

function withPreposition(tree: Tree, node: Node, start: Start): Relation[] {
  const preposition = prepositionOf(node);
  if (!PREPOSITIONS.has(preposition)) return [];
  return relate(tree, node, { ...start, relation: `${start.relation} ${preposition}` });
}

function relate(tree: Tree, node: Node, start: Start): Relation[] {
  return conjunctsOf(node).flatMap((member) => {
    const object = argumentAt(tree, member);
    const confidence = start.confidence * node.confidence * (member === node ? 1 : member.confidence);
    return object ? [{ ...start, object, confidence }] : [];
  });
}
