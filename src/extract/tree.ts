/** Ways to read a page's tree that several extractors share. */
import type { AnyNode } from 'domhandler';
import { isTag, isText } from 'domhandler';

export const INVISIBLE_ELEMENTS: ReadonlySet<string> = new Set(['script', 'style', 'template', 'iframe']);

/** Elements that set their text apart from what stands beside them. */
const SEPARATING_ELEMENTS = /^(?:br|p|div|li|dd|dt|td|th|h[1-6])$/;

/** An element's visible text, with white space collapsed. */
export function textOf(node: AnyNode): string {
  return collapseSpace(rawTextOf(node));
}

function rawTextOf(node: AnyNode): string {
  if (isText(node)) return node.data;
  if (!('children' in node) || (isTag(node) && INVISIBLE_ELEMENTS.has(node.name))) return '';
  const text = node.children.map(rawTextOf).join('');
  return isTag(node) && SEPARATING_ELEMENTS.test(node.name) ? ` ${text} ` : text;
}

export function collapseSpace(text: string): string {
  return text.replace(/\s{2,}|[^\S ]/g, ' ').trim();
}
