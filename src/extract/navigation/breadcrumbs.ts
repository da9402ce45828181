/** The way from the home page down to a page, as the page itself gives it. */

import type { ChildNode, Element } from 'domhandler';
import { isTag, isText } from 'domhandler';
import { decodeHTML } from 'entities/decode';
import { isJsonLdScript } from '../embedded/json-ld-script.js';
import { textOf } from '../page-model/text.js';
import { isTextless } from '../page-model/visibility.js';
import { collapseSpace } from '../tree.js';
import { tidyLabel } from './labels.js';
import { labelOf } from './link-markup.js';
import type { Step } from './summary.js';
import type { Targets } from './targets.js';

/** More than this is a wrapper that only has the word in its class. */
const MAX_TRAIL_LENGTH = 400;
const TRAIL_NAME = /bread-?crumb/i;
const SEPARATOR = /[›»>→]/;
/** Two links and two arrows. */
const LEAST_TRAIL_NODES = 4;

/** The steps that an element shows, if it is a trail by its markup or by the arrows between its links. */
export function shownTrail(element: Element, names: string, targets: Targets): Step[] | undefined {
  const description = element.attribs['aria-label'] ?? element.attribs.itemtype;
  const isNamed = (names !== '' && TRAIL_NAME.test(names)) || (description && TRAIL_NAME.test(description));
  const isMarked = isNamed && textOf(element).length <= MAX_TRAIL_LENGTH;
  if (!isMarked && !hasArrows(element)) return undefined;
  const steps: Step[] = [];
  const read = (node: ChildNode): void => {
    if (isText(node)) {
      const texts = collapseSpace(node.data).split(SEPARATOR);
      const labels = texts.filter((text) => /\p{L}/u.test(text) && steps.length > 0).map(tidyLabel);
      steps.push(...labels.map((label): Step => [label]));
    } else if (isTag(node) && node.name === 'a' && node.attribs.href !== undefined) {
      const target = targets.of(node.attribs.href);
      const label = labelOf(node);
      if (!target || target.path) steps.push(target ? [label, target.path] : [label]);
    } else if (isTag(node) && !isTextless(node) && node.name !== 'svg') {
      node.children.forEach(read);
    }
  };
  element.children.forEach(read);
  return steps;
}

/** A link, an arrow, a link and another arrow. */
function hasArrows({ children }: Element): boolean {
  if (children.length < LEAST_TRAIL_NODES) return false;
  let arrows = 0;
  for (const child of children) {
    const followsLink = isText(child) && child.prev && isTag(child.prev) && child.prev.name === 'a';
    if (followsLink && child.data.length < MAX_TRAIL_LENGTH && /^\s*[›»>→]/.test(child.data)) arrows++;
  }
  return arrows >= 2;
}

/** From schema.org's BreadcrumbList in JSON-LD, or from `<link rel="up">`. */
export function declaredTrail(element: Element, targets: Targets): Step[] | undefined {
  const { name, attribs } = element;
  if (name === 'link') {
    const path = /^up$/i.test(attribs.rel ?? '') ? targets.of(attribs.href ?? '')?.path : undefined;
    return path ? [[tidyLabel(attribs.title ?? ''), path]] : undefined;
  }
  const [script] = element.children;
  if (!isJsonLdScript(element) || !script || !isText(script) || !script.data.includes('BreadcrumbList')) {
    return undefined;
  }
  return crumbsIn(script.data)
    ?.toSorted((one, other) => Number(one?.position) - Number(other?.position))
    .map((crumb) => stepOf(crumb ?? {}, targets));
}

interface Crumb {
  readonly position?: unknown;
  readonly name?: unknown;
  readonly item?: string | { readonly '@id'?: unknown; readonly name?: unknown } | null;
}

function crumbsIn(json: string): (Crumb | null)[] | undefined {
  let crumbs: (Crumb | null)[] | undefined;
  try {
    JSON.parse(json, (_key, value: { '@type'?: unknown; itemListElement?: unknown } | null) => {
      if (value?.['@type'] === 'BreadcrumbList' && Array.isArray(value.itemListElement)) {
        crumbs ??= value.itemListElement as Crumb[];
      }
      return value;
    });
  } catch {
    // The `embedded` extractor reports broken JSON-LD.
  }
  return crumbs;
}

function stepOf({ name, item }: Crumb, targets: Targets): Step {
  const [address, text] = typeof item === 'string' ? [item, name] : [item?.['@id'], name ?? item?.name];
  const label = typeof text === 'string' ? tidyLabel(collapseSpace(decodeHTML(text))) : '';
  const path = typeof address === 'string' ? targets.of(address)?.path : undefined;
  return path ? [label, path] : [label];
}
