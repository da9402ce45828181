import { compile } from 'css-select';
import { isTraversal, parse, SelectorType } from 'css-what';
import type { Element, ParentNode } from 'domhandler';
import { LRUCache } from 'lru-cache';
import { getOrInsert } from '../../../collections/get-or-insert.js';

interface CompiledSelector {
  readonly matches: (element: Element) => boolean;
  /** The tag that every match has, where the selector says so. */
  readonly tag: string | undefined;
}

const compiledSelectors = new LRUCache<string, CompiledSelector>({ max: 5000 });

export function compileSelector(selector: string, xmlMode: boolean): CompiledSelector {
  return getOrInsert<string, CompiledSelector>(compiledSelectors, (xmlMode ? 'x' : 'h') + selector, () =>
    compileAnew(selector, xmlMode),
  );
}

function compileAnew(selector: string, xmlMode: boolean): CompiledSelector {
  const [tokens = [], ...alternatives] = parse(selector);
  const last = tokens[tokens.findLastIndex(isTraversal) + 1];
  const tag = alternatives.length === 0 && last?.type === SelectorType.Tag ? last.name : undefined;
  return {
    matches: compile<ParentNode, Element>(selector, { xmlMode, relativeSelector: false }),
    tag: xmlMode ? tag : tag?.toLowerCase(),
  };
}
