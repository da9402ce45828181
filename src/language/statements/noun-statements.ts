/** The statements that need no verb: appositions, titles, possessives, examples and "Austin, Texas". */

import { isName } from '../analysis/sentences.js';
import { isRole } from '../analysis/words.js';
import { lookUp } from '../models/lexicon.js';
import { isNoun } from '../relations/clauses.js';
import type { Tree } from '../relations/tree.js';
import type { Node } from '../syntax/nodes.js';
import { conjunctsOf, nameAt } from './arguments.js';
import { describe, isDescription } from './descriptions.js';
import { fromExample, fromKindOfPlace } from './examples.js';
import { namedThingOf } from './named-things.js';
import { formsOf, variantsAmong, wordCountOf } from './noun-phrases.js';
import type { NamedThing, Statement } from './statement.js';
import { WORD_ORDER_CONFIDENCE } from './statement.js';
import { fromTitle } from './titles.js';
import { isEmptyNoun, nounFieldOf, prepositionOf, startOf } from './word-lists.js';

const READERS = [
  fromApposition,
  fromTitle,
  fromNeighbour,
  fromPossessive,
  fromAddress,
  fromExample,
  fromKindOfPlace,
  fromBase,
];

export function nounStatements(tree: Tree, node: Node): Statement[] {
  const subject = nameAt(tree, node);
  return subject ? READERS.flatMap((read) => read(tree, node, subject)) : [];
}

/** "Ann Lee, a chemist at Acme," and "Acme's founder, Ann Lee,". */
function fromApposition(tree: Tree, node: Node, subject: NamedThing): Statement[] {
  const fits = (noun: Node): boolean => {
    const isIntroduced = subject.type === 'person' || noun.child('det', 'nmod:poss') !== undefined;
    return (
      isDescription(noun) &&
      noun.tag !== 'NNS' &&
      isIntroduced &&
      isRole(noun.word) === (subject.type === 'person')
    );
  };
  const read = (nouns: readonly Node[], confidence: number): Statement[] =>
    nouns.flatMap((noun) => describe(tree, { subject, noun, verb: 'is', confidence }));
  // A role right after a person's name describes that person, whatever the parser made of it.
  const role =
    subject.type === 'person' && tree.wordAt(node.index + 1) === ','
      ? phraseAfter(tree, node.index + 1)
      : undefined;
  const isAside =
    role && fits(role) && !role.label.startsWith('nsubj') && !role.child('cop', 'cc', 'case', 'appos');
  if (isAside && role.label !== 'appos' && role.child('det')) return read([role], WORD_ORDER_CONFIDENCE);
  if (node.child('conj')) return [];

  const after = node.childrenBy('appos').find((noun) => startOf(noun) === node.index + 2);
  // In "the chief of Acme, a small firm", the parser cannot tell which of the two is described.
  const isClear = tree.wordAt(node.index + 1) === ',' && (subject.type === 'person' || node.label !== 'nmod');
  if (after && isClear && fits(after)) {
    return read(
      conjunctsOf(after).filter((noun) => noun === after || isRole(noun.word)),
      after.confidence,
    );
  }
  const before = node.label === 'appos' && tree.wordAt(node.index - 1) !== '(' ? node.head! : undefined;
  const end =
    before?.subtree((part) => part.index < node.index && part.label !== 'punct').at(-1)!.index ?? -Infinity;
  return before && end >= node.index - 2 && fits(before) ? read([before], node.confidence) : [];
}

/** The head of the noun phrase that begins right after a place. */
function phraseAfter({ nodes }: Tree, index: number): Node | undefined {
  return nodes.slice(index + 1).findLast((node) => isNoun(node) && startOf(node) === index + 1);
}

/** Two names with one word between them: the types of both, and the relation that the word then means. */
const NEIGHBOURS: readonly (readonly [RegExp, string])[] = [
  [/^(?:organization|place) in place$/, 'is in'],
  [/^person (?:of|at|from) organization$/, 'is affiliated with'],
];

function fromNeighbour(tree: Tree, node: Node, subject: NamedThing): Statement[] {
  const word = tree.wordAt(node.index + 1);
  const other = tree.nodes[node.index + (tree.wordAt(node.index + 2) === 'the' ? 3 : 2)];
  if (!other || (other.head !== node && node.head !== other)) return [];
  const dependent = other.head === node ? other : node;
  const object = dependent.label.startsWith('nmod') ? nameAt(tree, other) : undefined;
  const relation = NEIGHBOURS.find(([pattern]) =>
    pattern.test(`${subject.type} ${word} ${object?.type}`),
  )?.[1];
  // In "opened Acme in Graz" and "met Ann at Acme", the place may belong to the verb.
  const isAmbiguous =
    (node.label === 'obj' && /^(?:in|at|from)$/.test(word)) || prepositionOf(node) === 'like';
  const confidence = WORD_ORDER_CONFIDENCE * dependent.confidence;
  return object && relation && !isAmbiguous ? [{ subject, relation, object, confidence }] : [];
}

/** "Women's Trail Shoe" says who it is for. */
const WEARERS = /^(?:Men|Women|Children|Kids|Boys|Girls|Ladies)$/;

/** "Acme's cloud platform" and "Acme's Orbit". */
function fromPossessive(tree: Tree, node: Node, subject: NamedThing): Statement[] {
  const owned = node.head;
  if (!owned || node.label !== 'nmod:poss' || isRole(owned.word) || isEmptyNoun(owned)) return [];
  if (WEARERS.test(subject.label)) return [];
  const confidence = WORD_ORDER_CONFIDENCE * node.confidence;
  if (isName(owned.entity)) {
    // "Dawson's Creek" is one name.
    const mayBeOneName = owned.first === owned.last && owned.word.entry.lowerCaseTags !== '';
    const object =
      mayBeOneName || subject.type === 'person' || owned.entity.type === 'person'
        ? undefined
        : nameAt(tree, owned);
    return object ? [{ subject, relation: 'has', object, confidence }] : [];
  }
  // "Acme's decision" is something that it did, and a lone noun would be one individual for all its owners.
  const isDeed =
    /^(?:act|event|feeling|motive|time|person)$/.test(nounFieldOf(owned)) ||
    owned.child('nmod', 'acl', 'conj') !== undefined;
  const [label, ...broader] = isDeed ? [] : formsOf(tree, owned);
  if (!label || wordCountOf(label) === 1 || !owned.child('compound')) return [];
  return [
    {
      subject,
      relation: 'has',
      object: { kind: 'phrase', label, variants: variantsAmong(broader) },
      confidence,
    },
  ];
}

/** "the Armonk-based IBM". */
function fromBase({ nodes, sentence }: Tree, node: Node, subject: NamedThing): Statement[] {
  const before = nodes[node.index - 1];
  if (before?.word.plain !== 'based' || subject.type === 'place' || node.label === 'compound') return [];
  const place = sentence.entities
    .filter(isName)
    .find(({ last, type }) => type === 'place' && last === before.last - 2);
  const object = place?.first === before.first ? namedThingOf(sentence, place) : undefined;
  return object ? [{ subject, relation: 'is based in', object, confidence: WORD_ORDER_CONFIDENCE }] : [];
}

/** "in Graz, Austria", unless it is part of a list. */
function fromAddress(tree: Tree, node: Node, subject: NamedThing): Statement[] {
  const { nodes } = tree;
  const region = nodes[node.index + 2];
  const isPlace = (other: Node | undefined): other is Node => other?.entity?.type === 'place';
  const isAddress =
    isPlace(node) && nodes[node.index - 1]?.tag === 'IN' && tree.wordAt(node.index + 1) === ',';
  if (!isAddress || !isPlace(region) || nodes.slice(region.index + 1, region.index + 4).some(isPlace)) {
    return [];
  }
  const object = nameAt(tree, region);
  const isLarge = ({ label }: NamedThing): boolean =>
    /Country|Region/.test(lookUp(label.toLowerCase()).category);
  return object && isLarge(object) && !isLarge(subject)
    ? [{ subject, relation: 'is in', object, confidence: WORD_ORDER_CONFIDENCE }]
    : [];
}
