/**
 * Puts together the names that the model finds in pieces: "Marks & Spencer", "Rolls-Royce", "Falcon 9".
 * A fact about one piece would be a fact about something else.
 */

import type { Entity, Name } from './names.js';
import type { Token } from './tokens.js';
import { isFirstName, isRole } from './words.js';

/** After a number, these show that it counts nothing. */
const AFTER_MODEL_NUMBER = /^(?:VB[DZ]|MD|POS|\.)$/;
/** A first name and a role together seldom mislead. */
const TRUST_IN_ROLE = 0.85;

export function withWholeNames(tokens: readonly Token[], entities: readonly Entity[]): Entity[] {
  const whole: Entity[] = [];
  for (const [index, entity] of entities.entries()) {
    const taken = whole.at(-1)?.last ?? -1;
    if (entity.first <= taken) continue;
    const name = 'confidence' in entity ? completed(tokens, entity, entities[index + 1]) : undefined;
    whole.push(name && name.first > taken ? name : entity);
  }
  return whole;
}

function completed(tokens: readonly Token[], name: Name, next: Entity | undefined): Name | undefined {
  const first = joinsCapitals(tokens, name.first - 1) ? name.first - 2 : name.first;
  const end = joinsCapitals(tokens, name.last + 1)
    ? name.last + 2
    : (endOfPartners(tokens, name) ?? endOfModel(tokens, name, next) ?? name.last);
  const other = next && next.first <= end ? next : undefined;
  const last = Math.max(end, other?.last ?? end);
  if (first === name.first && last === name.last) {
    return isGivenRole(tokens, name)
      ? { ...name, type: 'person', confidence: Math.max(name.confidence, TRUST_IN_ROLE) }
      : undefined;
  }

  // "France & Spain" are two, and so are those of "the Smith-Jones treaty".
  const arePlaces = name.type === 'place' && other?.type === 'place';
  const isModifier = /^(?:NN|JJ|HYPH)/.test(tokens[last + 1]?.tag ?? '');
  if (arePlaces || isModifier) return undefined;
  const isPerson = (other ?? name).type === 'person' && last - first > 2;
  return { ...name, first, last, type: isPerson ? 'person' : 'other' };
}

/** "Helen Marsh is a professor" is of a person, however much her surname sounds like a place. */
function isGivenRole(tokens: readonly Token[], { first, last }: Name): boolean {
  const [verb, article, noun, after] = tokens.slice(last + 1, last + 5);
  const isFullName = last === first + 1 && isFirstName(tokens[first]!.word.entry);
  const isDescribed = /^(?:is|was)$/.test(verb?.text ?? '') && article?.tag === 'DT';
  return isFullName && isDescribed && !!noun && isRole(noun.word) && !after?.tag.startsWith('NN');
}

/** Whether a hyphen stands here, touching a capitalised word or a number on each side. */
function joinsCapitals(tokens: readonly Token[], index: number): boolean {
  const [before, hyphen, after] = [tokens[index - 1], tokens[index], tokens[index + 1]];
  if (hyphen?.text !== '-' || before?.end !== hyphen.start || after?.start !== hyphen.end) return false;
  return before.word.hasCapital && (after.word.hasCapital || after.word.hasDigit);
}

/** Two single words around "&". "Ann Lee & Tom Hill" stay two. */
function endOfPartners(tokens: readonly Token[], { first, last }: Name): number | undefined {
  const [sign, partner, after] = tokens.slice(last + 1, last + 4);
  const isPair = first === last && sign?.text === '&' && partner?.word.hasCapital && !after?.word.hasCapital;
  return isPair ? last + 2 : undefined;
}

function endOfModel(tokens: readonly Token[], name: Name, next: Entity | undefined): number | undefined {
  const last = name.last + 1;
  const isNumbered = next?.type === 'quantity' && next.last === last && tokens[last]!.word.hasDigit;
  const mayHaveModels = name.type === 'other' || name.type === 'organization';
  return isNumbered && mayHaveModels && AFTER_MODEL_NUMBER.test(tokens[last + 1]?.tag ?? '.')
    ? last
    : undefined;
}
