/** One list of links, while a page is being read. */

import { collapseSpace } from '../tree.js';
import { isFrame, isSameLabel, tidyLabel } from './labels.js';
import type { Entry, LinkList } from './summary.js';

/** A list item or a heading. It becomes an entry only if it, or something under it, links to another page. */
export interface Item {
  readonly parent: Item | undefined;
  /** The text so far, and once it has a link, that link's. */
  label: string;
  path?: string;
  isPartOfPage?: boolean;
  /** Its label is complete. */
  isNamed?: boolean;
}

/** A longer text is a sentence, and no name for a group. */
const MAX_GROUP_LABEL_LENGTH = 60;
/** Two like links are as likely "previous" and "next". */
const LEAST_CARDS = 3;
/** Purity is kept in tenths. */
const PURITY_STEPS = 10;

export class ListDraft {
  itemCount = 0;
  linkCount = 0;
  readonly #entries: Entry[] = [];
  readonly #places = new Map<Item, number>();
  readonly #placesByPath = new Map<string, number>();

  constructor(
    private readonly kind: LinkList['kind'],
    private readonly page: { readonly path: string; readonly title: string },
  ) {}

  /** Enters an item and those above it, and gives its place. */
  enter(item: Item | undefined): number {
    if (!item) return -1;
    const place = this.#places.get(item) ?? this.#newPlace(item);
    this.#places.set(item, place);
    return place;
  }

  finish(): LinkList[] {
    const pageCount = this.#entries.filter(([, , path]) => path !== undefined).length;
    if (pageCount < (this.kind === 'cards' ? LEAST_CARDS : 1)) return [];
    const purity =
      Math.round(PURITY_STEPS * Math.min(1, this.linkCount / (this.itemCount || 1))) / PURITY_STEPS;
    return [{ kind: this.kind, purity, entries: this.#entries }];
  }

  #newPlace(item: Item): number {
    const known = item.isPartOfPage ? this.#placesByPath.get(item.path!) : undefined;
    if (known !== undefined) return known;
    const parent = this.enter(item.parent);
    const label = tidyLabel(collapseSpace(item.label));
    // A menu often leaves the current page unlinked.
    const path =
      item.path ?? (label !== '' && isSameLabel(label, this.page.title) ? this.page.path : undefined);
    if (path === undefined) {
      const namesGroup = label.length <= MAX_GROUP_LABEL_LENGTH && !isFrame(label);
      return namesGroup ? this.#entries.push([parent, label]) - 1 : parent;
    }
    const place =
      this.#entries.push(item.isPartOfPage ? [parent, label, path, true] : [parent, label, path]) - 1;
    this.#placesByPath.set(path, place);
    return place;
  }
}
