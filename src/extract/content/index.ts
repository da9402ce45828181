/** The `content` extractor: a page's main text without its menus, adverts and footers. */
import type { Extractor } from '../extractor.js';
import type { Page } from '../page.js';
import type { Content } from './content.js';
import { mainShares } from './content.js';
import { outlineOf } from './outline.js';
import { plainText } from './plain-text.js';

export type { Block, Content } from './content.js';
export type { BlockKind } from './outline.js';

export function contentOf(page: Page): Content {
  const outline = outlineOf(page.root);
  const isFrame: boolean[] = [];
  for (const { element, parent } of outline.regions) {
    isFrame.push(/^(?:nav|footer|aside)$/.test(element.name) || (!!parent && isFrame[parent.index]!));
  }
  const blocks = outline.blocks.map(({ element, region, kind, text, linkLength }) => {
    const linkDensity = linkLength / text.length;
    const score = isFrame[region.index] ? 0 : 1 - linkDensity;
    return { element, kind, text, linkDensity, score, isMain: score > 0.5 };
  });
  const text = plainText(blocks.filter((block) => block.isMain));
  return { blocks, text, mainShareOf: mainShares(outline, blocks) };
}

export const contentExtractor: Extractor<Content> = {
  name: 'content',
  version: 1,
  page(page) {
    const content = contentOf(page);
    return { triples: [], text: content.text, findings: content };
  },
};
