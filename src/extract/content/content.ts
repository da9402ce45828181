/** What the `content` extractor hands to the extractors that need it. */
import type { Element, ParentNode } from 'domhandler';
import type { BlockKind, Outline, Region } from './outline.js';
import { RangeSums } from './range-sums.js';

export interface Block {
  /** The nearest element around the text that starts a line. Several blocks may share it. */
  readonly element: Element;
  readonly kind: BlockKind;
  /** White space is collapsed, except in code. A `<br>` is a line feed. */
  readonly text: string;
  /** How much of the text is in links, from 0 to 1. */
  readonly linkDensity: number;
  /** The chance that the block is main content. */
  readonly score: number;
  readonly isMain: boolean;
}

export interface Metadata {
  /** Without the site's name. */
  readonly title?: string;
  readonly author?: string;
  /** The day of publication, as YYYY-MM-DD. */
  readonly date?: string;
  /** A BCP 47 tag in lower case, such as `en` or `pt-br`. */
  readonly language?: string;
}

export interface Content extends Metadata {
  /** Every block of the page in reading order, boilerplate included. */
  readonly blocks: readonly Block[];
  /** The main blocks, a line each. A table row is one line, with tabs between its cells. */
  readonly text: string;
  /**
   * How much of an element's text is main content: 1 within the main content, 0 in boilerplate, and in
   * between for an element that holds both. One without text takes its parent's share. Constant time.
   */
  mainShareOf(element: Element): number;
}

export function mainShares(outline: Outline, blocks: readonly Block[]): Content['mainShareOf'] {
  let shares: Map<ParentNode, number> | undefined;
  return (element) => {
    shares ??= sharesByElement(outline.regions, blocks);
    for (let node: ParentNode | null = element; node; node = node.parent) {
      const share = shares.get(node);
      if (share !== undefined) return share;
    }
    return 0;
  };
}

function sharesByElement(regions: readonly Region[], blocks: readonly Block[]): Map<ParentNode, number> {
  const all = new RangeSums(blocks.length, (index) => blocks[index]!.text.length);
  const main = new RangeSums(blocks.length, (index) =>
    blocks[index]!.isMain ? blocks[index]!.text.length : 0,
  );
  return new Map(regions.map((region) => [region.element, main.within(region) / all.within(region)]));
}
