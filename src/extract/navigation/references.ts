/** Which links of a page's main content refer to something, and do not share, search or merely lead on. */

import type { Element } from 'domhandler';
import { closest } from '../tree.js';
import { isControl } from './labels.js';
import { standsAlone } from './link-markup.js';
import type { Target } from './targets.js';

/** An enlarged picture, a search, or a service that is handed an address to share or to return to. */
const NO_REFERENCE =
  /\.(?:jpe?g|png|gif|webp|svg)$|[?&](?:\w+=https?(?::|%3A)|(?:q|s|search|query|qry)=)|\/(?:intent\/\w+|share(?:r|Article|-offsite)?(?:\.php)?|pin\/create\/\w+|send|submit)\/?\?/i;
const SHARING_NAME = /(?<![a-z])(?:share|sharing|sharer|sharedaddy|addtoany)(?![a-z])/i;
/** A bar of buttons lies this near around each. Further out, the name may be the whole article's. */
const MOST_SHARING_DEPTH = 4;
/** So many links to the site's own pages, each standing by itself, are a list that the hierarchy has read. */
const LEAST_IN_LIST = 3;

export class References {
  readonly #cited = new Set<string>();
  readonly #listed = new Set<string>();

  /** `isUnderstood` tells whether a link is a part of a thing that was read, which has it as a property. */
  constructor(private readonly isUnderstood: (element: Element) => boolean = () => false) {}

  note(link: Element, { url, path }: Target, label: string): void {
    const hasWords = /[\p{L}\p{N}]/u.test(label);
    if (!hasWords || path === '/' || isControl(label) || NO_REFERENCE.test(url) || isForSharing(link)) return;
    if (!standsAlone(link)) return void this.#cited.add(url);
    // Asking is costly, so it is left where the answer changes nothing.
    const isSettled = path ? this.#listed.size >= LEAST_IN_LIST : this.#cited.has(url);
    if (!isSettled && !this.isUnderstood(link)) (path ? this.#listed : this.#cited).add(url);
  }

  all(): Set<string> {
    return this.#listed.size < LEAST_IN_LIST ? new Set([...this.#cited, ...this.#listed]) : this.#cited;
  }
}

function isForSharing(link: Element): boolean {
  let depth = 0;
  const bar = closest(
    link,
    ({ attribs }) => ++depth > MOST_SHARING_DEPTH || SHARING_NAME.test(attribs.class ?? ''),
  );
  return bar !== undefined && depth <= MOST_SHARING_DEPTH && standsAlone(link);
}
