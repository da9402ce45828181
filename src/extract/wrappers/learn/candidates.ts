/** Proposes rules that would find a value where an example shows it, and says how much each is worth beforehand. */
import type { AnyNode, Element } from 'domhandler';
import { isTag, isText } from 'domhandler';
import { contentOf } from '../rule.js';
import type { Scope } from '../scope.js';
import { ancestorsOf } from '../scope.js';
import { contains, keyOf, textOf, wordsOf } from '../text.js';
import type { Rule } from '../wrapper.js';
import type { Cut } from './delimiters.js';
import { cutsFor, formsOf } from './delimiters.js';
import type { ExampleValue } from './example.js';
import type { Judge } from './judge.js';
import type { Place } from './locate.js';
import { locate } from './locate.js';
import { selectorsFor } from './selectors.js';
import { isPageFurniture } from './template.js';

/** How many places of each kind are tried for one value. */
const MAX_PLACES = { whole: 8, partial: 3, list: 2, attribute: 2 };

/** Where a value is shown, the likeliest places first. `clicked` narrows them to what the teacher pointed at. */
export function placesFor(
  { text, clicked }: ExampleValue,
  companions: readonly string[],
  scope: Scope,
): Place[] {
  const { whole, partial } = locate(text, scope);
  const pointedAt = [...whole, ...partial].filter(
    (place) => clicked && place.attribute === clicked.attribute && contains(clicked.node, place.node),
  );
  if (pointedAt.length > 0) return pointedAt.slice(0, MAX_PLACES.partial);

  const seen = whole.filter((place) => !place.attribute).slice(0, MAX_PLACES.whole);
  const within = partial.filter(
    ({ node, attribute }) => !attribute && !seen.some((place) => contains(node, place.node)),
  );
  const keys = companions.map(keyOf);
  const lists = partial.filter((place) => keys.length > 1 && keys.every((key) => place.key.includes(key)));
  return [
    ...seen,
    ...lists.filter((place) => !place.attribute).slice(0, MAX_PLACES.list),
    ...within.slice(0, seen.length > 0 ? 1 : MAX_PLACES.partial),
    ...[...whole, ...(seen.length > 0 ? [] : partial)]
      .filter((place) => place.attribute)
      .slice(0, MAX_PLACES.attribute),
  ];
}

export function rulesFor(
  place: Place,
  value: string,
  companions: readonly string[],
  scope: Scope,
  judge: Judge,
): Rule[] {
  const { node, attribute } = place;
  const content = contentOf(node, attribute);
  const cuts: Cut[] =
    place.key === keyOf(value)
      ? [
          {},
          ...formsOf(content)
            .slice(0, 2)
            .map((form) => ({ match: `^${form}$` })),
        ]
      : cutsFor(content, value, companions);

  return holdersOf(place, scope).flatMap(({ element, source }) => {
    const label = judge.labelOf(source.text ? node : element);
    const landmarks = label.bond === 'none' ? [{}] : [{}, { after: label.text }];
    const selections =
      element === scope.root ? [{}] : distinctSelectors(element, scope, judge).map((select) => ({ select }));
    return selections.flatMap((selection) =>
      landmarks.flatMap((landmark) => cuts.map((cut) => ({ ...selection, ...source, ...landmark, ...cut }))),
    );
  });
}

/** The elements through which a rule can reach a place, and what it then reads of them. */
function holdersOf({ node, attribute, key }: Place, scope: Scope): { element: Element; source: Rule }[] {
  if (isTag(node)) return [{ element: node, source: attribute ? { attribute } : {} }];
  const [parent, ...above] = ancestorsOf(node).filter((element) => contains(scope.root, element));
  if (!parent) return [];
  // An outer element still holds the value on a page where, say, it is not a link.
  const wrapping = [parent, ...above.slice(0, 1)].filter((element) => keyOf(textOf(element)) === key);
  return [
    ...wrapping.map((element) => ({ element, source: {} })),
    { element: parent, source: { text: 'own' } },
  ];
}

const selectorsByElement = new WeakMap<Judge, Map<Element, string[]>>();

/** Of selectors that select as many elements on every page, only the best is worth trying. */
function distinctSelectors(element: Element, scope: Scope, judge: Judge): string[] {
  const known = selectorsByElement.get(judge) ?? new Map<Element, string[]>();
  selectorsByElement.set(judge, known);
  let selectors = known.get(element);
  if (!selectors) {
    const byOutcome = new Map<string, string>();
    for (const selector of selectorsFor(element, scope).sort(
      (first, second) => selectorCost(second) - selectorCost(first),
    )) {
      const outcome = judge.census.scopes.map((other) => {
        const selected = other.select(selector);
        return `${selected.length}@${selected[0] && other.elements.indexOf(selected[0])}`;
      });
      byOutcome.set(outcome.join(), selector);
    }
    selectors = [...byOutcome.values()];
    known.set(element, selectors);
  }
  return selectors;
}

/** Short selectors that name things outlast long ones that count them. */
export function selectorCost(selector: string): number {
  const plain = selector.replace(/"[^"]*"/g, '');
  const count = (pattern: RegExp): number => plain.match(pattern)?.length ?? 0;

  const steps = 0.004 * count(/ > /g) + 0.018 * count(/ \+ /g) + 0.021 * count(/[^>+] [^>+]/g);
  return steps + 0.025 * count(/:nth-/g) + (isAnonymous(plain) ? 0.02 : 0) + selector.length / 20_000;
}

function isAnonymous(selector: string): boolean {
  return !/[.#[]|^(?:h1|title)\b/.test(selector);
}

/** What speaks for a rule before any unlabelled page is seen, on the judge's scale. */
export function priorOf(rule: Rule, found: AnyNode, fieldName: string, judge: Judge): number {
  const label = judge.labelOf(found);
  const elements = [...(isText(found) ? [] : [found as Element]), ...ancestorsOf(found)];
  const names = elements
    .slice(0, 3)
    .map(({ name, attribs }) => `${name} ${attribs.id} ${attribs.class} ${attribs.itemprop}`);
  const nearby = `${label.bond === 'firm' ? label.text : ''} ${names.join(' ')}`.toLowerCase();
  const fieldWords = wordsOf(fieldName.replace(/^.*:/, '').replace(/(?<=\p{Ll})(?=\p{Lu})/gu, ' '));
  const isFilter = rule.match?.endsWith('$') && !/\((?!\?)/.test(rule.match.replaceAll('\\(', ''));

  const merits: [holds: unknown, worth: number][] = [
    [fieldWords.some((word) => word.length > 2 && nearby.includes(word)), 0.06],
    [label.bond === 'firm', 0.02],
    [elements.slice(0, 2).some(({ name }) => name === 'h1'), 0.04],
    [elements.some(isPageFurniture), -0.04],
    [rule.after, label.bond === 'firm' ? 0.015 : -0.015],
    [rule.attribute, -0.06],
    [rule.text, -0.001],
    // The less a pattern spells out and the less text it must search, the less can go wrong.
    [
      rule.match,
      -(rule.match?.length ?? 0) / 5000 - 0.005 * Math.log2(contentOf(found, rule.attribute).length),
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
