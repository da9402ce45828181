import type { Outline } from './outline.js';
import type { Found } from './page-things.js';

/** A run of an outline's lines, without the one at `end`. */
export type Lines = readonly [start: number, end: number];

/** Which parts of a page were read as things. */
export class PageReading {
  /** The page as a whole is about one thing. */
  readonly isAboutAThing: boolean;
  readonly #isRead: Uint8Array;

  constructor({ lines }: Outline, things: readonly Found[]) {
    this.isAboutAThing = things.some(({ item }) => !item);
    this.#isRead = new Uint8Array(lines.length);
    for (const { item, fields, plan } of things) {
      if (item) this.#isRead.fill(1, item.start, item.end);
      for (const [{ property }, key] of item ? [] : plan.keys) {
        // The line before a value is its label.
        for (const { line, label } of (property && fields.get(key)) || []) {
          this.#isRead.fill(1, label ? Math.max(0, line - 1) : line, line + 1);
        }
      }
    }
  }

  hasMostOf([start, end]: Lines): boolean {
    return this.#isRead.subarray(start, end).filter(Boolean).length * 2 > end - start;
  }
}
