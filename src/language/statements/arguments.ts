/** Turns a node into a statement's argument, or refuses where cutting it short could change its meaning. */

import { isName } from '../analysis/sentences.js';
import { clausePartsOf, isNoun } from '../relations/clauses.js';
import type { Tree } from '../relations/tree.js';
import type { Node } from '../syntax/nodes.js';
import { namedThingOf } from './named-things.js';
import { formsOf, phraseAt } from './noun-phrases.js';
import type { Argument, NamedThing } from './statement.js';
import { determinerOf, isEmptyNoun, prepositionOf } from './word-lists.js';

/** The node and those joined to it by "and". With "or", none of them is certain. */
export function conjunctsOf(node: Node): Node[] {
  const parts = clausePartsOf(node);
  const others = node.childrenBy('conj').filter((other) => !parts.includes(other));
  const joiners = others.flatMap((other) => other.childrenBy('cc')).map((joiner) => joiner.word.plain);
  if (joiners.some((joiner) => joiner !== 'and' && joiner !== '&')) return [];
  // After "insights into sales", a further noun may as well belong with "sales".
  const isClear = joiners.length > 0 && (isName(node.entity) || !node.child('nmod', 'acl', 'acl:relcl'));
  const isLike = (other: Node): boolean =>
    !other.child('case', 'advmod') && isName(other.entity) === isName(node.entity);
  return [node, ...(isClear ? others.filter(isLike) : [])];
}

/** The name that ends at a node. Nothing where the name may go on, as "Bank" does in "Bank of the north". */
export function nameAt(tree: Tree, node: Node): NamedThing | undefined {
  const { entity, index } = node;
  if (!isName(entity) || determinerOf(node) === 'no') return undefined;
  const [before, after] = [tree.nodes[index - 1], tree.nodes[index + 1]];
  if (isNamePart(after) && !after.word.entry.category.includes('WeekDay')) return undefined;
  // "Acme's API" is a description, though it has capitals.
  if (node.child('nmod:poss') && /^\p{Lu}{2,3}$/u.test(tree.textOf([node]))) return undefined;
  if (entity.type === 'person') {
    return before?.entity?.type === 'person' ? undefined : namedThingOf(tree.sentence, entity);
  }
  if (node.childrenBy('nmod').some((child) => prepositionOf(child) === 'of')) return undefined;
  // A capitalised adjective may belong to the name, as in "Private Internet Access".
  const isUnsure =
    before?.tag === 'JJ' &&
    before.word.hasCapital &&
    before.first === before.last &&
    before.word.entry.lowerCaseTags !== '';
  if (isUnsure) return undefined;
  if (!isNamePart(before)) return namedThingOf(tree.sentence, entity);

  // The name finder takes a maker and its model for two names: "Canon" and "EOS R8".
  const isModel = isName(before.entity) && before.head === node && !isNamePart(tree.nodes[index - 2]);
  return isModel ? namedThingOf(tree.sentence, { ...entity, first: before.first, type: 'other' }) : undefined;
}

export function isNamePart(node: Node | undefined): node is Node {
  if (!node) return false;
  const { hasDigit, hasCapital, plain } = node.word;
  return hasDigit || plain === '&' || (hasCapital && isNoun(node));
}

export function argumentAt(tree: Tree, node: Node): Argument | undefined {
  const { entity } = node;
  if (entity?.type === 'date') return { kind: 'date', value: entity.value };
  if (entity?.type === 'quantity') {
    return isExact(node) && entity.unit
      ? { kind: 'quantity', value: entity.value, unit: entity.unit }
      : undefined;
  }
  if (entity) {
    return determinerOf(node) === 'a' && node.first < node.last ? phraseAt(tree, node) : nameAt(tree, node);
  }
  if (node.child('nummod')) return countAt(tree, node);
  const named = node
    .childrenBy('appos')
    .find((other) => isName(other.entity) && tree.wordAt(other.index - 1) !== '(');
  return named && node.tag !== 'NNS' ? nameAt(tree, named) : phraseAt(tree, node);
}

/** Not "over 300" or "300 or so". */
export function isExact(number: Node): boolean {
  return number.children.every(({ label }) => label === 'case' || label === 'punct');
}

/** "43 online courses". */
function countAt(tree: Tree, noun: Node): Argument | undefined {
  const number = noun.child('nummod')!;
  const [unit] = formsOf(tree, noun);
  const isPlain = noun.tag === 'NNS' && !isEmptyNoun(noun) && !noun.child('nmod', 'advmod', 'det', 'conj');
  if (number.entity?.type !== 'quantity' || number.entity.unit || number.children.length > 0 || !isPlain) {
    return undefined;
  }
  return unit ? { kind: 'quantity', value: number.entity.value, unit } : undefined;
}
