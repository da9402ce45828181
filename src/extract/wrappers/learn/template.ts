/** What pages have in common: which of them share a template, and which texts belong to it. */
import type { Element } from 'domhandler';
import { isTag, isText } from 'domhandler';
import type { Scope } from '../scope.js';
import { placesIn } from './locate.js';
import { stepOf } from './selectors.js';

/** Pages of one template, optional sections and all, share at least this much of their structure. */
const SAME_TEMPLATE = 0.45;

const structures = new WeakMap<Scope, Set<string>>();

/** A set, so that a long menu or list counts no more than a short one. */
function structureOf(scope: Scope): ReadonlySet<string> {
  let structure = structures.get(scope);
  if (!structure) {
    structure = new Set();
    for (const element of scope.elements) {
      const { parent } = element;
      const hasParent = parent && isTag(parent) && element !== scope.root;
      if (!hasParent) structure.add(element.name);
      else if (parent.name !== 'head') {
        structure.add(`${parent === scope.root ? '' : stepOf(parent)}>${stepOf(element)}`);
      }
    }
    structures.set(scope, structure);
  }
  return structure;
}

/** Jaccard's index. */
export function overlap<Member>(first: ReadonlySet<Member>, second: ReadonlySet<Member>): number {
  let shared = 0;
  for (const member of first) if (second.has(member)) shared++;
  return shared / (first.size + second.size - shared || 1);
}

export function likeness(first: Scope, second: Scope): number {
  return overlap(structureOf(first), structureOf(second));
}

export function shareTemplate(first: Scope, second: Scope): boolean {
  return likeness(first, second) >= SAME_TEMPLATE;
}

/** Groups pages by template, the largest group first. */
export function groupByTemplate(scopes: readonly Scope[]): Scope[][] {
  const groups: Scope[][] = [];
  for (const scope of scopes) {
    const group = groups.find((members) =>
      members.slice(0, 3).some((member) => shareTemplate(member, scope)),
    );
    if (group) group.push(scope);
    else groups.push([scope]);
  }
  return groups.sort((first, second) => second.length - first.length);
}

/** Menus, trails and the head repeat values, but often shortened or among others. */
export function isPageFurniture({ name, attribs }: Element): boolean {
  if (name === 'body' || name === 'html') return false;
  return (
    /^(?:head|nav|footer|aside|select)$/.test(name) ||
    /\bnav|nav\b|menu|crumb|footer/i.test(`${attribs.id} ${attribs.class}`)
  );
}

/** Counts the pages or records on which each text appears. */
export class TextCensus {
  readonly #keys = new Map<Scope, Set<string>>();
  readonly #counts = new Map<string, number>();

  constructor(readonly scopes: readonly Scope[]) {
    for (const scope of scopes) {
      const texts = placesIn(scope).filter((place) => isText(place.node));
      const keys = new Set(texts.map((place) => place.key));
      this.#keys.set(scope, keys);
      for (const key of keys) this.#counts.set(key, (this.#counts.get(key) ?? 0) + 1);
    }
  }

  /** The share of the other pages that have a text which one page has. */
  spread(key: string): number {
    return Math.max((this.#counts.get(key) ?? 0) - 1, 0) / Math.max(this.scopes.length - 1, 1);
  }

  has(scope: Scope, key: string): boolean {
    return this.#keys.get(scope)?.has(key) ?? false;
  }
}

export function mean(numbers: readonly number[]): number {
  return numbers.reduce((sum, number) => sum + number, 0) / (numbers.length || 1);
}

/** Up to `count` members, evenly spaced. */
export function spaced<Member>(members: readonly Member[], count: number): Member[] {
  const share = count / members.length;
  return members.filter((_, index) => Math.floor(index * share) !== Math.floor((index - 1) * share));
}
