/** Tells which pages share a template, by the pairs of parent and child that they have in common. */

import type { AnyNode, Element } from 'domhandler';
import { isTag } from 'domhandler';
import { getOrInsert } from '../../../collections/get-or-insert.js';
import { mayBeNavigation } from '../../page-model/furniture.js';
import { groupByStructure, overlap } from '../../page-model/templates.js';
import { elementsAround } from '../read/ancestors.js';
import type { Scope } from '../read/scope.js';
import { stepOf } from './selectors.js';

/** Pages of one template, optional sections and all, share at least this much of their structure. */
const SAME_TEMPLATE = 0.45;

const structures = new WeakMap<Scope, Set<string>>();

/** A set, so that a long menu or list counts no more than a short one. */
export function structureOf(scope: Scope): ReadonlySet<string> {
  return getOrInsert(structures, scope, () => {
    const structure = new Set<string>();
    for (const element of scope.elements) {
      const { parent } = element;
      if (!parent || !isTag(parent) || element === scope.root) {
        structure.add(element.name);
      } else if (parent.name !== 'head') {
        structure.add(`${parent === scope.root ? '' : stepOf(parent)}>${stepOf(element)}`);
      }
    }
    return structure;
  });
}

export function likeness(first: Scope, second: Scope): number {
  return overlap(structureOf(first), structureOf(second));
}

export function shareTemplate(first: Scope, second: Scope): boolean {
  return likeness(first, second) >= SAME_TEMPLATE;
}

/** Groups pages by template, the largest group first. */
export function groupByTemplate(scopes: readonly Scope[]): Scope[][] {
  return groupByStructure(scopes, structureOf, SAME_TEMPLATE);
}

/** Menus, trails and the head repeat values, but often shortened or among others. */
export function isPageFurniture(element: Element): boolean {
  return element.name === 'head' || element.name === 'select' || mayBeNavigation(element);
}

/** Unlike the head, a menu or a trail speaks of other pages too. */
export function isInNavigation(node: AnyNode): boolean {
  return elementsAround(node).some((element) => element.name !== 'head' && isPageFurniture(element));
}
