/**
 * Whether a sentence is worth parsing. Most of those that name something give no statement, and half of
 * them show it in their tags: no name stands where a rule of this folder could use it. A new rule needs its cue here.
 */

import type { Name } from '../analysis/names.js';
import type { Sentence } from '../analysis/sentences.js';
import { isName } from '../analysis/sentences.js';
import type { Token } from '../analysis/tokens.js';
import { isRole } from '../analysis/words.js';
import { KINDS_OF_PLACE } from './examples.js';
import { namedThingOf } from './named-things.js';
import { BUSINESS_NOUNS } from './titles.js';

const FINITE_OR_PASSIVE = /^VB[DNPZ]$/;
/** So many tokens may lie between a verb and its object, as in "are run by the". */
const OBJECT_REACH = 5;
/** A name belongs to one that starts within so many tokens of its end. */
const OWNER_REACH = 3;
const PHRASE_TAG = /^(?:NN|JJ|HYPH|POS|VBG|CD)/;

export function mayState(sentence: Sentence): boolean {
  const { tokens, entities } = sentence;
  const names = entities.filter(isName).filter((name) => namedThingOf(sentence, name));
  if (names.length === 0) return false;
  const lastVerb = tokens.findLastIndex(({ tag }) => FINITE_OR_PASSIVE.test(tag));
  return (
    names.some(
      (name, index) =>
        (name.last < lastVerb && mayBeSubject(tokens, name)) ||
        mayBeDescribed(tokens, name) ||
        mayBelongTo(tokens, name, names[index + 1]) ||
        hasGeneralSubject(tokens, name),
    ) || hasExamples(tokens, names.at(-1)!)
  );
}

/** "Acme employs", "Acme, which employs" and "Acme (ACM) employs", but not "jobs at Acme also are". */
function mayBeSubject(tokens: readonly Token[], { first, last }: Name): boolean {
  const next = tagAt(tokens, last + 1);
  if (/^(?:VB|W)/.test(next) || (next === ',' && /^(?:VBN|W|RB)/.test(tagAt(tokens, last + 2)))) return true;
  const before = tagAt(tokens, first - (tagAt(tokens, first - 1) === 'DT' ? 2 : 1));
  if (/^(?:IN|TO|VB[GP]?)$/.test(before)) return false;
  return /^(?:RB|,|CC|-LRB-|JJ)$/.test(next) || (before === '' && !/^(?:NNS?|HYPH|:)$/.test(next));
}

/** By the words right before it, by an apposition, or by what it owns. */
function mayBeDescribed(tokens: readonly Token[], { first, last, type }: Name): boolean {
  const next = tagAt(tokens, last + 1);
  const before = tokens[first - 1];
  if (before?.word.plain === 'based' || KINDS_OF_PLACE.has(tokens[first - 2]?.word.plain ?? '')) return true;
  if (next === 'POS' || (before && BUSINESS_NOUNS.has(before.word.plain))) return true;
  if (type !== 'person') return next === ',' && /^(?:DT|PRP\$)$/.test(tagAt(tokens, last + 2));
  return next === ',' || (before !== undefined && (before.tag === ',' || isRole(before.word)));
}

/** "Acme in Graz", "Ann Lee of the Acme Group", "Graz, Austria". */
function mayBelongTo(tokens: readonly Token[], name: Name, other: Name | undefined): boolean {
  if (!other || other.first > name.last + OWNER_REACH || name.type === 'other' || other.type === 'other') {
    return false;
  }
  const { plain } = tokens[name.last + 1]!.word;
  return plain === ',' ? name.type === 'place' && other.type === 'place' : /^(?:in|of|at|from)$/.test(plain);
}

/** "languages such as", before a name. */
function hasExamples(tokens: readonly Token[], lastName: Name): boolean {
  return tokens.some(
    ({ word }, index) =>
      index < lastName.first &&
      /^(?:such|including|like)$/.test(word.plain) &&
      tagAt(tokens, index - (tagAt(tokens, index - 1) === ',' ? 2 : 1)) === 'NNS',
  );
}

/** "Night trains run", shortly before a name. */
function hasGeneralSubject(tokens: readonly Token[], { first }: Name): boolean {
  for (let verb = Math.max(first - OBJECT_REACH, 2); verb < first; verb++) {
    if (!FINITE_OR_PASSIVE.test(tokens[verb]!.tag)) continue;
    let start = tokens[verb - 1]!.tag === 'RB' ? verb - 1 : verb;
    const end = start;
    while (PHRASE_TAG.test(tagAt(tokens, start - 1))) start--;
    if (end - start > 1 && !/^(?:DT|PRP\$|IN)$/.test(tagAt(tokens, start - 1))) return true;
  }
  return false;
}

function tagAt(tokens: readonly Token[], index: number): string {
  return index >= 0 && index < tokens.length ? tokens[index]!.tag : '';
}
