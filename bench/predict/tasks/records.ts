/** `records SET`: each page's data regions with their fields aligned, the main region first. */

import { contentOf, parsePage, regionsOf } from 'ontoloom';
import { readGold, readPage } from '../../content/pages.js';

export default function* predict([folder]: string[]) {
  if (!folder) throw new Error('Usage: npm run -s predict -- records SET');
  for (const gold of readGold(folder)) {
    const page = parsePage(readPage(folder, gold));
    const regions = regionsOf(page, contentOf(page)).map(({ elements, fields }) =>
      elements.map((_, record) => fields.map(({ cells }) => cells[record]!.text)),
    );
    yield { id: gold.id, regions };
  }
}
