import type { Block } from '../../dist/extract/content/index.js';
import type { PageContext, PageResult } from '../../dist/extract/extractor.js';
import type { Page } from '../../dist/extract/page.js';
import { textExtractor } from '../../dist/extract/text/index.js';

/** Runs the `text` extractor alone, on the blocks that the `content` extractor found. */
export function extractText(blocks: readonly Pick<Block, 'text' | 'kind' | 'isMain'>[]): PageResult {
  const context = { lessons: [], findingsOf: () => ({ blocks }) } as unknown as PageContext;
  return textExtractor.page({ url: 'http://pages.test/' } as Page, context) as PageResult;
}
