/** The statements that need no verb: appositions, titles, "Austin, Texas", and Hearst's (1992) "such as". */
import { isRole } from '../analysis/capitalized-runs.js';
import { isName } from '../analysis/sentences.js';
import { singularOf } from '../lemmas.js';
import type { Tree } from '../relations/tree.js';
import type { Node } from '../syntax/nodes.js';
import { conjunctsOf, formsOf, inLowerCaseIfCommon, isNamePart, nameAt } from './arguments.js';
import { describe, isDescription } from './descriptions.js';
import { namedThingOf } from './named-things.js';
import type { NamedThing, Statement } from './statement.js';
import { CANCELLING_WORDS, EMPTY_NOUNS, lemmaOfNode, wordSet } from './vocabulary.js';

/** For the fixed word orders below, which do not rest on the parser. */
const PATTERN_CONFIDENCE = 0.85;
const FORMS_OF_ADDRESS = wordSet(
  'mr mrs ms miss dr sir lady lord saint brother sister father mother son daughter wife husband friend fellow',
);

export function nounStatements(tree: Tree, node: Node): Statement[] {
  const subject = nameAt(tree, node);
  if (!subject) return [];
  return [
    ...fromApposition(tree, node, subject),
    ...fromTitle(tree, node, subject),
    ...fromAddress(tree, node, subject),
    ...fromExample(tree, node, subject),
    ...fromNeighbour(tree, node, subject),
  ];
}

/** "Ann Lee, a chemist at Acme," and "Acme's founder, Ann Lee,". */
function fromApposition(tree: Tree, node: Node, subject: NamedThing): Statement[] {
  const after = node
    .childrenBy('appos')
    .filter((noun) => noun.subtree((part) => part.label !== 'punct')[0]!.index === node.index + 2);
  const before =
    node.label === 'appos' &&
    node.head!.subtree((part) => part.index < node.index && part.label !== 'punct').at(-1)!.index >=
      node.index - 2
      ? [node.head!]
      : [];
  return [...after, ...before].flatMap((noun) => {
    const isAfter = noun.head === node;
    const fitsPerson = isRole(noun.word) === (subject.type === 'person');
    const isIntroduced = noun.child('det', 'nmod:poss') !== undefined || subject.type === 'person';
    const isEnclosed = !isAfter || tree.wordAt(node.index + 1) === ',';
    if (
      !isDescription(noun) ||
      noun.tag === 'NNS' ||
      !fitsPerson ||
      !isIntroduced ||
      !isEnclosed ||
      node.child('conj')
    )
      return [];
    const confidence = (isAfter ? noun : node).confidence;
    const nouns = isAfter
      ? conjunctsOf(noun).filter((other) => other === noun || isRole(other.word))
      : [noun];
    return nouns.flatMap((member) => describe(tree, { subject, noun: member, verb: 'is', confidence }));
  });
}

/** "physicist Ann Lee" gives a class, and "Acme chief executive Ann Lee" a relation too. */
function fromTitle(tree: Tree, node: Node, subject: NamedThing): Statement[] {
  const { nodes } = tree;
  const title = nodes[node.index - 1];
  if (subject.type !== 'person' || !title || !isTitle(title)) return [];
  let first = title.index;
  while (first > 0 && isTitleWord(nodes[first - 1]!)) first--;
  const hasOwner = nodes[first - 1]?.tag === 'POS';
  const holder = nodes[first - (hasOwner ? 2 : 1)];
  const object =
    holder && /organization|place/.test(holder.entity?.type ?? '') ? holderAt(tree, holder) : undefined;
  const before = nodes[(object ? holder!.index : first) - 1];
  const isFormer = before !== undefined && CANCELLING_WORDS.has(before.word.plain);
  const role = inLowerCaseIfCommon(tree, first, tree.textOf(nodes.slice(first, node.index)));
  if (
    node.index - first > 3 ||
    (/^(?:of|and|&)$/.test(before?.word.plain ?? '') && nodes[before!.index - 1]?.word.hasCapital)
  )
    return [];
  if (object)
    return [
      { subject, relation: `${isFormer ? 'was' : 'is'} ${role} of`, object, confidence: PATTERN_CONFIDENCE },
    ];
  const isCancelled = role
    .toLowerCase()
    .split(/[ -]/)
    .some((word) => CANCELLING_WORDS.has(word));
  const classes = isCancelled || first === title.index ? [role] : [role, tree.textOf([title])];
  return isFormer || (holder && isName(holder.entity))
    ? []
    : [{ subject, classes, confidence: PATTERN_CONFIDENCE }];
}

function isTitle(node: Node): boolean {
  return (
    isRole(node.word) &&
    /^NNP?$/.test(node.tag) &&
    node.entity?.type !== 'person' &&
    !FORMS_OF_ADDRESS.has(node.word.plain)
  );
}

function isTitleWord(node: Node): boolean {
  const isCommon = !node.entity || (node.entity.type === 'other' && node.word.entry.lowerCaseTags !== '');
  return (
    isCommon &&
    /^(?:NNP?|JJ)$/.test(node.tag) &&
    !/WeekDay|Month/.test(node.word.entry.category) &&
    !EMPTY_NOUNS.has(node.word.plain)
  );
}

/** A title's holder is followed by capitals, which `nameAt` would take for the rest of its name. */
function holderAt({ nodes, sentence }: Tree, { entity, index }: Node): NamedThing | undefined {
  return isName(entity) && !isNamePart(nodes[index - 1]) ? namedThingOf(sentence, entity) : undefined;
}

/** Two names with one word between them: the types of both, and the relation that the word then means. */
const NEIGHBOURS: readonly (readonly [RegExp, string])[] = [
  [/^(?:organization|place) in place$/, 'is in'],
  [/^person (?:of|at|from) organization$/, 'is affiliated with'],
  [/^(?:organization|place|other) 's (?:organization|place|other)$/, 'has'],
];

function fromNeighbour(tree: Tree, node: Node, subject: NamedThing): Statement[] {
  const other = tree.nodes[node.index + (tree.wordAt(node.index + 2) === 'the' ? 3 : 2)];
  const link = other?.head === node ? other : node.head === other ? node : undefined;
  const object = other && link?.label.startsWith('nmod') ? nameAt(tree, other) : undefined;
  const words = `${subject.type} ${tree.wordAt(node.index + 1)} ${object?.type}`;
  const relation = NEIGHBOURS.find(([pattern]) => pattern.test(words))?.[1];
  // In "opened Acme in Graz" and "met Ann at Acme", the place may belong to the verb.
  const isAmbiguous = node.label === 'obj' && /^(?:in|at|from)$/.test(tree.wordAt(node.index + 1));
  return object && relation && !isAmbiguous
    ? [{ subject, relation, object, confidence: PATTERN_CONFIDENCE * link!.confidence }]
    : [];
}

/** "Graz, Austria", unless it is part of a list. */
function fromAddress(tree: Tree, node: Node, subject: NamedThing): Statement[] {
  const { nodes } = tree;
  const region = nodes[node.index + 2];
  if (subject.type !== 'place' || tree.wordAt(node.index + 1) !== ',' || region?.entity?.type !== 'place')
    return [];
  const isLarge = ({ word, first, last }: Node): boolean =>
    /Country|Region/.test(word.entry.category) ||
    (first < last &&
      /^(?:york|jersey|mexico|carolina|dakota|hampshire|zealand|korea|africa|kingdom|states)$/.test(
        word.plain,
      ));
  const goesOn = nodes
    .slice(region.index + 1, region.index + 4)
    .some((other) => other.entity?.type === 'place');
  const object = nameAt(tree, region);
  if (!object || !isLarge(region) || isLarge(node) || goesOn || nodes[node.index - 1]?.tag !== 'IN')
    return [];
  return [{ subject, relation: 'is in', object, confidence: PATTERN_CONFIDENCE }];
}

/** "languages such as Python and Ruby". */
function fromExample(tree: Tree, node: Node, subject: NamedThing): Statement[] {
  const first = node.label === 'conj' ? node.head! : node;
  const marker = first.child('case');
  if (!marker || !/^(?:such|including|like)$/.test(marker.word.plain) || !conjunctsOf(first).includes(node))
    return [];
  const noun = tree.nodes[marker.index - (tree.wordAt(marker.index - 1) === ',' ? 2 : 1)];
  if (
    noun?.tag !== 'NNS' ||
    EMPTY_NOUNS.has(lemmaOfNode(noun)) ||
    (noun.label === 'nmod' && first.head !== noun)
  )
    return [];
  const forms = formsOf(tree, noun);
  return forms && (first.head === noun || marker.word.plain === 'such')
    ? [
        {
          subject,
          classes: forms.map(singularOf),
          confidence: PATTERN_CONFIDENCE * (node === first ? 1 : node.confidence),
        },
      ]
    : [];
}
