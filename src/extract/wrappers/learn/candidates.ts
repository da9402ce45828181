/** Proposes rules that would find a value where an example shows it. */

import type { Element } from 'domhandler';
import { isTag } from 'domhandler';
import { getOrInsert } from '../../../collections/get-or-insert.js';
import type { Rule } from '../definition/wrapper.js';
import { ancestorsOf, contains, elementsAround } from '../read/ancestors.js';
import type { Scope } from '../read/scope.js';
import { contentOf, keyOf, textOf } from '../read/text.js';
import type { Cut } from './delimiters.js';
import { cutsFor, formsOf } from './delimiters.js';
import type { ExampleValue } from './example.js';
import { headingOf, isHeading } from './headings.js';
import type { Judge } from './judge.js';
import type { Place } from './locate.js';
import { locate } from './locate.js';
import { selectorCost } from './priors.js';
import { selectorsFor } from './selectors.js';
import { isInNavigation, isPageFurniture } from './template.js';

/** How many places of each kind are tried for one value. */
const MAX_PLACES = { whole: 8, partial: 3, list: 2, attribute: 2 };

/** Where a value is shown, the likeliest places first. `clicked` narrows them to what the teacher pointed at. */
export function placesFor(
  { text, clicked }: ExampleValue,
  companions: readonly string[],
  scope: Scope,
): Place[] {
  const located = locate(text, scope);
  const pointedAt = [...located.whole, ...located.partial].filter(
    (place) => clicked && place.attribute === clicked.attribute && contains(clicked.node, place.node),
  );
  if (pointedAt.length > 0) return pointedAt.slice(0, MAX_PLACES.partial);

  // A trail or a list of contents repeats the page's heading here, but names other pages elsewhere.
  const isTitle = located.whole.some(isInMainHeading);
  const isEligible = ({ node }: Place): boolean => !isTitle || !isInNavigation(node);
  const whole = located.whole.filter(isEligible);
  const partial = located.partial.filter(isEligible);

  const seen = whole.filter((place) => !place.attribute).slice(0, MAX_PLACES.whole);
  const within = partial.filter(
    ({ node, attribute }) => !attribute && !seen.some((place) => contains(node, place.node)),
  );
  // On other pages, markup may break up what is one text of a heading here.
  const headings = partial.filter(
    ({ node, attribute }) =>
      !attribute && isTag(node) && isHeading(node) && seen.some((place) => place.node.parent === node),
  );
  const keys = companions.map(keyOf);
  const lists = partial.filter((place) => keys.length > 1 && keys.every((key) => place.key.includes(key)));
  return [
    ...seen,
    ...headings.slice(0, 1),
    ...lists.filter((place) => !place.attribute).slice(0, MAX_PLACES.list),
    ...within.slice(0, seen.length > 0 ? 1 : MAX_PLACES.partial),
    ...[...whole, ...(seen.length > 0 ? [] : partial)]
      .filter((place) => place.attribute && !(seen.length > 0 && isLinkWithinPage(place)))
      .slice(0, MAX_PLACES.attribute),
  ];
}

function isInMainHeading({ node, attribute }: Place): boolean {
  return !attribute && /^h[12]$/.test(headingOf(node) ?? '') && !elementsAround(node).some(isPageFurniture);
}

/** `#salt-road` has the letters of the heading that it leads to, but is not its text. */
function isLinkWithinPage({ node, attribute }: Place): boolean {
  return attribute === 'href' && contentOf(node, attribute).startsWith('#');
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
  const filters = formsOf(content)
    .slice(0, 2)
    .map((form) => ({ match: `^${form}$` }));
  const cuts: Cut[] = place.key === keyOf(value) ? [{}, ...filters] : cutsFor(content, value, companions);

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
  const known = getOrInsert(selectorsByElement, judge, () => new Map());
  return getOrInsert(known, element, () => {
    const outcomeOf = (selector: string): string[] =>
      judge.census.scopes.map((other) => {
        const selected = other.select(selector);
        return `${selected.length}@${selected[0] && other.elements.indexOf(selected[0])}`;
      });
    const bestLast = selectorsFor(element, scope).sort(
      (one, other) => selectorCost(other) - selectorCost(one),
    );
    return [...new Map(bestLast.map((selector) => [outcomeOf(selector).join(), selector])).values()];
  });
}
