/** What the markup in and around a link says about it. */

import type { AnyNode, Element } from 'domhandler';
import { isTag, isText } from 'domhandler';
import { collapseSpace, INVISIBLE_ELEMENTS } from '../tree.js';
import { tidyLabel } from './labels.js';

export const HEADINGS = new Set('h1 h2 h3 h4 h5 h6'.split(' '));
export const INLINE = new Set('span b strong i em code font small cite abbr acronym sub sup tt u'.split(' '));

const UNSEEN = /sr-only|screen-reader|visually-?hidden|material-icons|badge/;

/** The words that a reader sees. A link around a whole card is named by the card's heading. */
export function labelOf(element: Element): string {
  return tidyLabel(collapseSpace(wordsIn(headingIn(element) ?? element)));
}

function wordsIn({ children }: Element): string {
  let words = '';
  for (const child of children) {
    if (isText(child)) words += child.data;
    else if (isTag(child) && isSeen(child)) {
      words += INLINE.has(child.name) || child.name === 'a' ? wordsIn(child) : ` ${wordsIn(child)} `;
    }
  }
  return words;
}

function isSeen({ name, attribs }: Element): boolean {
  return (
    name !== 'svg' &&
    !INVISIBLE_ELEMENTS.has(name) &&
    attribs['aria-hidden'] !== 'true' &&
    !UNSEEN.test(attribs.class ?? '')
  );
}

const hasWords = (node: AnyNode | null): boolean => node !== null && isText(node) && /\p{L}/u.test(node.data);

/** Whether no sentence runs through the link. */
export function standsAlone(link: Element): boolean {
  if (hasWords(link.prev) || hasWords(link.next)) return false;
  const box = link.parent as Element;
  return !INLINE.has(box.name) || standsAlone(box);
}

export function soleElementIn({ children }: Element): Element | undefined {
  let sole: Element | undefined;
  for (const child of children) {
    if (!isTag(child)) continue;
    if (sole) return undefined;
    sole = child;
  }
  return sole && !hasWords(sole.prev) && !hasWords(sole.next) ? sole : undefined;
}

function headingIn(element: Element): Element | undefined {
  for (const child of element.children) {
    const heading = isTag(child) && (HEADINGS.has(child.name) ? child : headingIn(child));
    if (heading) return heading;
  }
  return undefined;
}
