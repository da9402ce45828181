/**
 * Finds a template's fields with no examples. As in RoadRunner (Crescenzi, Mecca and Merialdo) and ExAlg (Arasu
 * and Garcia-Molina), what pages share is the template and what varies is the data. Each text suggests a few
 * rules by its path and label; the columns that they give are ranked by how much they look like a field.
 */
import type { AnyNode, Element } from 'domhandler';
import { isText } from 'domhandler';
import type { Hit } from '../rule.js';
import { applyRule, applyRules, contentOf, endsInColon, picked } from '../rule.js';
import type { Scope } from '../scope.js';
import { ancestorsOf } from '../scope.js';
import { escapeForPattern, keyOf, textOf, wordsOf } from '../text.js';
import type { Fields, Rule } from '../wrapper.js';
import { formsOf } from './delimiters.js';
import { Judge } from './judge.js';
import { placesIn } from './locate.js';
import { classesOf, stepOf, tagOf } from './selectors.js';
import { shapeLikeness, shapeOf } from './shape.js';
import { isPageFurniture, mean, overlap, spaced, TextCensus } from './template.js';

interface Column {
  readonly rule: Rule;
  readonly label: string | undefined;
  readonly element: Element;
  /** Its values, each with the number of its page. */
  readonly cells: ReadonlySet<string>;
  readonly score: number;
}

const MAX_FIELDS = 60;
const PAGES_THAT_SUGGEST = 5;
const MAX_PATH_STEPS = 5;
const MAX_TEXTS_PER_PATH = 80;
const MAX_POSITION = 4;
const VALUES_SAMPLED = 16;
const MIN_SCORE = 0.05;
/** Columns that share this much say the same. */
const SAME_COLUMN = 0.95;
const INLINE_LABEL = /^(\p{L}[\p{L}\d ./#()-]{1,30}): \S/u;

/** The best fields first, leaving out what the `known` ones already give. */
export function findFields(scopes: readonly Scope[], known: Fields): Fields {
  const judge = new Judge(new TextCensus(scopes));
  const tried = new Set<string>();
  const columns: Column[] = [];
  for (const scope of spaced(scopes, PAGES_THAT_SUGGEST)) {
    for (const { node, plain } of textsByPath(scope)) {
      for (const suggestion of suggestionsFor(node, plain, scope, judge)) {
        if (tried.size < tried.add(JSON.stringify(suggestion.rule)).size) {
          columns.push(measure(suggestion, judge));
        }
      }
    }
  }

  const taken = Object.values(known).map((field) =>
    cellsOf(scopes.map((scope) => ('each' in field ? [] : applyRules(field, scope)))),
  );
  const fields = new Map(Object.entries(known));
  // `first_name` and `schema:firstName` would be one property.
  const isTaken = (name: string): boolean =>
    [...fields.keys()].some((other) => keyOf(other.replace(/^.*:/, '')) === keyOf(name));
  for (const column of choose(columns, taken, MAX_FIELDS - fields.size)) {
    const base = nameOf(column);
    let name = base;
    for (let number = 2; isTaken(name); number++) name = `${base}_${number}`;
    fields.set(name, simplest(column.rule, scopes));
  }
  return Object.fromEntries(fields);
}

type Suggestion = Pick<Column, 'rule' | 'label' | 'element'>;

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
  const text = contentOf(node, undefined);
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

/** A few pages may all share a value. It is still about them if their titles name it. */
function isInTitle(text: string, scope: Scope): boolean {
  const [title] = scope.select('title');
  return text.length > 2 && title !== undefined && textOf(title).includes(text);
}

function measure(suggestion: Suggestion, judge: Judge): Column {
  const { scopes } = judge.census;
  const { rule, label, element } = suggestion;
  const unpicked = scopes.map((scope) => applyRule({ ...rule, pick: undefined }, scope));
  const byPage = unpicked.map((hits) => picked(hits, rule.pick));
  const filled = byPage.filter((hits) => hits.length > 0);
  const sample = spaced(filled.flat(), VALUES_SAMPLED);
  const shareOf = (holds: (hit: Hit) => boolean): number => mean(sample.map((hit) => Number(holds(hit))));

  const distinct = new Set(filled.map((hits) => hits.map((hit) => hit.text).join())).size;
  const isTitled = scopes.every((scope, page) => byPage[page]?.every((hit) => isInTitle(hit.text, scope)));
  const count = mean(filled.map((hits) => hits.length));
  const ancestors = [element, ...ancestorsOf(element)];
  const isLink = ancestors.slice(0, 2).some(({ name }) => name === 'a');
  const isOpenList = new Set(unpicked.map((hits) => hits.length).filter(Boolean)).size > 1;

  const factors = {
    coverage: filled.length > 1 ? (filled.length / scopes.length) ** 1.5 : 0,
    variety: distinct > 1 ? 0.7 + (0.3 * distinct) / filled.length : isTitled || (label && !isLink) ? 0.3 : 0,
    boilerplate:
      distinct > 1 ? 1 - 0.7 * shareOf((hit) => judge.census.spread(judge.keyOf(hit.text)) > 0.9) : 1,
    fewValues: 1 / Math.max(count / (label ? 4 : 2), 1) ** 0.7,
    shortValues: 1 / Math.max(mean(sample.map((hit) => hit.text.length)) / 120, 1) ** 0.5,
    uniformity: uniformityOf(sample),
    label: label ? 1.5 : rule.after || rule.match ? 0.85 : 1,
    position: rule.pick === undefined ? 1 : (isOpenList && isLink ? 0.3 : 0.8) / rule.pick ** 0.3,
    prominence: ancestors.slice(0, 2).some(({ name }) => name === 'h1') || (isTitled && count === 1) ? 2 : 1,
    furniture: ancestors.some(isPageFurniture) ? 0.6 : 1,
    // Such as "See all 12 reviews".
    counter: isLink ? 1 - 0.6 * shareOf((hit) => /\d \p{Ll}+$|\p{Ll} \(?\d+\)?$/u.test(hit.text)) : 1,
  };
  const score = Object.values(factors).reduce((product, factor) => product * factor);
  const cells = cellsOf(score < MIN_SCORE ? [] : byPage.map((hits) => hits.map((hit) => hit.text)));
  return { ...suggestion, cells, score };
}

function uniformityOf(hits: readonly Hit[]): number {
  const shapes = hits.map((hit) => shapeOf(hit.text));
  return 0.3 + mean(shapes.map((shape, index) => shapeLikeness(shape, shapes.at(index - 1) ?? shape)));
}

function cellsOf(byPage: readonly (readonly string[])[]): Set<string> {
  return new Set(byPage.flatMap((texts, page) => texts.map((text) => `${page} ${keyOf(text)}`)));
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
    column.score * (1 - 0.7 * repetition);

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
  const names = [element, ...ancestorsOf(element).slice(0, 2)].flatMap((holder) => [
    holder.attribs.itemprop,
    holder.name === 'h1' ? 'name' : undefined,
    classesOf(holder)[0],
    holder.attribs.id,
  ]);
  const words = [label, ...names, element.name].map((name) =>
    wordsOf(name ?? '')
      .slice(0, 4)
      .join('_'),
  );
  return words.find((name) => /^\p{L}/u.test(name)) ?? 'field';
}

/** Reads whole elements where that gives the same. */
function simplest(rule: Rule, scopes: readonly Scope[]): Rule {
  const { text: _own, ...whole } = rule;
  return scopes.every((scope) => applyRules(rule, scope).join() === applyRules(whole, scope).join())
    ? whole
    : rule;
}
