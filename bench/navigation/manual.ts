/** A folder of HTML as a site, without the parts of each page that give its parent away. */

import { readdirSync, readFileSync } from 'node:fs';
import { join, sep } from 'node:path';
import { selectAll } from 'css-select';
import type { AnyNode, Element } from 'domhandler';
import { getOuterHTML, removeElement } from 'domutils';
import type { NavigationSummary, Page, PageSummary } from 'ontoloom';
import { contentOf, navigationOf, parsePage } from 'ontoloom';

export const ORIGIN = 'https://example.org';

/** Headers, footers, breadcrumbs, sidebars and `link` tags, as HTML and the usual DocBook and Sphinx themes mark them. */
const FRAME = `link, header, footer, nav, [role=navigation], [class*=breadcrumb], [accesskey],
  .navheader, .navfooter, .related, .sphinxsidebar, .footer, .navigation, .nav, #hd, #ft, #sidebar`;

export function* bareManual(folder: string): Generator<Page> {
  const files = readdirSync(folder, { recursive: true, encoding: 'utf8' }).filter((file) =>
    file.endsWith('.html'),
  );
  for (const file of files.sort()) {
    const path = file.split(sep).map(encodeURIComponent).join('/');
    const url = `${ORIGIN}/${path}`;
    const { root } = parsePage({ url, body: readFileSync(join(folder, file)) });
    for (const element of selectAll<AnyNode, Element>(FRAME, root)) removeElement(element);
    yield parsePage({ url, body: getOuterHTML(root, { encodeEntities: 'utf8' }) });
  }
}

export function summaryOf(page: Page): PageSummary<NavigationSummary> {
  return { url: page.url, summary: navigationOf(page, contentOf(page)).summary };
}

export function fileOf(url: string): string {
  return decodeURIComponent(url.slice(ORIGIN.length + 1));
}
