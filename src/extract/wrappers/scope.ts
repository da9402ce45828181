/** The part of a page in which selectors look: all of it, or one record. */
import { compile } from 'css-select';
import { isTraversal, parse, SelectorType } from 'css-what';
import type { Element, ParentNode } from 'domhandler';
import { isTag } from 'domhandler';
import { LRUCache } from 'lru-cache';
import type { Page } from '../page.js';
import { localeOf } from '../values/index.js';

interface CompiledSelector {
  readonly matches: (element: Element) => boolean;
  /** The tag that every match has, where the selector says so. */
  readonly tag: string | undefined;
}

const compiledSelectors = new LRUCache<string, CompiledSelector>({ max: 5000 });

export function compileSelector(selector: string, xmlMode: boolean): CompiledSelector {
  const cacheKey = (xmlMode ? 'x' : 'h') + selector;
  const cached = compiledSelectors.get(cacheKey);
  if (cached) return cached;

  const [tokens = [], ...alternatives] = parse(selector);
  const last = tokens[tokens.findLastIndex(isTraversal) + 1];
  const tag = alternatives.length === 0 && last?.type === SelectorType.Tag ? last.name : undefined;
  const compiled = {
    matches: compile<ParentNode, Element>(selector, { xmlMode, relativeSelector: false }),
    tag: xmlMode ? tag : tag?.toLowerCase(),
  };
  compiledSelectors.set(cacheKey, compiled);
  return compiled;
}

export class Scope {
  /** In document order, starting with a record's own element. */
  readonly elements: readonly Element[];
  readonly #byTag = new Map<string, readonly Element[]>();
  readonly #selected = new Map<string, readonly Element[]>();

  constructor(
    readonly page: Page,
    readonly locale: string | undefined = localeOf(page),
    readonly root: ParentNode = page.root,
  ) {
    this.elements = collectElements(root, isTag(root) ? [root] : []);
  }

  /** Without a selector, the scope's outermost element. */
  select(selector: string | undefined): readonly Element[] {
    if (selector === undefined) return this.elements.slice(0, 1);
    let selected = this.#selected.get(selector);
    if (!selected) {
      const { matches, tag } = compileSelector(selector, this.page.kind === 'xml');
      selected = (tag === undefined ? this.elements : this.#withTag(tag)).filter(matches);
      this.#selected.set(selector, selected);
    }
    return selected;
  }

  /** A scope for each element selected. */
  records(selector: string): Scope[] {
    const elements = this.select(selector).filter((element) => element !== this.root);
    return elements.map((element) => this.within(element));
  }

  within(element: Element): Scope {
    return new Scope(this.page, this.locale, element);
  }

  #withTag(tag: string): readonly Element[] {
    const elements = this.#byTag.get(tag) ?? this.elements.filter(({ name }) => name === tag);
    this.#byTag.set(tag, elements);
    return elements;
  }
}

function collectElements(node: ParentNode, elements: Element[]): Element[] {
  for (const child of node.children) {
    if (!isTag(child)) continue;
    elements.push(child);
    collectElements(child, elements);
  }
  return elements;
}

/** The node's enclosing elements, the nearest first. */
export function ancestorsOf(node: { readonly parent: ParentNode | null }): Element[] {
  const ancestors: Element[] = [];
  for (let parent = node.parent; parent; parent = parent.parent) if (isTag(parent)) ancestors.push(parent);
  return ancestors;
}
