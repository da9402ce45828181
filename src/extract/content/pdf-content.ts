/** A PDF has no menus or adverts, and has said who wrote it, so there is nothing to score or look for. */

import { textOf } from '../page-model/text.js';
import type { Page, PdfDescription } from '../page.js';
import type { Block, Content } from './content.js';
import { languageOf } from './language.js';

export function contentOfPdf(page: Page, { title, authors, date, language }: PdfDescription): Content {
  const blocks = page.elements
    .filter(({ name }) => name === 'p' || name === 'h2')
    .map((element): Block => ({
      element,
      kind: element.name === 'p' ? 'paragraph' : 'heading',
      text: textOf(element),
      linkDensity: 0,
      score: 1,
      isMain: true,
      veto: undefined,
    }));
  const text = blocks.map((block) => block.text).join('\n');
  return {
    title,
    author: authors.join(', ') || undefined,
    date,
    language: languageOf(language, text)?.toLowerCase(),
    blocks,
    text,
    markupCues: [],
    declaredTypes: [],
    mainShareOf: () => 1,
  };
}
