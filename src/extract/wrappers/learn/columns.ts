/**
 * Finds a template's fields with no examples. As in RoadRunner (Crescenzi, Mecca and Merialdo) and ExAlg (Arasu
 * and Garcia-Molina), what pages share is the template and what varies is the data. Each text suggests a few
 * rules by its path and label; the columns that they give are ranked by how much they look like a field.
 */

import type { AnyNode } from 'domhandler';
import { isText } from 'domhandler';
import { getOrInsert } from '../../../collections/get-or-insert.js';
import { overlap } from '../../page-model/templates.js';
import type { Fields, Rule, Rules } from '../definition/wrapper.js';
import { isRecordField } from '../definition/wrapper.js';
import { ancestorsOf, elementsAround } from '../read/ancestors.js';
import { applyRule, applyRules } from '../read/rule.js';
import type { Scope } from '../read/scope.js';
import { contentOf, endsInColon, keyOf, wordsOf } from '../read/text.js';
import type { Column, Suggestion } from './column-score.js';
import { cellsOf, isInTitle, MIN_SCORE, scoreColumn } from './column-score.js';
import { escapeForPattern, formsOf } from './delimiters.js';
import { Judge } from './judge.js';
import { TextCensus } from './labels.js';
import { placesIn } from './locate.js';
import { classesOf, stepOf, tagOf } from './selectors.js';
import { spaced } from './statistics.js';

const MAX_FIELDS = 60;
const PAGES_THAT_SUGGEST = 5;
const MAX_PATH_STEPS = 5;
const MAX_TEXTS_PER_PATH = 80;
const MAX_POSITION = 4;
/** Columns that share this much say the same. */
const SAME_COLUMN = 0.95;
const INLINE_LABEL = /^(\p{L}[\p{L}\d ./#()-]{1,30}): \S/u;
/** What a column loses if it wholly repeats one that is taken. */
const REPETITION_PENALTY = 0.7;
/** A column is named from so many of the elements around it, in so many words. */
const NAMING = { elements: 3, words: 4 };

/** The best fields first, leaving out what the `known` ones already give. */
export function findFields(scopes: readonly Scope[], known: Fields): Fields {
  const judge = new Judge(new TextCensus(scopes));
  const columns = new Map<string, Column>();
  for (const scope of spaced(scopes, PAGES_THAT_SUGGEST)) {
    for (const { node, plain } of textsByPath(scope)) {
      for (const suggestion of suggestionsFor(node, plain, scope, judge)) {
        getOrInsert(columns, JSON.stringify(suggestion.rule), () => scoreColumn(suggestion, judge));
      }
    }
  }

  const taken = Object.values(known).map((field) =>
    cellsOf(scopes.map((scope) => (isRecordField(field) ? [] : textsBy(field, scope)))),
  );
  const fields = new Map(Object.entries(known));
  // `first_name` and `schema:firstName` would be one property.
  const isTaken = (name: string): boolean =>
    [...fields.keys()].some((other) => keyOf(other.replace(/^.*:/, '')) === keyOf(name));
  for (const column of choose([...columns.values()], taken, MAX_FIELDS - fields.size)) {
    const base = nameOf(column);
    let name = base;
    for (let number = 2; isTaken(name); number++) name = `${base}_${number}`;
    fields.set(name, simplest(column.rule, scopes));
  }
  return Object.fromEntries(fields);
}

/** Each text with the rule that reads all the texts of its path. Of a long list, only the start. */
function textsByPath(scope: Scope): { node: AnyNode; plain: Rule }[] {
  const counts = new Map<string, number>();
  return placesIn(scope)
    .filter((place) => isText(place.node))
    .flatMap(({ node }) => {
      const ancestors = ancestorsOf(node)
        .slice(0, MAX_PATH_STEPS)
        .filter(({ name }) => name !== 'html');
      const anchor = ancestors.findIndex(
        (ancestor, level) => level > 0 && stepOf(ancestor) !== tagOf(ancestor),
      );
      const select = ancestors
        .slice(0, anchor < 0 ? undefined : anchor + 1)
        .map(stepOf)
        .reverse()
        .join(' > ');
      const count = (counts.get(select) ?? 0) + 1;
      counts.set(select, count);
      return count <= MAX_TEXTS_PER_PATH ? [{ node, plain: { select, text: 'own' } }] : [];
    });
}

function suggestionsFor(node: AnyNode, plain: Rule, scope: Scope, judge: Judge): Suggestion[] {
  const [element] = ancestorsOf(node);
  const text = contentOf(node);
  const { bond, text: after } = judge.labelOf(node);
  // "and" or "12 photos by" may come before a value without naming it.
  const label = bond === 'firm' && (endsInColon(after) || /^(?:by$|\P{Ll})/u.test(after)) ? after : undefined;
  const isConstant = judge.census.spread(judge.keyOf(text)) === 1;
  if (!element || endsInColon(text) || (isConstant && !label && !isInTitle(text, scope))) return [];

  const suggestions: Suggestion[] = [];
  const suggest = (rule: Rule, name?: string): void => {
    const hits = applyRule(rule, scope);
    const pick = hits.findIndex((hit) => hit.node === node) + 1;
    suggestions.push({ rule, label: name, element });
    if (hits.length === 1 || pick === 0 || pick > MAX_POSITION) return;
    suggestions.push({ rule: { ...rule, pick }, label: pick === 1 ? name : undefined, element });
  };

  suggest(plain);
  if (bond !== 'none') suggest({ ...plain, after }, label);
  // The rows of a table differ in their classes more often than in their meaning.
  if (label) suggest({ select: stepOf(element), text: 'own', after }, label);
  const inlineLabel = INLINE_LABEL.exec(text)?.[1];
  if (inlineLabel) suggest({ ...plain, match: `^${escapeForPattern(inlineLabel)}: (.+)` }, inlineLabel);
  const [form] = label || /^\d+$/.test(text) ? [] : formsOf(text);
  if (form) suggestions.push({ rule: { ...plain, match: `^${form}$` }, label, element });
  return suggestions;
}

/** Takes the best column again and again, marking down those that repeat part of one already taken. */
function choose(columns: readonly Column[], taken: readonly ReadonlySet<string>[], count: number): Column[] {
  let rest = columns.filter(({ score }) => score >= MIN_SCORE).map((column) => ({ column, repetition: 0 }));
  const markDown = (cells: ReadonlySet<string>): void => {
    for (const entry of rest) {
      entry.repetition = Math.max(entry.repetition, overlap(entry.column.cells, cells));
    }
    rest = rest.filter(({ repetition }) => repetition < SAME_COLUMN);
  };
  const worth = ({ column, repetition }: (typeof rest)[number]): number =>
    column.score * (1 - REPETITION_PENALTY * repetition);

  taken.forEach(markDown);
  const chosen: Column[] = [];
  while (chosen.length < count && rest.length > 0) {
    const { column } = rest.reduce((best, entry) => (worth(entry) > worth(best) ? entry : best));
    chosen.push(column);
    markDown(column.cells);
  }
  return chosen;
}

function nameOf({ label, element }: Column): string {
  const names = elementsAround(element)
    .slice(0, NAMING.elements)
    .flatMap((holder) => [
      holder.attribs.itemprop,
      holder.name === 'h1' ? 'name' : undefined,
      classesOf(holder)[0],
      holder.attribs.id,
    ]);
  const words = [label, ...names, element.name].map((name) =>
    wordsOf(name ?? '')
      .slice(0, NAMING.words)
      .join('_'),
  );
  return words.find((name) => /^\p{L}/u.test(name)) ?? 'field';
}

/** Reads whole elements where that gives the same. */
function simplest(rule: Rule, scopes: readonly Scope[]): Rule {
  const { text: _own, ...whole } = rule;
  return scopes.every((scope) => textsBy(rule, scope).join() === textsBy(whole, scope).join()) ? whole : rule;
}

function textsBy(rules: Rules, scope: Scope): string[] {
  return applyRules(rules, scope).map(({ text }) => text);
}
