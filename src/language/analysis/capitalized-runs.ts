/**
 * Capitalised words that the model left out of every name. Most of its training text has no labels for
 * products, works and programmes, so it misses many. They become names of the type `other`.
 */

import type { Name } from './names.js';
import type { Token } from './tokens.js';
import { hasInnerCapital, opensClause } from './tokens.js';
import { isRole } from './words.js';

const CONFIDENCE = 0.5;
const LONGEST_RUN = 8;
const NOT_NAMES = /Month|WeekDay|Honorific|Date|Timezone/;

/** Before these, a common word that opens a sentence is a name: "Orbit was founded in 1990". */
const SAID_OF_NAMES = /^(?:(?:is|was) (?:founded (?:in|by)|based in|headquartered)|employs \d)/;

export function withCapitalizedRuns(tokens: readonly Token[], names: readonly Name[]): Name[] {
  const owners = tokens.map((): Name | undefined => undefined);
  for (const name of names) for (let index = name.first; index <= name.last; index++) owners[index] = name;
  const isFree = (index: number): boolean =>
    index < tokens.length && (owners[index] ? owners[index].type === 'other' : mayBeInRun(tokens, index));

  const completed: Name[] = [];
  for (let first = 0, last = 0; first < tokens.length; first = last = last + 1) {
    if (!isFree(first)) {
      if (owners[first]?.first === first) completed.push(owners[first]!);
      continue;
    }
    while (isFree(last + 1)) last++;
    const found = [...new Set(owners.slice(first, last + 1))].filter((name) => name !== undefined);
    const { word, tag } = tokens[last]!;
    const isCovered = found[0] !== undefined && found[0].first <= first && found[0].last >= last;
    const isName =
      (tag[0] === 'N' || tag === 'WP') && last - first < LONGEST_RUN && !(isRole(word) && found.length === 0);
    if (isName && !isCovered) completed.push({ first, last, type: 'other', confidence: CONFIDENCE });
    else completed.push(...found);
  }
  return completed;
}

function mayBeInRun(tokens: readonly Token[], index: number): boolean {
  const { word, tag } = tokens[index]!;
  if (isAcronymTakenForPronoun(tokens, index)) return true;
  if (!word.hasCapital || !/^(?:NN|JJ$)/.test(tag) || NOT_NAMES.test(word.entry.category)) return false;
  if (!opensClause(tokens, index) || hasInnerCapital(tokens[index]!)) return true;
  if (tag !== 'NN') return tag === 'NNP';
  const following = tokens.slice(index + 1, index + 4);
  return following[0]?.word.hasCapital || SAID_OF_NAMES.test(following.map(({ text }) => text).join(' '));
}

/** "WHO employs", but not "WHO WANTS TO HELP". */
function isAcronymTakenForPronoun(tokens: readonly Token[], index: number): boolean {
  const [token, next] = [tokens[index]!, tokens[index + 1]];
  return token.tag === 'WP' && hasInnerCapital(token) && !(next && hasInnerCapital(next));
}
