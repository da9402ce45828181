/** The elements around tables and lists that are not a page's content. */

import type { Element } from 'domhandler';
import { BOX_ATTRIBUTE } from '../content/boxes.js';
import { isHidden } from '../content/outline.js';

const UNREAD_ELEMENTS = new Set(
  'head script style template noscript iframe svg select datalist textarea object'.split(' '),
);
const FRAME_ELEMENTS = new Set(['nav', 'footer', 'aside', 'menu']);
const FRAME_ROLE = /^(?:navigation|contentinfo|banner|complementary|menu|menubar)$/;
const NAVIGATION_NAME =
  /(?:\b|_)(?:nav(?:box|bar|igation|header|footer)?|(?:main|sub|mega|top|side)-?menu|footer|sidebar|toc|pagination|pager|breadcrumbs?|toolbar)(?:\b|_)/i;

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

export function isNamedAsNavigation({ attribs }: Element): boolean {
  return NAVIGATION_NAME.test(`${attribs.class ?? ''} ${attribs.id ?? ''}`);
}
