/** A page's visible elements with the sums that finding records needs, from one walk. */

import type { Element } from 'domhandler';
import { isTag, isText } from 'domhandler';
import { combine, hashText } from '../../text/hashing.js';
import { isFrame, isNavigation } from '../page-model/furniture.js';
import { isBlock } from '../page-model/text.js';
import { isHidden } from '../page-model/visibility.js';
import type { Page } from '../page.js';

export interface Part {
  readonly element: Element;
  readonly parent: Part | undefined;
  readonly children: Part[];
  /** A hash of the tags from the root down to it. */
  readonly path: number;
  /** Its place in document order, and the place after its last descendant. */
  readonly start: number;
  end: number;
  /** Characters of text: in all, in links, and directly in it. */
  length: number;
  linkLength: number;
  ownLength: number;
  /** How many pieces of text it holds. */
  pieces: number;
  /** It holds no element that starts a line. */
  isOneLine: boolean;
}

/** The parts that have several children with text, and so may hold a list. Inner ones come first. */
export function branchesOf(page: Page, taken?: ReadonlySet<Element>): Part[] {
  const branches: Part[] = [];
  let count = 0;
  const isPassedOver = (element: Element): boolean | undefined =>
    isHidden(element) ||
    isMenu(element) ||
    element.name === 'pre' ||
    (element.name === 'table' && (isNavigation(element) || taken?.has(element)));
  const walk = (element: Element, parent: Part | undefined): Part => {
    const part: Part = {
      element,
      parent,
      children: [],
      path: combine(parent?.path ?? 0, hashText(element.name)),
      start: count++,
      end: 0,
      length: 0,
      linkLength: 0,
      ownLength: 0,
      pieces: 0,
      isOneLine: true,
    };
    let filledChildren = 0;
    for (const node of element.children) {
      if (isText(node)) {
        const { length } = node.data.trim();
        part.ownLength += length;
        if (length > 0) part.pieces++;
      } else if (isTag(node) && !isPassedOver(node)) {
        const child = walk(node, part);
        part.children.push(child);
        part.length += child.length;
        part.linkLength += child.linkLength;
        part.pieces += child.pieces;
        part.isOneLine &&= isInline(child);
        if (child.length > 0) filledChildren++;
      }
    }
    part.end = count;
    part.length += part.ownLength;
    if (element.name === 'a') part.linkLength = part.length;
    if (filledChildren > 1) branches.push(part);
    return part;
  };
  for (const root of page.root.children) if (isTag(root)) walk(root, undefined);
  return branches;
}

/** A `footer` within a record holds its date or price, so only whole lists are ruled out by one. */
function isMenu(element: Element): boolean {
  return element.name !== 'footer' && isFrame(element);
}

export function isInline({ element, isOneLine }: Part): boolean {
  return isOneLine && (!isBlock(element) || element.name === 'img');
}

/** The names in an element's `class`, less those with digits, which mostly number the records. */
export function classesOf({ attribs }: Element): string[] {
  const names = attribs.class?.match(/\S+/g) ?? [];
  return names.length > 0 && /\d/.test(attribs.class!)
    ? names.filter((name) => !/\d\d|\d$/.test(name))
    : names;
}

/** A record's sibling parts. */
export type Run = readonly Part[];

export type Candidate = readonly Run[];
