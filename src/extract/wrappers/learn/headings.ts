/** A heading is a landmark even with no class, and holds one phrase however it is marked up. */

import type { AnyNode, Element } from 'domhandler';
import { isTag, isText } from 'domhandler';
import { contains, elementsAround } from '../read/ancestors.js';
import type { Hit } from '../read/rule.js';
import { hasWords, textBefore, textOf } from '../read/text.js';

const CONJUNCTION = /^[\s,]*\p{Ll}{1,3}\s*$/u;

export function isHeading({ name }: Element): boolean {
  return /^(?:h[1-6]|caption|figcaption|legend)$/.test(name);
}

/** The tag of the heading in which a node stands. */
export function headingOf(node: AnyNode): string | undefined {
  return elementsAround(node).find(isHeading)?.name;
}

/** Whether a page's values are stray parts of a heading, not a phrase or a list of their own. */
export function breaksHeading(hits: readonly Hit[]): boolean {
  return hits.some(({ node, text }, index) => {
    const heading = elementsAround(node).find(isHeading);
    if (!heading) return false;
    if (isText(node) && isInterrupted(node)) return true;
    const previous = hits[index - 1];
    if (!previous || previous.node === node || !contains(heading, previous.node)) return false;
    const before = textBefore(node);
    const isListed = !before || contains(previous.node, before) || CONJUNCTION.test(before.data);
    return previous.text !== text && !isListed;
  });
}

/** Such as "The" or "package" in `<h1>The <code>email</code> package</h1>`. */
function isInterrupted(text: AnyNode): boolean {
  const siblings = text.parent?.children ?? [];
  return (
    !siblings.some((other) => isTag(other) && other.name === 'br') &&
    siblings.some((other) => other !== text && isText(other) && hasWords(textOf(other)))
  );
}
