import type { Document, Element } from 'domhandler';
import { DomHandler } from 'domhandler';
import { Parser } from 'htmlparser2';
import { tooDeep } from './nesting.js';

/** Lenient, as XML on the web requires. */
export function parseXml(source: string, maxNesting: number): Document {
  const builder = new ShallowTreeBuilder(maxNesting);
  new Parser(builder, { xmlMode: true }).end(source);
  return builder.root;
}

class ShallowTreeBuilder extends DomHandler {
  readonly #maxNesting: number;

  constructor(maxNesting: number) {
    super(null, { xmlMode: true, withStartIndices: true });
    this.#maxNesting = maxNesting;
  }

  override onopentag(name: string, attributes: Element['attribs']): void {
    if (this.tagStack.length > this.#maxNesting) throw tooDeep(this.#maxNesting);
    super.onopentag(name, attributes);
  }
}
