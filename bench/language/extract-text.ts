import type { PageContext, PageResult } from '../../dist/extract/extractor.js';
import type { Page } from '../../dist/extract/page.js';
import { textExtractor } from '../../dist/extract/text/index.js';

/** Runs the `text` extractor alone, on main content that is given as paragraphs. */
export function extractText(paragraphs: readonly string[]): PageResult {
  const blocks = paragraphs.map((text) => ({ text, kind: 'paragraph', isMain: true }));
  const context = { lessons: [], findingsOf: () => ({ blocks }) } as unknown as PageContext;
  return textExtractor.page({ url: 'http://pages.test/' } as Page, context) as PageResult;
}
