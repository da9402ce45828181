/** The part of a page in which selectors look: all of it, or one record. */

import type { AnyNode, Element, ParentNode } from 'domhandler';
import { isTag } from 'domhandler';
import { getOrInsert } from '../../../collections/get-or-insert.js';
import type { Page } from '../../page.js';
import { elementsOf } from '../../tree.js';
import { localeOf } from '../../values/index.js';
import { compileSelector } from '../definition/selector.js';
import { contentOf } from './text.js';

/** It remembers what it finds, since learning tries thousands of rules on the same nodes. */
export class Scope {
  /** In document order, starting with a record's own element. */
  readonly elements: readonly Element[];
  readonly #byTag = new Map<string, readonly Element[]>();
  readonly #selected = new Map<string, readonly Element[]>();
  readonly #contents = new Map<AnyNode, string>();

  constructor(
    readonly page: Page,
    /** A wrapper's own locale, which overrides the page's. */
    private readonly givenLocale?: string,
    readonly root: ParentNode = page.root,
  ) {
    this.elements = isTag(root) ? elementsOf(root, [root]) : page.elements;
  }

  get locale(): string | undefined {
    return this.givenLocale ?? localeOf(this.page);
  }

  /** Without a selector, the scope's outermost element. */
  select(selector: string | undefined): readonly Element[] {
    if (selector === undefined) return this.elements.slice(0, 1);
    return getOrInsert(this.#selected, selector, () => {
      const { matches, tag } = compileSelector(selector, this.page.kind === 'xml');
      return (tag === undefined ? this.elements : this.#withTag(tag)).filter(matches);
    });
  }

  contentOf(node: AnyNode, attribute?: string): string {
    return attribute ? contentOf(node, attribute) : getOrInsert(this.#contents, node, () => contentOf(node));
  }

  /** A scope for each element selected. */
  records(selector: string): Scope[] {
    const elements = this.select(selector).filter((element) => element !== this.root);
    return elements.map((element) => this.within(element));
  }

  within(element: Element): Scope {
    return new Scope(this.page, this.givenLocale, element);
  }

  #withTag(tag: string): readonly Element[] {
    return getOrInsert(this.#byTag, tag, () => this.elements.filter(({ name }) => name === tag));
  }
}
