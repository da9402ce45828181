/** Scores the column that a rule gives over many pages, by how much it looks like a field. */

import type { Element } from 'domhandler';
import type { Rule } from '../definition/wrapper.js';
import { elementsAround } from '../read/ancestors.js';
import type { Hit } from '../read/rule.js';
import { applyRule, picked } from '../read/rule.js';
import type { Scope } from '../read/scope.js';
import { keyOf, textOf } from '../read/text.js';
import type { Judge } from './judge.js';
import { shapeLikeness, shapeOf } from './shape.js';
import { mean, spaced } from './statistics.js';
import { isPageFurniture } from './template.js';

export interface Suggestion {
  readonly rule: Rule;
  readonly label: string | undefined;
  /** Where the text that suggested the rule stands. */
  readonly element: Element;
}

export interface Column extends Suggestion {
  /** Its values, each with the number of its page. */
  readonly cells: ReadonlySet<string>;
  /** A product of factors, each 1 for a column that gives no reason for doubt. */
  readonly score: number;
}

export const MIN_SCORE = 0.05;
const VALUES_SAMPLED = 16;
/** A text on more of the other pages than this belongs to the template. */
const TEMPLATE_SPREAD = 0.9;
/** A field seldom has more values on a page, or longer ones. A label vouches for a few more. */
const USUAL = { values: 2, labelledValues: 4, length: 120 };

export function scoreColumn(suggestion: Suggestion, judge: Judge): Column {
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
  const ancestors = elementsAround(element);
  const isLink = ancestors.slice(0, 2).some(({ name }) => name === 'a');
  const isOpenList = new Set(unpicked.map((hits) => hits.length).filter(Boolean)).size > 1;

  const factors = {
    coverage: filled.length > 1 ? (filled.length / scopes.length) ** 1.5 : 0,
    variety: distinct > 1 ? 0.7 + (0.3 * distinct) / filled.length : isTitled || (label && !isLink) ? 0.3 : 0,
    boilerplate:
      distinct > 1
        ? 1 - 0.7 * shareOf((hit) => judge.census.spread(judge.keyOf(hit.text)) > TEMPLATE_SPREAD)
        : 1,
    fewValues: 1 / Math.max(count / (label ? USUAL.labelledValues : USUAL.values), 1) ** 0.7,
    shortValues: 1 / Math.max(mean(sample.map((hit) => hit.text.length)) / USUAL.length, 1) ** 0.5,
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

export function cellsOf(byPage: readonly (readonly string[])[]): Set<string> {
  return new Set(byPage.flatMap((texts, page) => texts.map((text) => `${page} ${keyOf(text)}`)));
}

/** A few pages may all share a value. It is still about them if their titles name it. */
export function isInTitle(text: string, scope: Scope): boolean {
  const [title] = scope.select('title');
  return text.length > 2 && title !== undefined && textOf(title).includes(text);
}
