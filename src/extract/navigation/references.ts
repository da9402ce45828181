/** Which links of a page's main content refer to something, and do not share, search or merely lead on. */

import type { Element } from 'domhandler';
import { isBlock } from '../page-model/text.js';
import type { ThingsFindings } from '../things/index.js';
import type { PageReading } from '../things/page-reading.js';
import { closest } from '../tree.js';
import { isControl } from './labels.js';
import { standsAlone } from './link-markup.js';
import type { LoneLink, NavigationSummary } from './summary.js';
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
  readonly #lone: LoneLink[] = [];

  constructor(private readonly things?: ThingsFindings) {}

  note(link: Element, { url, path }: Target, label: string): void {
    const hasWords = /[\p{L}\p{N}]/u.test(label);
    if (!hasWords || path === '/' || isControl(label) || NO_REFERENCE.test(url) || isForSharing(link)) return;
    if (!standsAlone(link)) return void this.#cited.add(url);
    const block = closest(link, isBlock);
    const lines = block && this.things?.linesOf(block);
    this.#lone.push(lines ? [url, path !== undefined, lines] : [url, path !== undefined]);
  }

  summary(): Pick<NavigationSummary, 'references' | 'loneLinks'> {
    return { references: [...this.#cited], loneLinks: this.#lone };
  }
}

/** A link that is a part of a thing is left out, since the thing has it as a property. */
export function referencesOf(
  { references = [], loneLinks = [] }: Pick<NavigationSummary, 'references' | 'loneLinks'>,
  things?: PageReading,
): Set<string> {
  const cited = new Set(references);
  const listed = new Set<string>();
  for (const [url, isOwnPage, lines] of loneLinks) {
    if (!lines || !things?.hasMostOf(lines)) (isOwnPage ? listed : cited).add(url);
  }
  return listed.size < LEAST_IN_LIST ? new Set([...cited, ...listed]) : cited;
}

function isForSharing(link: Element): boolean {
  let depth = 0;
  const bar = closest(
    link,
    ({ attribs }) => ++depth > MOST_SHARING_DEPTH || SHARING_NAME.test(attribs.class ?? ''),
  );
  return bar !== undefined && depth <= MOST_SHARING_DEPTH && standsAlone(link);
}
