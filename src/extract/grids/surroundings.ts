/** What stands around a table or a list: the heading above it, and the parts of a page that are not its content. */
import type { ChildNode, Element, ParentNode } from 'domhandler';
import { isTag } from 'domhandler';
import { BOX_ATTRIBUTE } from '../content/boxes.js';
import { isHidden } from '../content/outline.js';
import type { Page } from '../page.js';
import { closest, elementsOf, textOf } from '../tree.js';

const UNREAD_ELEMENTS = new Set(
  'head script style template noscript iframe svg select datalist textarea object'.split(' '),
);
const FRAME_ELEMENTS = new Set(['nav', 'footer', 'aside', 'menu']);
const FRAME_ROLE = /^(?:navigation|contentinfo|banner|complementary|menu|menubar)$/;
const HEADING = /^(?:h[1-6]|title)$/;
const HEADINGS_TO_TRY = 30;
/** "Table 8.2. " and "8.1. " before a title; "[edit]" and a permalink's sign after it. */
const TRIMMINGS =
  /^(?:tab(?:le|elle|la|leau|\.)\s?[\dA-Z][\d.-]*[.:]?|(?:\d+|[A-Z])\.(?:\d+\.)*)\s+|\s?(?:\[[^[\]]{0,20}\]|[¶#:])$/gi;
const MAX_TITLE_LENGTH = 120;

/** It shows a reader no text. */
export function isUnread(element: Element): boolean {
  const { name, attribs } = element;
  return (
    UNREAD_ELEMENTS.has(name) ||
    isHidden(element) ||
    attribs[BOX_ATTRIBUTE] === 'unseen' ||
    attribs.class === 'hidden'
  );
}

/** The markup declares it a menu, sidebar or footer. */
export function isFrame({ name, attribs }: Element): boolean {
  return FRAME_ELEMENTS.has(name) || (attribs.role !== undefined && FRAME_ROLE.test(attribs.role));
}

export function asTitle(text: string): string {
  return text.slice(0, MAX_TITLE_LENGTH).replace(TRIMMINGS, '').trim();
}

interface Heading {
  readonly element: Element;
  /** The element whose later content it heads. */
  readonly scope: ParentNode | null;
  title?: string;
}

export class Headings {
  #headings: Heading[] | undefined;

  constructor(private readonly page: Page) {}

  /** The nearest heading whose section holds the element, or else the last `h1` or the page's title. */
  above(element: Element): string {
    const earlier = this.#before(element);
    const ancestors = new Set<ParentNode | null>();
    for (let node = element.parent; node; node = node.parent) ancestors.add(node);
    const heading =
      earlier.findLast(({ element: { name }, scope }) => name === 'h1' || ancestors.has(scope)) ??
      this.#headings![0];
    if (!heading) return '';
    heading.title ??= asTitle(textOf(heading.element));
    return heading.title;
  }

  #before({ startIndex }: Element): Heading[] {
    this.#headings ??= elementsOf(this.page.root)
      .filter((element) => HEADING.test(element.name) && element.children.length > 0)
      .filter((element) => !closest(element, (outer) => isFrame(outer) || outer.name === 'svg'))
      .map((element) => ({ element, scope: scopeOf(element) }));
    let [low, high] = [0, this.#headings.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if (this.#headings[middle]!.element.startIndex! < startIndex!) low = middle + 1;
      else high = middle;
    }
    return this.#headings.slice(Math.max(0, low - HEADINGS_TO_TRY), low);
  }
}

/** A heading is often wrapped, alone or in a header. */
function scopeOf(heading: Element): ParentNode | null {
  const isWrapper = ({ name, attribs, firstChild, lastChild }: Element): boolean =>
    /head|hgroup|title/.test(`${name} ${attribs.class}`) ||
    tagFrom(firstChild, 'next') === tagFrom(lastChild, 'prev');
  return closest(heading.parent, (outer) => !isWrapper(outer)) ?? null;
}

function tagFrom(start: ChildNode | null, direction: 'next' | 'prev'): ChildNode | null {
  let node = start;
  while (node && !isTag(node)) node = node[direction];
  return node;
}
