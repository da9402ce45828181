/** Where a page's links lead. */

import { repairIri } from '../../rdf/repair-iri.js';
import type { Page } from '../page.js';

export interface Target {
  /** A valid IRI, without a fragment. */
  readonly url: string;
  /** Set for a page of the same site. */
  readonly path: string | undefined;
}

const FILE =
  /\.(?:pdf|jpe?g|png|gif|svg|webp|zip|gz|bz2|xz|tar|docx?|xlsx?|pptx?|csv|mp[34]|ics|rss|xml|txt|exe|dmg)$/i;

const PLAIN_PATH = /^\/(?:[\w-]+\/)*[\w-]*(?:\.html)?$/;

export class Targets {
  readonly ownPath: string;
  readonly #origin: string;
  readonly #hasOwnBase: boolean;
  readonly #known = new Map<string, Target | undefined>();

  constructor(private readonly page: Page) {
    const { origin, pathname, search } = new URL(page.url);
    this.#origin = origin;
    this.#hasOwnBase = page.baseUrl.startsWith(`${origin}/`);
    this.ownPath = pathname + search;
  }

  /** Nothing for a link that leads to no web address, or only within the page. */
  of(href: string): Target | undefined {
    const fragmentStart = href.indexOf('#');
    const address = fragmentStart < 0 ? href : href.slice(0, fragmentStart);
    if (address === '') return undefined;
    if (!this.#known.has(address)) this.#known.set(address, this.#resolve(address));
    return this.#known.get(address);
  }

  #resolve(address: string): Target | undefined {
    // Most links are of this kind, and need no parsing.
    const plain = address.startsWith(this.#origin)
      ? address.slice(this.#origin.length)
      : this.#hasOwnBase && address;
    if (plain && PLAIN_PATH.test(plain)) return { url: this.#origin + plain, path: plain };

    const url = URL.parse(address, this.page.baseUrl);
    const name = url?.protocol.startsWith('http') && repairIri(url.href);
    if (!url || !name) return undefined;
    const isOwnPage = url.origin === this.#origin && !FILE.test(url.pathname);
    return {
      url: name,
      path: isOwnPage ? name.slice(name.indexOf('/', url.protocol.length + 2)) : undefined,
    };
  }
}
