/** What a noun phrase says of the thing that it describes, after "is" or in apposition. */

import { isName } from '../analysis/sentences.js';
import { isRole } from '../analysis/words.js';
import { singularOf } from '../lemmas.js';
import { clausePartsOf } from '../relations/clauses.js';
import type { Tree } from '../relations/tree.js';
import type { Node } from '../syntax/nodes.js';
import { conjunctsOf, nameAt } from './arguments.js';
import { formsOf, wordCountOf } from './noun-phrases.js';
import type { Membership, Relation, Statement, Thing } from './statement.js';
import {
  determinerOf,
  isEmptyNoun,
  lemmaOfNode,
  nounFieldOf,
  prepositionOf,
  RELATIONAL_NOUNS,
  uncapitalized,
  wordSet,
} from './word-lists.js';

/** "A kind of bank" and "one of the banks" are banks. */
const TRANSPARENT_NOUNS = wordSet('kind type sort form species breed one');
const ROLE_PREPOSITIONS = wordSet('of at for in with from to on near');
const MOST_ROLE_WORDS = 3;
/** Praise and blame name no kind of thing. */
const VERDICTS =
  wordSet(`dream nightmare paradise heaven haven gem treasure treat pleasure joy delight breeze blast
  changer no-brainer bargain steal success failure disaster mess surprise disappointment standout`);

export interface Description {
  readonly subject: Thing;
  readonly noun: Node;
  /** "is" or "was". */
  readonly verb: string;
  readonly confidence: number;
}

/** Whether a node describes a thing and is no name of it. "a Joint Degree Program" only looks like a name. */
export function isDescription(node: Node): boolean {
  const { entity, word } = node;
  if (!isName(entity) || determinerOf(node) === 'a') return true;
  return entity.type === 'other' && isRole(word) && node.child('nmod') !== undefined;
}

/** "a professor at MIT" gives the class "professor" and the relation "is professor at". */
export function describe(tree: Tree, description: Description): Statement[] {
  const { noun } = description;
  const parts = clausePartsOf(noun);
  const complement = noun
    .childrenBy('nmod', 'obl')
    .find((child) => child.index > noun.index && !(parts.includes(child) && tree.isSetOff(child)));
  if (complement && prepositionOf(complement) === 'of' && TRANSPARENT_NOUNS.has(noun.word.plain)) {
    return isName(complement.entity) || noun.child('nmod:poss')
      ? []
      : describe(tree, { ...description, noun: complement });
  }
  const forms = noun.child('nummod') ? [] : formsOf(tree, noun);
  if (forms.length === 0) return [];
  return [...membership(description, forms, complement), ...roles(tree, description, forms, complement)];
}

/** "The largest" or "the first" is so only among some, which the sentence may go on to narrow. */
function isRanked(noun: Node): boolean {
  const words = noun.childrenBy('amod').flatMap((modifier) => modifier.subtree());
  return words.some(
    ({ tag, word }) => tag === 'JJS' || tag === 'RBS' || /^(?:first|second|third)$/.test(word.plain),
  );
}

function membership(
  { subject, noun, verb, confidence }: Description,
  forms: readonly string[],
  complement?: Node,
): Membership[] {
  const standsAlone =
    isRole(noun.word) || /^(?:organization|group|site|location|language)$/.test(nounFieldOf(noun));
  const needsComplement = complement !== undefined && prepositionOf(complement) === 'of' && !standsAlone;
  if (needsComplement || isEmptyNoun(noun) || RELATIONAL_NOUNS.has(noun.word.plain)) return [];
  // "was a village in 1200" holds no longer.
  const isDated = verb === 'was' && noun.children.some(({ entity }) => entity?.type === 'date');
  if (isDated || VERDICTS.has(lemmaOfNode(noun))) return [];
  const classes = isRanked(noun)
    ? forms.filter((form) => !/est |^(?:most|first|second|third) /i.test(form))
    : forms;
  const isOwned = noun.child('nmod:poss') !== undefined && noun.tag !== 'NNS';
  return classes.length === 0 || isOwned ? [] : [{ subject, classes: classes.map(singularOf), confidence }];
}

function roles(
  tree: Tree,
  { subject, noun, verb, confidence }: Description,
  forms: readonly string[],
  complement?: Node,
): Relation[] {
  const owner = noun.child('nmod:poss');
  const related = owner ?? complement;
  const preposition = owner ? 'of' : prepositionOf(complement ?? noun);
  const role = forms.find((form) => wordCountOf(form) <= MOST_ROLE_WORDS);
  if (
    !related ||
    !role ||
    !ROLE_PREPOSITIONS.has(preposition) ||
    (owner && complement) ||
    noun.tag === 'NNS'
  ) {
    return [];
  }
  if (isEmptyNoun(noun) && !/^(?:part|home)$/.test(noun.word.plain)) return [];
  if (isRanked(noun) && (role !== forms[0] || noun.child('acl', 'acl:relcl'))) return [];
  return conjunctsOf(related).flatMap((node) => {
    const object = nameAt(tree, node);
    return object
      ? [
          {
            subject,
            relation: `${verb} ${uncapitalized(role)} ${preposition}`,
            object,
            confidence: confidence * node.confidence,
          },
        ]
      : [];
  });
}
