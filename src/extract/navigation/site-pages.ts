/** The pages of a site, read in one pass over their summaries. A list that many pages repeat is kept once. */

import type { PageSummary } from '../extractor.js';
import { isPointer } from './labels.js';
import { keyOf, stemOf } from './paths.js';
import type { Link, LinkList, NavigationSummary, Step } from './summary.js';

export interface SitePage {
  readonly index: number;
  readonly url: string;
  /** Its path, without what the spellings differ in. */
  readonly key: string;
  /** False for a page that is only linked to. */
  readonly isCrawled: boolean;
  readonly title: string;
  readonly trail: readonly Step[];
  readonly fields: readonly number[];
  /** The index of each crawled page that its content links to, with the link's words. */
  readonly links: Map<number, string>;
}

export interface SharedList extends LinkList {
  readonly holders: SitePage[];
}

/** A link, until all pages are known. */
interface PendingLink {
  readonly label: string;
  readonly path: string;
  target?: number;
}

const UNREAD = { title: '', trail: [], fields: [] };

export class SitePages {
  readonly all: SitePage[] = [];
  readonly lists: SharedList[];
  readonly crawledCount: number;
  /** The page at the folder that holds all others. */
  readonly root: SitePage;
  readonly #byKey = new Map<string, SitePage>();
  readonly #byStem = new Map<string, SitePage>();

  constructor(
    summaries: Iterable<PageSummary<NavigationSummary>>,
    private readonly origin: string,
  ) {
    const lists = new Map<string, SharedList>();
    const distinctLinks = new Map<string, PendingLink>();
    const links: PendingLink[][] = [];
    for (const { url, summary } of summaries) {
      const { pathname, search } = new URL(url);
      const key = keyOf(pathname + search);
      if (this.#byKey.has(key)) continue;
      const page = this.#add(url, key, summary);
      links.push(summary.links.map((link) => shared(link, distinctLinks)));
      for (const list of summary.lists) {
        const text = JSON.stringify(list);
        if (!lists.has(text)) lists.set(text, { ...list, holders: [] });
        const { holders } = lists.get(text)!;
        if (holders.at(-1) !== page) holders.push(page);
      }
    }
    this.crawledCount = this.all.length;
    this.lists = [...lists.values()];

    for (const page of this.all) {
      for (const link of links[page.index]!) {
        addLink(page, link.label, (link.target ??= this.find(link.path)?.index));
      }
    }
    for (const { kind, holders, entries } of this.lists) {
      if (kind === 'menu' || holders.length > 1) continue;
      for (const [, label, path, isPart] of entries) {
        if (path) addLink(holders[0]!, isPart ? '' : label, this.find(path)?.index);
      }
    }
    this.root = this.#findRoot();
  }

  find(path: string): SitePage | undefined {
    // Most links spell a path as its key.
    const spelledAlike = this.#byKey.get(path);
    if (spelledAlike) return spelledAlike;
    const key = keyOf(path);
    const stem = stemOf(key);
    return this.#byKey.get(key) ?? this.#byStem.get(stem) ?? this.#byKey.get(stem);
  }

  /** The page at a path, whether it was crawled or not. */
  at(path: string): SitePage {
    return this.find(path) ?? this.#add(this.origin + path, keyOf(path));
  }

  /** The nearest page whose address the page's own continues. */
  folderOf({ key }: SitePage): SitePage | undefined {
    for (let end = key.search(/\?|$/); end > 0; end = key.lastIndexOf('/', end - 1)) {
      const folder = end < key.length ? this.find(key.slice(0, end)) : undefined;
      if (folder) return folder;
    }
    return undefined;
  }

  #add(url: string, key: string, summary?: NavigationSummary): SitePage {
    const { title, trail, fields } = summary ?? UNREAD;
    const isCrawled = summary !== undefined;
    const page = {
      index: this.all.length,
      url,
      key,
      isCrawled,
      title,
      trail,
      fields,
      links: new Map<number, string>(),
    };
    this.all.push(page);
    this.#byKey.set(key, page);
    const stem = stemOf(key);
    if (stem !== key && !this.#byStem.has(stem)) this.#byStem.set(stem, page);
    return page;
  }

  #findRoot(): SitePage {
    const crawled = this.all.map(({ key }) => key);
    const own = this.crawledCount > 1 ? this.find(commonFolderOf(crawled)) : undefined;
    if (own) return own;
    // A few crawled pages tell little of where the site begins, so its menus count too.
    const menus = this.lists.filter(({ kind }) => kind === 'menu');
    const inMenus = menus.flatMap(({ entries }) =>
      entries.flatMap(([, , path]) => (path ? keyOf(path) : [])),
    );
    return this.at(`${commonFolderOf([...crawled, ...inMenus])}/`);
  }
}

/** Most links to a page have the same words, and a large site has too many links to keep a copy of each. */
function shared([label, path]: Link, byPath: Map<string, PendingLink>): PendingLink {
  const known = byPath.get(path);
  if (known?.label === label) return known;
  const link = { label, path, target: undefined };
  if (!known) byPath.set(path, link);
  return link;
}

function addLink(page: SitePage, label: string, target: number | undefined): void {
  if (target !== undefined && target !== page.index && !page.links.get(target)) {
    page.links.set(target, isPointer(label) ? '' : label);
  }
}

function commonFolderOf(keys: readonly string[]): string {
  let folder = keys[0]?.split('?')[0] ?? '';
  for (const key of keys) {
    while (folder !== '' && key !== folder && !key.startsWith(`${folder}/`)) {
      folder = folder.slice(0, folder.lastIndexOf('/'));
    }
  }
  return folder;
}
