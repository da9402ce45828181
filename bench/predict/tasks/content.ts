/** `content SET`: the main text of each page, without its headline. */

import { contentOf, parsePage } from 'ontoloom';
import { readGold, readPage } from '../../content/pages.js';

export default function* predict([folder]: string[]) {
  if (!folder) throw new Error('Usage: npm run -s predict -- content SET');
  for (const gold of readGold(folder)) {
    yield { id: gold.id, text: contentOf(parsePage(readPage(folder, gold))).text };
  }
}
