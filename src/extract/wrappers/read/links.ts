/** What a value that a rule found links to. */

import type { Element } from 'domhandler';
import { isTag } from 'domhandler';
import { getOrInsert } from '../../../collections/get-or-insert.js';
import { addressIn, isAddress } from '../../addresses.js';
import { elementsOf } from '../../tree.js';
import { readsLink } from '../definition/wrapper.js';
import { elementsAround } from './ancestors.js';
import type { Hit } from './rule.js';
import type { Scope } from './scope.js';
import { contentOf, keyOf } from './text.js';

export interface Link {
  readonly url: string;
  /** What the page calls the thing that it leads to. */
  readonly text: string;
  readonly isOnSite: boolean;
}

const CONTACT_SCHEME = /^(?:mailto|tel):/i;

/** The address or number, where the value is a link to write or to call, or was cut out of one. */
export function contactOf({ node, text, attribute }: Hit): string | undefined {
  if (CONTACT_SCHEME.test(text) && !/\s/.test(text.slice(0, 'mailto: '.length))) return addressIn(text);
  const isCutOut = attribute === 'href' && CONTACT_SCHEME.test(contentOf(node, attribute));
  return isCutOut ? addressIn(`mailto:${text}`) : undefined;
}

/** The value as a URL. A whole `href` or `src` is one, and other text only if it looks like one. */
export function addressOf(hit: Hit, { page }: Scope): string | undefined {
  const text = hit.text.replace(/^www\./i, 'http://$&');
  const isWhole = readsLink(hit) && hit.text === contentOf(hit.node, hit.attribute);
  return isWhole || isAddress(text) ? URL.parse(text, page.baseUrl)?.href : undefined;
}

/** The link that the value is: by its text or, on the same site, by its address. */
export function linkOf(hit: Hit, scope: Scope): Link | undefined {
  const { node, text, attribute } = hit;
  if (attribute !== undefined) {
    const link = attribute === 'href' && isTag(node) && linkTo(node, scope.contentOf(node), scope);
    return link && link.text && link.isOnSite && link.url === addressOf(hit, scope) ? link : undefined;
  }
  const anchor = anchorsInside(hit).get(keyOf(text)) ?? elementsAround(node).find(isAnchor);
  return anchor && keyOf(scope.contentOf(anchor)) === keyOf(text) ? linkTo(anchor, text, scope) : undefined;
}

/** The same, or a link that holds more than the value, such as a whole card. */
export function linkAround(hit: Hit, scope: Scope): Link | undefined {
  const outer = elementsAround(hit.node).find(isAnchor);
  return linkOf(hit, scope) ?? (outer && linkTo(outer, hit.text, scope));
}

/** Kept, since a list that is split has a value for each of its links. */
const anchorsByElement = new WeakMap<Element, Map<string, Element>>();

function anchorsInside({ node }: Hit): ReadonlyMap<string, Element> {
  if (!isTag(node)) return new Map();
  return getOrInsert(
    anchorsByElement,
    node,
    () =>
      new Map(
        elementsOf(node)
          .filter(isAnchor)
          .map((anchor) => [keyOf(contentOf(anchor)), anchor]),
      ),
  );
}

function isAnchor({ name, attribs }: Element): boolean {
  return name === 'a' && attribs.href !== undefined;
}

/** Nothing for a link within the page, or one that leads to no page. */
function linkTo({ attribs }: Element, text: string, { page }: Scope): Link | undefined {
  const url = URL.parse(attribs.href ?? '', page.baseUrl);
  if (!url || !/^(?:https?|file):$/.test(url.protocol) || url.href.split('#')[0] === page.url) {
    return undefined;
  }
  return { url: url.href, text, isOnSite: url.host === new URL(page.url).host };
}
