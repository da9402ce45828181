/** What speaks for a rule before any unlabelled page is seen. The weights are on the judge's scale, from 0 to 1. */

import type { AnyNode } from 'domhandler';
import type { Rule } from '../definition/wrapper.js';
import { elementsAround } from '../read/ancestors.js';
import { contentOf, wordsOf } from '../read/text.js';
import { headingOf } from './headings.js';
import type { Judge } from './judge.js';
import { isPageFurniture } from './template.js';

/** For each part of a selector, by how easily a redesign breaks it. Length only breaks ties. */
const COST = { child: 0.004, sibling: 0.018, descendant: 0.021, position: 0.025, noName: 0.02 };
const CHARACTERS_PER_COST = 20_000;
const PATTERN = { charactersPerCost: 5000, costPerDoubledText: 0.005 };
/** So many of the elements around a value may carry the field's name. */
const NAMING_ELEMENTS = 3;

/** Short selectors that name things outlast long ones that count them. */
export function selectorCost(selector: string): number {
  const plain = selector.replace(/"[^"]*"/g, '');
  const count = (pattern: RegExp): number => plain.match(pattern)?.length ?? 0;

  const steps =
    COST.child * count(/ > /g) + COST.sibling * count(/ \+ /g) + COST.descendant * count(/[^>+] [^>+]/g);
  return (
    steps +
    COST.position * count(/:nth-/g) +
    (isAnonymous(plain) ? COST.noName : 0) +
    selector.length / CHARACTERS_PER_COST
  );
}

function isAnonymous(selector: string): boolean {
  return !/[.#[]|^(?:h1|title)\b/.test(selector);
}

/** `found` is where the rule reads an example's value. */
export function priorOf(rule: Rule, found: AnyNode, fieldName: string, judge: Judge): number {
  const label = judge.labelOf(found);
  const elements = elementsAround(found);
  const names = elements
    .slice(0, NAMING_ELEMENTS)
    .map(({ name, attribs }) => `${name} ${attribs.id} ${attribs.class} ${attribs.itemprop}`);
  const nearby = `${label.bond === 'firm' ? label.text : ''} ${names.join(' ')}`.toLowerCase();
  const fieldWords = wordsOf(fieldName.replace(/^.*:/, '').replace(/(?<=\p{Ll})(?=\p{Lu})/gu, ' '));
  const isFilter = rule.match?.endsWith('$') && !/\((?!\?)/.test(rule.match.replaceAll('\\(', ''));

  const merits: [holds: unknown, worth: number][] = [
    [fieldWords.some((word) => word.length > 2 && nearby.includes(word)), 0.06],
    [label.bond === 'firm', 0.02],
    [headingOf(found) === 'h1', 0.04],
    [elements.some(isPageFurniture), -0.04],
    [rule.after, label.bond === 'firm' ? 0.015 : -0.015],
    [rule.attribute, -0.06],
    [rule.text, -0.001],
    // The less a pattern spells out and the less text it must search, the less can go wrong.
    [
      rule.match,
      -(rule.match?.length ?? 0) / PATTERN.charactersPerCost -
        PATTERN.costPerDoubledText * Math.log2(contentOf(found, rule.attribute).length),
    ],
    // But a value may itself hold a comma or a full stop, and would be cut short at it.
    [/\(\.\+\?\)(?:,|\\\.|:| -) ?$/.test(rule.match ?? ''), -0.05],
    [rule.split, -0.05],
    [!(rule.after && label.bond === 'firm') && isAnonymous(rule.select ?? 'h1'), -0.02],
    [rule.match, isFilter ? 0 : -0.045],
    [rule.pick, rule.pick === 1 ? -0.015 : -0.04],
  ];
  return merits.reduce(
    (sum, [holds, worth]) => (holds ? sum + worth : sum),
    -selectorCost(rule.select ?? 'h1'),
  );
}
