/**
 * domhandler's elements and texts, made without its constructors. Those define their fields through four
 * levels of classes, which V8 cannot optimise, and took a third of the time of a parse.
 */

import { Element, Text } from 'domhandler';

/** Objects made from this inherit nothing, yet keep V8's fast layout, which `Object.create(null)` loses. */
const NO_ATTRIBUTES = Object.create(null) as object;

class FlatText {
  readonly type = 'text';
  readonly parent = null;
  readonly prev = null;
  readonly next = null;
  readonly startIndex = null;
  readonly endIndex = null;

  constructor(readonly data: string) {}
}

class FlatElement {
  readonly type: string;
  readonly parent = null;
  readonly prev = null;
  readonly next = null;
  readonly children = [];
  readonly attribs = Object.create(NO_ATTRIBUTES) as object;

  constructor(
    readonly name: string,
    readonly namespace: string,
    readonly startIndex: number,
    readonly endIndex: number,
  ) {
    this.type = name === 'script' || name === 'style' ? name : 'tag';
  }
}

Object.setPrototypeOf(FlatText.prototype, Text.prototype);
Object.setPrototypeOf(FlatElement.prototype, Element.prototype);

export function createText(data: string): Text {
  return new FlatText(data) as unknown as Text;
}

export function createElement(
  name: string,
  namespace: string,
  startIndex: number,
  endIndex: number,
): Element {
  return new FlatElement(name, namespace, startIndex, endIndex) as unknown as Element;
}
