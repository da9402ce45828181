/** Tells a template's own texts from its values, and decides whether the text before a value is its label. */

import type { AnyNode } from 'domhandler';
import { isTag, isText } from 'domhandler';
import { ancestorsOf, contains } from '../read/ancestors.js';
import type { Scope } from '../read/scope.js';
import { endsInColon, keyOf, textBefore, tidy } from '../read/text.js';
import { placesIn } from './locate.js';
import { isPageFurniture } from './template.js';

export interface Label {
  readonly text: string;
  readonly key: string;
  /** `firm` names the value; `loose` is template text that happens to come before it. */
  readonly bond: 'firm' | 'loose' | 'none';
}

const MAX_LABEL_LENGTH = 50;
/** How many levels above its value a label may join it. */
const MAX_LABEL_DISTANCE = 3;
/** A label belongs to an optional field too, so it need not be on most pages. */
const MIN_LABEL_SPREAD = 0.4;
const LABEL_TAGS = new Set(['th', 'dt', 'label']);

export function labelBefore(node: AnyNode, census: TextCensus): Label {
  const before = textBefore(node);
  const text = tidy(before?.data ?? '');
  const key = keyOf(text);
  if (!before || text.length > MAX_LABEL_LENGTH || !/\p{L}/u.test(text)) return { text, key, bond: 'none' };

  const holders = ancestorsOf(before).slice(0, 2);
  const isMarked =
    endsInColon(text) || endsInColon(textUpTo(node)) || holders.some(({ name }) => LABEL_TAGS.has(name));
  const isTemplate = census.spread(key) >= MIN_LABEL_SPREAD;
  const reach = ancestorsOf(node).slice(0, MAX_LABEL_DISTANCE).at(-1);
  const isNear = reach !== undefined && contains(reach, before);
  const isNavigation = holders.some(
    (holder) => 'href' in holder.attribs || (isPageFurniture(holder) && !contains(holder, node)),
  );
  const isHeading = [node, ...ancestorsOf(node).slice(0, 2)].some(
    (holder) => isTag(holder) && /^h[12]$/.test(holder.name),
  );
  if (isMarked || (isTemplate && isNear && !isNavigation && !isHeading)) return { text, key, bond: 'firm' };
  return { text, key, bond: isTemplate ? 'loose' : 'none' };
}

/** The punctuation with which a text node starts, as in `<b>Price</b>: 12`. */
function textUpTo(node: AnyNode): string {
  return isText(node) ? (/^[^\p{L}\p{N}]*/u.exec(node.data)?.[0] ?? '') : '';
}

/** Counts the pages or records on which each text appears. What most of them have belongs to the template. */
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
