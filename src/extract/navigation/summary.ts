/** What the site pass needs of one page. A path is an address on the page's own site, without the origin. */

import type { Lines } from '../things/page-reading.js';

/** `parent` is the place of an earlier entry, or -1. One with no path only heads others. */
export type Entry = readonly [parent: number, label: string, path?: string, isPartOfPage?: true];

export interface LinkList {
  /** A `menu` stands around the content, `contents` calls itself so, and `cards` are like links that no list holds. */
  readonly kind: 'menu' | 'contents' | 'list' | 'cards';
  /** The share of its items that begin with a link, which is low where it holds prose. */
  readonly purity: number;
  readonly entries: readonly Entry[];
}

export type Link = readonly [label: string, path: string];
export type Step = readonly [label: string, path?: string];

/** A link of the main content that stands by itself, with the lines of its block as `things` counts them. */
export type LoneLink = readonly [url: string, isOwnPage: boolean, lines?: Lines];

export interface NavigationSummary {
  readonly title: string;
  /** The breadcrumbs, from the top down. */
  readonly trail: readonly Step[];
  readonly lists: readonly LinkList[];
  /** From the main content. */
  readonly links: readonly Link[];
  /** Hashes of its subheadings and declared types, which like pages share. */
  readonly fields: readonly number[];
  /** Where the links within sentences lead. */
  readonly references?: readonly string[];
  readonly loneLinks?: readonly LoneLink[];
}
