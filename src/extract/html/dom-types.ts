/**
 * The usual members of the DOM, as `page.document` has them. linkedom's own declarations give `any` for
 * most results, and do not compile in a project that checks its libraries' types.
 */

export interface DomNode {
  readonly nodeType: number;
  readonly nodeName: string;
  readonly textContent: string | null;
  readonly childNodes: readonly DomNode[];
  readonly firstChild: DomNode | null;
  readonly lastChild: DomNode | null;
  readonly previousSibling: DomNode | null;
  readonly nextSibling: DomNode | null;
  readonly parentNode: DomNode | null;
  readonly parentElement: DomElement | null;
  contains(other: DomNode): boolean;
  cloneNode(deep?: boolean): this;
}

interface DomParent extends DomNode {
  readonly children: readonly DomElement[];
  readonly firstElementChild: DomElement | null;
  readonly lastElementChild: DomElement | null;
  querySelector(selector: string): DomElement | null;
  querySelectorAll(selector: string): readonly DomElement[];
  getElementsByTagName(name: string): readonly DomElement[];
  getElementsByClassName(name: string): readonly DomElement[];
}

export interface DomElement extends DomParent {
  readonly tagName: string;
  readonly localName: string;
  readonly id: string;
  readonly className: string;
  readonly classList: Iterable<string> & { contains(name: string): boolean };
  readonly dataset: Readonly<Record<string, string | undefined>>;
  readonly attributes: Iterable<{ readonly name: string; readonly value: string }>;
  readonly textContent: string;
  readonly innerText: string;
  readonly innerHTML: string;
  readonly outerHTML: string;
  readonly previousElementSibling: DomElement | null;
  readonly nextElementSibling: DomElement | null;
  getAttribute(name: string): string | null;
  getAttributeNames(): string[];
  hasAttribute(name: string): boolean;
  matches(selector: string): boolean;
  closest(selector: string): DomElement | null;
  /** Only for a part of a clone, since all extractors share the document. */
  remove(): void;
}

export interface DomDocument extends DomParent {
  readonly documentElement: DomElement | null;
  /** An XML document has no head, body or title. */
  readonly head?: DomElement;
  readonly body?: DomElement;
  readonly title?: string;
  getElementById(id: string): DomElement | null;
}
