/** Proposes CSS selectors for an element, from the most general to the most exact. */

import type { Element } from 'domhandler';
import { isTag } from 'domhandler';
import { getOrInsert } from '../../../collections/get-or-insert.js';
import type { Field } from '../definition/wrapper.js';
import { isRecordField } from '../definition/wrapper.js';
import { ancestorsOf, elementsAround } from '../read/ancestors.js';
import { applyRule } from '../read/rule.js';
import type { Scope } from '../read/scope.js';
import { isHeading } from './headings.js';

/** Further up, an ancestor says little about one value. */
const MAX_ANCHORS = 4;
const NAMING_ATTRIBUTES = [
  'itemprop',
  'property',
  'name',
  'rel',
  'data-testid',
  'data-field',
  'data-label',
  'type',
];
/** Of each element, the class names that are tried, and the steps that paths are built from. */
const MAX_CLASSES = 4;
const MAX_PATH_STEPS = 3;

/** Long numbers belong to one page or one build, and states to one moment. */
const STABLE_NAME = /^(?!.*\d{3})(?!(?:odd|even|alt|first|last|active|selected|clearfix)$)[a-z_][\w-]*$/i;

export function classesOf(element: Element): string[] {
  return (element.attribs.class?.split(/\s+/) ?? []).filter((name) => STABLE_NAME.test(name));
}

export function tagOf(element: Element): string {
  return element.name.replace(/[^\w\u0080-\uffff-]/g, '\\$&');
}

/** The selectors that name an element by its own attributes, the most telling first. */
function namedSteps(element: Element): string[] {
  const { attribs } = element;
  const classes = classesOf(element).slice(0, MAX_CLASSES);
  const attributes = NAMING_ATTRIBUTES.filter((name) => /^[\w :.-]+$/.test(attribs[name] ?? ''));
  const qualifiers = [
    ...(STABLE_NAME.test(attribs.id ?? '') ? [`#${attribs.id}`] : []),
    ...attributes.map((name) => `[${name}="${attribs[name]}"]`),
    ...classes.map((name) => `.${name}`),
    ...(classes.length > 1 ? [`.${classes.join('.')}`] : []),
  ];
  return qualifiers.map((qualifier) => tagOf(element) + qualifier);
}

const steps = new WeakMap<Element, string>();

/** One selector that stands for the element's role in its template. */
export function stepOf(element: Element): string {
  return getOrInsert(steps, element, () => namedSteps(element)[0] ?? tagOf(element));
}

function positionalStep(element: Element): string {
  let position = 1;
  for (let sibling = element.prev; sibling; sibling = sibling.prev) {
    if (isTag(sibling) && sibling.name === element.name) position++;
  }
  return `${tagOf(element)}:nth-of-type(${position})`;
}

export function selectorsFor(element: Element, scope: Scope): string[] {
  const ancestors = ancestorsOf(element);
  const inScope = isTag(scope.root) ? ancestors.slice(0, ancestors.indexOf(scope.root) + 1) : ancestors;
  const own = [tagOf(element), ...namedSteps(element)];
  const selectors = [...own];

  const neighbour = element.parent?.children
    .slice(0, element.parent.children.indexOf(element))
    .findLast(isTag);
  if (neighbour) selectors.push(`${stepOf(neighbour)} + ${tagOf(element)}`);

  let plainPaths = own.slice(0, MAX_PATH_STEPS);
  let positionalPaths = [positionalStep(element), stepOf(element)];
  let anchors = 0;
  for (const [distance, ancestor] of inScope.entries()) {
    const names = namedSteps(ancestor).slice(0, MAX_PATH_STEPS);
    const isAnchor = names.length > 0 || distance === 0 || isHeading(ancestor) || ancestor === inScope.at(-1);
    for (const anchor of isAnchor && names.length === 0 ? [tagOf(ancestor)] : names) {
      selectors.push(...[...plainPaths, ...positionalPaths].map((path) => `${anchor} > ${path}`));
      if (distance > 0) selectors.push(...own.slice(0, 2).map((step) => `${anchor} ${step}`));
    }
    if (names.length > 0 && ++anchors === MAX_ANCHORS) break;
    const hasTwin = ancestor.parent?.children.some(
      (other) => other !== ancestor && isTag(other) && other.name === ancestor.name,
    );
    plainPaths = plainPaths.map((path) => `${tagOf(ancestor)} > ${path}`);
    positionalPaths = positionalPaths.map(
      (path) => `${hasTwin ? positionalStep(ancestor) : tagOf(ancestor)} > ${path}`,
    );
  }
  return [...new Set(selectors)];
}

/** The elements round a field's first value. */
export function placeOf(field: Field, scope: Scope): string | undefined {
  const node = isRecordField(field) ? scope.select(field.each)[0] : applyRule(field, scope)[0]?.node;
  return (
    node &&
    elementsAround(node)
      .map((outer) => `${outer.name}.${classesOf(outer)[0]}`)
      .join()
  );
}
