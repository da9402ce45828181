/** What a page declares about itself in its `title`, `meta` tags and JSON-LD. */

import type { Element } from 'domhandler';
import { textContent } from 'domutils';
import { collapseSpace } from '../tree.js';

export interface Declarations {
  /** The most specific first. */
  readonly titles: readonly string[];
  /** The first `content` for each `name`, `property`, `itemprop` or `http-equiv`, in lower case. */
  readonly meta: ReadonlyMap<string, string>;
  /** The source of the JSON-LD scripts. */
  readonly linkedData: readonly string[];
  /** The types named in the JSON-LD and by Open Graph, in lower case. */
  readonly types: ReadonlySet<string>;
}

const TYPE_MEMBER = /"@type"\s*:\s*\[?\s*"([^"]{1,60})"/g;

export function declarationsOf(descriptors: readonly Element[]): Declarations {
  const named = (name: string): Element[] => descriptors.filter((element) => element.name === name);
  const meta = new Map<string, string>();
  for (const { attribs } of named('meta')) {
    const key = (
      attribs.property ??
      attribs.name ??
      attribs.itemprop ??
      attribs['http-equiv']
    )?.toLowerCase();
    const content = attribs.content?.trim();
    if (key && content && !meta.has(key)) meta.set(key, content);
  }
  const linkedData = named('script')
    .filter((script) => script.attribs.type?.toLowerCase().includes('ld+json'))
    .map(textContent);
  const types = [
    meta.get('og:type'),
    ...[...linkedData.join().matchAll(TYPE_MEMBER)].map((match) => match[1]),
  ];
  const titles = [meta.get('og:title'), meta.get('twitter:title'), textContent(named('title').slice(0, 1))];
  return {
    titles: titles.flatMap((title) => collapseSpace(title ?? '') || []),
    meta,
    linkedData,
    types: new Set(types.flatMap((type) => type?.toLowerCase() ?? [])),
  };
}
