/**
 * Tells a guess that came or went with an edit from one that an extractor merely reads otherwise now: one more entry
 * in a list can change what is guessed of all the others. Where the pages' text cannot tell, it counts as an edit.
 */

import { decodeHTML } from 'entities';
import { LRUCache } from 'lru-cache';
import { bodiesOf, readBody } from '../../store/bodies.js';
import type { Database } from '../../store/database.js';
import { readFormerBody } from '../../store/former-bodies.js';
import type { PageKey } from '../../store/pages.js';
import { decodeText } from '../../text/decode-text.js';

interface Texts {
  readonly before: string;
  readonly after: string;
}

/** Things come page by page. */
const PAGES_KEPT = 8;
/** An entry with a long list of authors has its last field this far from its name. */
const MAX_DISTANCE = 3000;
const MAX_NAMINGS = 20;
/** So that "Professor" is not found again in "Professor Emeritus". */
const MARGIN = 3;
/** Each search may read a whole page. After this many characters, a few seconds' worth, none is made. */
const SEARCH_BUDGET = 2e9;
/** Taking a byte out of its markup costs about as much as searching so many. */
const COST_OF_READING = 20;
const UNKNOWN: Texts = { before: '', after: '' };

export class Rereading {
  readonly #texts: LRUCache<string, Texts | 'unedited'>;
  #budget = SEARCH_BUDGET;

  constructor(
    private readonly database: Database,
    providerId: string,
  ) {
    this.#texts = new LRUCache({ max: PAGES_KEPT, fetchMethod: (url) => this.#read({ providerId, url }) });
  }

  /** Whether the pages that gained or lost a thing name it as often as they did. */
  isOfThing(urls: readonly string[], name: string | undefined): Promise<boolean> {
    return this.#holdsFor(urls, ({ before, after }) => {
      const [was, is] = [before, after].map((text) =>
        name ? this.#placesOf(plainly(name), text).length : 0,
      );
      return was === is && is! > 0 && is! < MAX_NAMINGS;
    });
  }

  /** Whether the pages that gained or lost a value have the same words between it and its thing's name as they had. */
  isOfValue(
    urls: readonly string[],
    name: string,
    value: string,
    side: 'added' | 'removed',
  ): Promise<boolean> {
    return this.#holdsFor(urls, ({ before, after }) => {
      const [own, other] = side === 'added' ? [after, before] : [before, after];
      const places = this.#placesOf(plainly(name), own);
      const stretches = places.flatMap((place) =>
        stretchesTo(plainly(value), own, place, place + plainly(name).length),
      );
      const isKept = (stretch: string): boolean => this.#placesOf(stretch, other).length > 0;
      return stretches.length > 0 && places.length < MAX_NAMINGS && stretches.every(isKept);
    });
  }

  async #holdsFor(urls: readonly string[], test: (texts: Texts) => boolean): Promise<boolean> {
    for (const url of urls) {
      const texts = await this.#texts.forceFetch(url);
      if (texts !== 'unedited' && !test(texts)) return false;
    }
    return urls.length > 0;
  }

  async #read(page: PageKey): Promise<Texts | 'unedited'> {
    if (!(await bodiesOf(this.database, page)).kept) return UNKNOWN;
    const former = await readFormerBody(this.database, page);
    if (former === 'unedited') return former;
    const present = former.length > 0 && this.#budget > 0 && (await readBody(this.database, page));
    if (!present) return UNKNOWN;
    this.#budget -= COST_OF_READING * (former.length + present.body.length);
    return { before: textIn(former), after: textIn(present.body) };
  }

  #placesOf(words: string, text: string): number[] {
    const places: number[] = [];
    this.#budget -= text.length;
    let place = this.#budget > 0 ? text.indexOf(words) : -1;
    for (; place >= 0 && places.length < MAX_NAMINGS; place = text.indexOf(words, place + 1)) {
      places.push(place);
    }
    return places;
  }
}

/** The text from a name to the nearest place of a value, on either side. */
function stretchesTo(value: string, text: string, start: number, end: number): string[] {
  const from = Math.max(0, start - MAX_DISTANCE);
  const earlier = text.slice(from, start).lastIndexOf(value);
  const later = text.slice(end, end + MAX_DISTANCE).indexOf(value);
  return [
    ...(earlier < 0 ? [] : [text.slice(Math.max(0, from + earlier - MARGIN), end)]),
    ...(later < 0 ? [] : [text.slice(start, end + later + value.length + MARGIN)]),
  ];
}

/** Only ever compared with another version of itself, so it need not be what a browser shows. */
function textIn(body: Uint8Array): string {
  return plainly(decodeHTML(decodeText(body).replace(/<[^<>]*>/g, '')));
}

function plainly(text: string): string {
  return text.replace(/\s+/g, '');
}
