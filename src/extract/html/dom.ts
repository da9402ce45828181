/** Copies a tree into linkedom, for extractors that would rather use the DOM. */

import { createRequire } from 'node:module';
import type { ChildNode, Document } from 'domhandler';
import { hasChildren, isComment, isTag, isText } from 'domhandler';
import type * as Linkedom from 'linkedom';
import type { DomDocument } from './dom-types.js';

const SVG = 'http://www.w3.org/2000/svg';

export function toDom(root: Document, url: string, isXml: boolean): DomDocument {
  // Required, not imported: few pages need it, and those ask for it through a plain property.
  const { DOMParser } = createRequire(import.meta.url)('linkedom') as typeof Linkedom;
  const globals = { location: new URL(url) };
  const document = new DOMParser().parseFromString('', isXml ? 'text/xml' : 'text/html', globals);

  const copy = (nodes: readonly ChildNode[], parent: { appendChild(node: never): unknown }): void => {
    for (const node of nodes) {
      if (isText(node)) parent.appendChild(document.createTextNode(node.data) as never);
      else if (isComment(node)) parent.appendChild(document.createComment(node.data) as never);
      else if (isTag(node)) {
        const element =
          node.namespace === SVG
            ? document.createElementNS(SVG, node.name, {})
            : document.createElement(node.name, {});
        // linkedom puts each new attribute first.
        for (const [name, value] of Object.entries(node.attribs).reverse()) element.setAttribute(name, value);
        parent.appendChild(element as never);
        copy(node.children, element);
      } else if (hasChildren(node)) copy(node.children, parent);
    }
  };
  copy(root.children, document);
  return document as unknown as DomDocument;
}
