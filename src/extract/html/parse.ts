/** Builds the tree that a browser without scripts builds. */

import type { Document } from 'domhandler';
import { Element, isText, Text } from 'domhandler';
import type { Token } from 'parse5';
import { Parser } from 'parse5';
import type { Htmlparser2TreeAdapterMap } from 'parse5-htmlparser2-tree-adapter';
import { adapter } from 'parse5-htmlparser2-tree-adapter';
import { tooDeep } from './nesting.js';
import { HtmlTokenizer } from './tokenizer.js';

/** An element's `startIndex` and `endIndex` are those of its start tag in `source`. */
export function parseHtml(source: string, maxNesting: number, isXhtml = false): Document {
  const treeAdapter: typeof adapter = {
    ...adapter,
    createElement(name, namespace, attributes) {
      if (parser.openElements.stackTop + 1 >= maxNesting) throw tooDeep(maxNesting);
      // Without a prototype, since an attribute may be called `constructor`.
      const element = new Element(name, Object.create(null) as Element['attribs']);
      element.namespace = namespace;
      element.startIndex = tokenizer.tagStart;
      element.endIndex = tokenizer.position - 1;
      adoptAttributes(element, attributes);
      return element;
    },
    insertText(parent, text) {
      const last = parent.children.at(-1);
      if (last && isText(last)) last.data += text;
      else adapter.appendChild(parent, new Text(text));
    },
    adoptAttributes,
  };
  const parser = new Parser<Htmlparser2TreeAdapterMap>({ treeAdapter, scriptingEnabled: false });
  const tokenizer = new HtmlTokenizer(source, parser, isXhtml);
  tokenizer.run();
  return parser.document;
}

/** Of two attributes with one name, the first counts. */
function adoptAttributes({ attribs }: Element, attributes: readonly Token.Attribute[]): void {
  for (const { prefix, name, value } of attributes) attribs[prefix ? `${prefix}:${name}` : name] ??= value;
}
