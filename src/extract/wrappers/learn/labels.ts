/** Decides whether the text before a value is its label. */

import type { AnyNode } from 'domhandler';
import { isTag, isText } from 'domhandler';
import { ancestorsOf, contains } from '../read/ancestors.js';
import { endsInColon, keyOf, textBefore, tidy } from '../read/text.js';
import { isPageFurniture } from './template.js';
import type { TextCensus } from './text-census.js';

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
