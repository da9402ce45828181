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
/** The factor of a column that wholly has the trait. */
const FACTOR = {
  labelled: 1.5,
  cutFromText: 0.85,
  prominent: 2,
  furniture: 0.6,
  picked: 0.8,
  pickedFromLinks: 0.3,
};
/** Differing values earn `base`, and `forDistinct` in proportion. One value may still be `vouchedFor` by a title or label. */
const VARIETY = { base: 0.7, forDistinct: 0.3, vouchedFor: 0.3 };
/** What a factor loses if all of the values are such. */
const LOSS = { boilerplate: 0.7, counter: 0.6 };
/** How steeply a factor falls. */
const EXPONENT = { coverage: 1.5, values: 0.7, length: 0.5, pick: 0.3 };
const LEAST_UNIFORMITY = 0.3;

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
  const varietyOfOneValue = isTitled || (label && !isLink) ? VARIETY.vouchedFor : 0;
  const pickFactor = isOpenList && isLink ? FACTOR.pickedFromLinks : FACTOR.picked;
  const isProminent = ancestors.slice(0, 2).some(({ name }) => name === 'h1') || (isTitled && count === 1);

  const factors = {
    coverage: filled.length > 1 ? (filled.length / scopes.length) ** EXPONENT.coverage : 0,
    variety:
      distinct > 1 ? VARIETY.base + (VARIETY.forDistinct * distinct) / filled.length : varietyOfOneValue,
    boilerplate:
      distinct > 1
        ? 1 -
          LOSS.boilerplate * shareOf((hit) => judge.census.spread(judge.keyOf(hit.text)) > TEMPLATE_SPREAD)
        : 1,
    fewValues: 1 / Math.max(count / (label ? USUAL.labelledValues : USUAL.values), 1) ** EXPONENT.values,
    shortValues:
      1 / Math.max(mean(sample.map((hit) => hit.text.length)) / USUAL.length, 1) ** EXPONENT.length,
    uniformity: uniformityOf(sample),
    label: label ? FACTOR.labelled : rule.after || rule.match ? FACTOR.cutFromText : 1,
    position: rule.pick === undefined ? 1 : pickFactor / rule.pick ** EXPONENT.pick,
    prominence: isProminent ? FACTOR.prominent : 1,
    furniture: ancestors.some(isPageFurniture) ? FACTOR.furniture : 1,
    // Such as "See all 12 reviews".
    counter: isLink
      ? 1 - LOSS.counter * shareOf((hit) => /\d \p{Ll}+$|\p{Ll} \(?\d+\)?$/u.test(hit.text))
      : 1,
  };
  const score = Object.values(factors).reduce((product, factor) => product * factor);
  const cells = cellsOf(score < MIN_SCORE ? [] : byPage.map((hits) => hits.map((hit) => hit.text)));
  return { ...suggestion, cells, score };
}

function uniformityOf(hits: readonly Hit[]): number {
  const shapes = hits.map((hit) => shapeOf(hit.text));
  return (
    LEAST_UNIFORMITY + mean(shapes.map((shape, index) => shapeLikeness(shape, shapes.at(index - 1) ?? shape)))
  );
}

export function cellsOf(byPage: readonly (readonly string[])[]): Set<string> {
  return new Set(byPage.flatMap((texts, page) => texts.map((text) => `${page} ${keyOf(text)}`)));
}

/** A few pages may all share a value. It is still about them if their titles name it. */
export function isInTitle(text: string, scope: Scope): boolean {
  const [title] = scope.select('title');
  return text.length > 2 && title !== undefined && textOf(title).includes(text);
}
