/** `hierarchy DIR [--links-only]`: each page's parent. With the option, lists count as plain links. */

import type { NavigationSummary } from 'ontoloom';
import { parentsOf } from 'ontoloom';
import { bareManual, fileOf, ORIGIN, summaryOf } from '../../navigation/manual.js';

export default function* predict([folder, option]: string[]) {
  if (!folder) throw new Error('Usage: npm run -s predict -- hierarchy DIR [--links-only]');
  const pages = Array.from(bareManual(folder), summaryOf).map(({ url, summary }) => ({
    url,
    summary: option === '--links-only' ? withoutLists(summary) : summary,
  }));
  const parents = parentsOf(pages, ORIGIN);
  for (const { url } of pages) {
    const parent = parents.get(url);
    yield { id: fileOf(url), parent: parent === undefined ? null : fileOf(parent) };
  }
}

function withoutLists(summary: NavigationSummary): NavigationSummary {
  const entries = summary.lists.flatMap((list) => list.entries);
  const listed = entries.flatMap(([, label, path, isPart]) =>
    path ? [[isPart ? '' : label, path] as const] : [],
  );
  return { ...summary, trail: [], lists: [], links: [...summary.links, ...listed] };
}
