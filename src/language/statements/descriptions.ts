/** What a noun phrase says of the thing that it describes, be it after "is", in apposition or as a title. */
import { isRole } from '../analysis/capitalized-runs.js';
import { isName } from '../analysis/sentences.js';
import { singularOf } from '../lemmas.js';
import { clausePartsOf } from '../relations/clauses.js';
import type { Tree } from '../relations/tree.js';
import type { Node } from '../syntax/nodes.js';
import { conjunctsOf, determinerOf, formsOf, nameAt, prepositionOf } from './arguments.js';
import type { Statement, Thing } from './statement.js';
import { EMPTY_NOUNS, lemmaOfNode, wordSet } from './vocabulary.js';

const KIND_NOUNS = wordSet('kind type sort form species breed');
const ROLE_PREPOSITIONS = wordSet('of at for in with from to on near');

export interface Description {
  readonly subject: Thing;
  readonly noun: Node;
  /** "is" or "was". */
  readonly verb: string;
  readonly confidence: number;
}

/** "a professor at MIT" gives the class "professor" and the relation "is professor at". */
export function describe(tree: Tree, description: Description): Statement[] {
  const { subject, noun, verb, confidence } = description;
  const parts = clausePartsOf(noun);
  const complements = noun
    .childrenBy('nmod', 'obl')
    .filter((child) => child.index > noun.index && !(parts.includes(child) && tree.isSetOff(child)));
  const [complement] = complements;
  const preposition = complement ? prepositionOf(complement) : '';
  if (complement && preposition === 'of' && KIND_NOUNS.has(lemmaOfNode(noun)))
    return describe(tree, { ...description, noun: complement });

  const forms = formsOf(tree, noun);
  if (!forms || noun.child('nummod')) return [];
  const statements: Statement[] = [];
  const isEmpty = EMPTY_NOUNS.has(lemmaOfNode(noun));
  const owner = noun.child('nmod:poss');
  const isSuperlative = noun.children.some(
    (child) => child.tag === 'JJS' || /^(?:first|second|third)$/.test(child.word.plain),
  );
  if (
    !isEmpty &&
    !owner &&
    !isSuperlative &&
    (preposition !== 'of' || isRole(noun.word)) &&
    !/^(?:member|fan|friend|son|daughter|native)$/.test(noun.word.plain)
  ) {
    statements.push({ subject, classes: forms.map(singularOf), confidence });
  }

  const related = owner ?? (ROLE_PREPOSITIONS.has(preposition) ? complement : undefined);
  if (
    !related ||
    (isEmpty && noun.word.plain !== 'part' && noun.word.plain !== 'home') ||
    (owner && complement) ||
    noun.tag === 'NNS'
  )
    return statements;
  const role = forms.find((form) => form.split(' ').length <= 3);
  for (const node of role && !(isSuperlative && (role !== forms[0] || noun.child('acl', 'acl:relcl')))
    ? conjunctsOf(related)
    : []) {
    const object = nameAt(tree, node);
    const relation = `${verb} ${role} ${owner ? 'of' : preposition}`;
    if (object) statements.push({ subject, relation, object, confidence: confidence * node.confidence });
  }
  return statements;
}

/** Whether a node describes a thing and is no name of it. "a Joint Degree Program" only looks like a name. */
export function isDescription(node: Node): boolean {
  return (
    !isName(node.entity) ||
    determinerOf(node) === 'a' ||
    (node.entity.type === 'other' &&
      node.word.entry.lowerCaseTags !== '' &&
      isRole(node.word) &&
      node.child('nmod') !== undefined)
  );
}
