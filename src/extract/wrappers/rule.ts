/**
 * Applies rules. One rule joins what the families of wrappers each do alone: a path in the tree, a label as a
 * landmark (Muslea, Minton and Knoblock's STALKER) and delimiters inside a text (Kushmerick's LR wrappers).
 */
import type { AnyNode, Element, Text } from 'domhandler';
import { isCDATA, isTag, isText } from 'domhandler';
import { LRUCache } from 'lru-cache';
import type { Scope } from './scope.js';
import { commonAncestor, contains, edgeText, hasWords, textBefore, textOf, tidy } from './text.js';
import type { Rule, Rules } from './wrapper.js';

/** A value, and the element or text that it came from. */
export interface Hit {
  readonly node: AnyNode;
  readonly text: string;
}

const patterns = new LRUCache<string, RegExp>({ max: 2000, memoMethod: (source) => new RegExp(source, 'u') });
const labelPatterns = new LRUCache<string, RegExp>({ max: 2000, memoMethod: compileLabel });

/** Learning tries thousands of rules on the same nodes. */
const contents = new WeakMap<AnyNode, string>();

/** The distinct values of a field, in the order of its rules and then of the page. */
export function applyRules(rules: Rules, scope: Scope): string[] {
  let hits = [rules, ...(rules.also ?? [])].flatMap((rule) => applyRule(rule, scope));
  for (const rule of rules.otherwise ?? []) if (hits.length === 0) hits = applyRule(rule, scope);
  return [...new Set(hits.map((hit) => hit.text))];
}

export function applyRule(rule: Rule, scope: Scope): Hit[] {
  let nodes: readonly AnyNode[] = scope.select(rule.select);
  if (rule.text === 'own' && !rule.attribute) nodes = (nodes as Element[]).flatMap(ownTexts);
  if (rule.after !== undefined) nodes = followersOf(rule.after, nodes);

  const hits: Hit[] = [];
  for (const node of nodes) {
    for (const text of cut(contentOf(node, rule.attribute), rule)) hits.push({ node, text });
    if (rule.pick !== undefined && rule.pick > 0 && hits.length >= rule.pick) break;
  }
  return picked(hits, rule.pick);
}

export function picked(hits: Hit[], pick: number | undefined): Hit[] {
  if (pick === undefined) return hits;
  const hit = hits.at(pick > 0 ? pick - 1 : pick);
  return hit ? [hit] : [];
}

/** Whether a text is the label, whatever its letter case, punctuation or plural ending. */
export function isLabel(text: string, label: string): boolean {
  return labelPatterns.memo(label).test(text);
}

export function contentOf(node: AnyNode, attribute: string | undefined): string {
  if (attribute === undefined) {
    const content = contents.get(node) ?? tidy(textOf(node));
    contents.set(node, content);
    return content;
  }
  return isTag(node) && Object.hasOwn(node.attribs, attribute) ? (node.attribs[attribute] ?? '').trim() : '';
}

function ownTexts(element: Element): AnyNode[] {
  return element.children.filter((child) => (isText(child) || isCDATA(child)) && hasWords(textOf(child)));
}

function cut(text: string, { match, split }: Rule): string[] {
  if (match === undefined && split === undefined) return text ? [text] : [];
  const found = match === undefined ? [text] : patterns.memo(match).exec(text);
  const kept = (found && (found.length > 1 ? found.slice(1).find(Boolean) : found[0])) ?? '';
  const parts: (string | undefined)[] = split === undefined ? [kept] : kept.split(patterns.memo(split));
  return parts.map((part) => tidy(part ?? '')).filter(Boolean);
}

function compileLabel(label: string): RegExp {
  const gap = String.raw`[^\p{L}\p{N}]*`;
  const singular = label.replace(/(?<=\p{L}{3})\(?s\)?(?=[^\p{L}\p{N}]*$)/iu, '');
  const words = singular.match(/[\p{L}\p{N}]+/gu) ?? [];
  return new RegExp(`^${gap}${words.join(gap)}(?:\\(?s)?${gap}$`, 'iu');
}

/** The nodes that come directly after the label, and those that go on from there. */
function followersOf(label: string, nodes: readonly AnyNode[]): AnyNode[] {
  const pattern = labelPatterns.memo(label);
  const followers: AnyNode[] = [];
  let run: Run | undefined;
  for (const node of nodes) {
    const before = textBefore(node);
    if (!before) continue;
    if (before !== run?.label && pattern.test(before.data)) {
      run = { label: before, container: commonAncestor(before, node), last: node };
    } else if (run && contains(run.last, node)) {
      // Of nested matches, the innermost is the value.
      if (before !== run.label) continue;
      followers.pop();
    } else if (!run || !continues(run, node)) {
      run = undefined;
      continue;
    }
    run.last = node;
    followers.push(node);
  }
  return followers;
}

interface Run {
  readonly label: Text;
  /** Holds the label and its first value. */
  readonly container: AnyNode;
  last: AnyNode;
}

/** A run ends with its container, or at text that ends in a colon or is marked up as its label is. */
function continues({ label, container, last }: Run, node: AnyNode): boolean {
  if (!contains(container, node)) return false;
  const end = edgeText(last, 'prev') ?? textBefore(last);
  let text = edgeText(node, 'next') ?? textBefore(node);
  for (; text && text !== end; text = textBefore(text)) {
    const isMarkedAlike = label.parent !== container && markupOf(text) === markupOf(label);
    if (isMarkedAlike || endsInColon(text.data)) return false;
  }
  return true;
}

export function endsInColon(text: string): boolean {
  return /[:：]$/.test(text.trimEnd());
}

function markupOf({ parent }: Text): string {
  return parent && isTag(parent) ? `${parent.name}.${parent.attribs.class}` : '';
}
