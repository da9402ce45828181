/** The statements that an asserted clause makes about its subject. */

import { isName } from '../analysis/sentences.js';
import { isRole } from '../analysis/words.js';
import { isNoun, isVerb } from '../relations/clauses.js';
import type { Clause } from '../relations/clauses.js';
import type { Tree } from '../relations/tree.js';
import type { Node } from '../syntax/nodes.js';
import { argumentAt, conjunctsOf, isExact, nameAt } from './arguments.js';
import { describe, isDescription } from './descriptions.js';
import { formsOf, wordCountOf } from './noun-phrases.js';
import type { Relation, Statement } from './statement.js';
import type { Subject } from './subjects.js';
import { determinerOf, lemmaOfNode, nounFieldOf, prepositionOf, startOf, wordSet } from './word-lists.js';

/** With these, subject and object alone say something else than the sentence: "called Smith (a liar)". */
const INCOMPLETE_VERBS = wordSet(`call consider deem find keep let put set get give take turn see want need
  mean urge describe regard view treat help allow enable cause force bring send`);
/** In "provides teachers with tools", what is provided follows "with". */
const GIVING_VERBS = wordSet('provide supply equip present');
const PREPOSITIONS = wordSet(
  'in at on to from with for by as of into near since until over against about under through across during within',
);
/** A bare participle of these tells of a lasting state: "Acme, based in Graz". */
const LASTING = wordSet(
  'based located headquartered situated known called owned used led run operated listed maintained taught managed coordinated supervised',
);
/** These keep an object in the passive: "was tried and fined £100". */
const PASSIVE_WITH_OBJECT = wordSet(
  'awarded granted offered paid fined named elected appointed crowned declared made promised handed denied assigned',
);
/** In "was born in Graz and …", these alone share the "was". */
const UPBRINGING = wordSet('raised bred brought educated schooled trained baptised baptized named');
/** An object of up to this many words may become part of a relation: "joined Acme in". */
const MOST_INNER_WORDS = 2;

/** A relation that still lacks its object. */
type Start = Omit<Relation, 'object'>;

export function clauseStatements(tree: Tree, clause: Clause, subject: Subject): Statement[] {
  const { predicate, link, auxiliaries } = clause;
  if (link === 'main-clause' && predicate.tag !== 'VBN') return [];
  const about = { subject: subject.thing, confidence: predicate.confidence * subject.confidence };
  if (predicate.child('cop')) {
    const isPast = auxiliaries.some(({ word }) => /^(?:was|were|been)$/.test(word.plain));
    return fromCopula(tree, predicate, { ...about, relation: isPast ? 'was' : 'is' });
  }
  const relation = verbPhraseOf(tree, clause);
  return relation && isSelfContained(predicate) ? fromVerb(tree, predicate, { ...about, relation }) : [];
}

function extended(start: Start, words: string): Start {
  return { ...start, relation: `${start.relation} ${words}` };
}

function fromCopula(tree: Tree, predicate: Node, start: Start): Statement[] {
  if (predicate.child('case')) {
    return isName(predicate.entity) && !predicate.child('advmod')
      ? withPreposition(tree, predicate, start)
      : [];
  }
  if (predicate.tag === 'JJ') {
    const complement = predicate.childrenBy('obl').find((part) => startOf(part) === predicate.index + 1);
    const isPlain = complement && !predicate.child('advmod', 'obl:unmarked', 'ccomp', 'xcomp', 'advcl');
    return isPlain ? withPreposition(tree, complement, extended(start, tree.textOf([predicate]))) : [];
  }
  const isBare = predicate.tag === 'NN' && !predicate.child('det', 'nmod:poss', 'nmod');
  // "a short trip away" is a distance, and in "a travel and booking site" the first noun is a modifier.
  const isDistance = predicate.childrenBy('advmod').some(({ index }) => index === predicate.index + 1);
  const isModifier =
    !isRole(predicate.word) &&
    predicate
      .childrenBy('conj')
      .some((other) => isNoun(other) && other.index <= predicate.index + 4 && !other.child('det'));
  if (isBare || isDistance || isModifier || !isDescription(predicate)) return [];
  const { subject, relation: verb, confidence } = start;
  return conjunctsOf(predicate)
    .filter((noun) => noun.tag === predicate.tag)
    .flatMap((noun) =>
      describe(tree, {
        subject,
        noun,
        verb,
        confidence: confidence * (noun === predicate ? 1 : noun.confidence),
      }),
    );
}

function isSelfContained(verb: Node): boolean {
  const objects = verb.childrenBy('obj');
  if (objects.length > 1 || objects.some(({ index }) => index < verb.index)) return false;
  const isIncomplete = INCOMPLETE_VERBS.has(lemmaOfNode(verb)) && !verb.child('compound:prt');
  return !isIncomplete && !verb.child('ccomp', 'xcomp', 'iobj', 'expl');
}

function fromVerb(tree: Tree, verb: Node, start: Start): Relation[] {
  const object = verb.child('obj');
  if (!object) return circumstancesOf(verb, start).flatMap((node) => withPreposition(tree, node, start));

  const gift = [...verb.childrenBy('obl'), ...object.childrenBy('nmod')].find(
    (node) => prepositionOf(node) === 'with',
  );
  const isRecipient = nounFieldOf(object) === 'person' || gift?.head === verb;
  if (isRecipient && GIVING_VERBS.has(lemmaOfNode(verb))) {
    return gift && lemmaOfNode(verb) === 'provide' ? relate(tree, gift, start) : [];
  }

  const measures = lemmaOfNode(verb) === 'have' ? fromMeasure(tree, object, start) : [];
  if (measures.length > 0) return measures;

  const direct = relate(tree, object, start);
  const inner = isName(object.entity) ? nameAt(tree, object)?.label : formsOf(tree, object)[0];
  const isSimple = !object.child('conj', 'acl', 'acl:relcl', 'appos', 'nmod:poss', 'nummod');
  if (!inner || !isSimple || wordCountOf(inner) > MOST_INNER_WORDS) return direct;
  const further = [...(direct.length === 0 ? object.childrenBy('nmod') : []), ...obliquesOf(verb)].filter(
    (node) => {
      const isValue = node.entity !== undefined && !isName(node.entity);
      const follows = node.entity !== undefined && startOf(node) === object.index + 1;
      return (follows || (isValue && isName(object.entity))) && prepositionOf(node) !== 'as';
    },
  );
  const longer = { ...extended(start, inner), confidence: start.confidence * object.confidence };
  return [...direct, ...further.flatMap((node) => withPreposition(tree, node, longer))];
}

/** In "was designed by Ann and opened in 1913", the year is the second verb's, whatever the parser chose. */
function obliquesOf(verb: Node): Node[] {
  const next = verb.childrenBy('conj').find(isVerb);
  const isShared = next === undefined || next.index === verb.index + 2;
  return verb.childrenBy('obl').filter(({ index }) => isShared || index < next.index);
}

/** "has a population of 545,000". */
function fromMeasure(tree: Tree, noun: Node, start: Start): Relation[] {
  const amount = noun.child('nmod');
  const [measure] = formsOf(tree, noun);
  if (!measure || amount?.entity?.type !== 'quantity' || prepositionOf(amount) !== 'of') return [];
  const isQualified = noun.childrenBy('nmod').length > 1 || noun.head!.child('obl') !== undefined;
  if (isQualified || !isExact(amount) || determinerOf(noun) !== 'a') return [];
  const { value, unit } = amount.entity;
  return [{ ...extended(start, measure), object: { kind: 'quantity', value, unit } }];
}

/** The phrase right after a verb is its complement. Later ones stand alone only in "was founded by Ann in 1990". */
function circumstancesOf(verb: Node, { relation }: Start): Node[] {
  const particle = verb.child('compound:prt');
  const end = particle?.index === verb.index + 1 ? particle.index : verb.index;
  const all = obliquesOf(verb);
  const next = all.find((node) => startOf(node) === end + 1);
  const isPassive = /^(?:is|was) \S+(?<!ing)\b/.test(relation);
  if (!isPassive || (next && !next.entity)) return next ? [next] : [];
  return all.filter(({ entity, index }) => entity?.type === 'date' || (entity && index > verb.index));
}

/** The verb without the auxiliaries of aspect, so that "has acquired" and "acquired" are one relation. */
function verbPhraseOf(tree: Tree, { predicate, auxiliaries, link }: Clause): string | undefined {
  const plainOf = (nodes: readonly Node[]): string => nodes.map(({ word }) => word.plain).join(' ');
  const words = plainOf([predicate, ...predicate.childrenBy('compound:prt')]);
  const helpers = plainOf(auxiliaries);
  if (
    predicate.first !== predicate.last ||
    (predicate.word.hasCapital && predicate.index > 0) ||
    lemmaOfNode(predicate) === 'be' ||
    helpers.includes('being')
  ) {
    return undefined;
  }
  if (helpers.includes('been') && predicate.tag === 'VBG') return undefined;
  if (link === 'coordinated' && turnsActive(predicate, auxiliaries)) return words;
  if (/\b(?:was|were|been)\b/.test(helpers)) return `was ${words}`;
  if (/\b(?:is|are)\b/.test(helpers)) return `is ${words}`;
  if (/\b(?:has|have|had)\b/.test(helpers)) return words;
  if (helpers !== '' || predicate.tag === 'VBG' || predicate.tag === 'VB') return undefined;

  const hasAgent =
    tree.wordAt(predicate.index + 1) === 'by' &&
    predicate.childrenBy('obl').some(({ entity }) => isName(entity));
  if (link !== 'noun' && link !== 'main-clause' && !hasAgent) return words;
  return predicate.child('obj') ? undefined : `${LASTING.has(predicate.word.plain) ? 'is' : 'was'} ${words}`;
}

/** "was born in Kochi and studied physics": a past tense that looks like a participle, after a passive. */
function turnsActive(verb: Node, auxiliaries: readonly Node[]): boolean {
  const { plain } = verb.word;
  if (!plain.endsWith('ed') || auxiliaries.some(({ head }) => head === verb)) return false;
  if (verb.child('obj')) return !PASSIVE_WITH_OBJECT.has(plain);
  return verb.head?.word.plain === 'born' && !UPBRINGING.has(plain);
}

function withPreposition(tree: Tree, node: Node, start: Start): Relation[] {
  const preposition = prepositionOf(node);
  return PREPOSITIONS.has(preposition) ? relate(tree, node, extended(start, preposition)) : [];
}

function relate(tree: Tree, node: Node, start: Start): Relation[] {
  return conjunctsOf(node).flatMap((member) => {
    const object = argumentAt(tree, member);
    const confidence = start.confidence * node.confidence * (member === node ? 1 : member.confidence);
    return object ? [{ ...start, object, confidence }] : [];
  });
}
