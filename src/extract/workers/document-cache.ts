/** The documents that extractors ask for, such as JSON-LD contexts. A site's pages mostly name the same few. */

import { LRUCache } from 'lru-cache';
import { Problem } from '../../problems/problem.js';
import type { LoadDocument, LoadedDocument } from '../extractor.js';

const KEPT_FOR_MS = 10 * 60_000;
const MAX_CACHED_CHARACTERS = 20_000_000;
/** A quick failure is tried again for the next page. A slow one would hold up every page, so it is remembered. */
const SLOW_FAILURE_MS = 5000;
const FAILURE_KEPT_FOR_MS = 60_000;

/** A page that waits holds a worker, and one that names many documents would have us flood their hosts. */
const MAX_DOCUMENTS_A_PAGE = 20;
const MAX_WAIT_MS_A_PAGE = 60_000;

export class DocumentCache {
  readonly #cache: LRUCache<string, LoadedDocument | Error>;

  constructor(loadDocument: LoadDocument) {
    this.#cache = new LRUCache({
      ttl: KEPT_FOR_MS,
      maxSize: MAX_CACHED_CHARACTERS,
      sizeCalculation: (entry, url) =>
        url.length + (entry instanceof Error ? entry.message : entry.text).length + 1,
      ignoreFetchAbort: true,
      async fetchMethod(url, _stale, { options }) {
        const start = performance.now();
        return loadDocument(url).catch((error: Error) => {
          if (performance.now() - start < SLOW_FAILURE_MS) throw error;
          options.ttl = FAILURE_KEPT_FOR_MS;
          return error;
        });
      },
    });
  }

  /** A loader for one page, which refuses once the page has asked for too much. */
  forOnePage(): LoadDocument {
    const asked = new Map<string, Promise<LoadedDocument | Error>>();
    let deadline: number | undefined;
    return async (url) => {
      deadline ??= performance.now() + MAX_WAIT_MS_A_PAGE;
      if (!asked.has(url)) {
        if (asked.size >= MAX_DOCUMENTS_A_PAGE || performance.now() > deadline) {
          const limits = `${MAX_DOCUMENTS_A_PAGE} documents, within ${MAX_WAIT_MS_A_PAGE / 1000} seconds`;
          throw new Problem('over-limit', `A page may ask for ${limits}.`);
        }
        asked.set(url, this.#cache.forceFetch(url));
      }
      const entry = await asked.get(url)!;
      if (entry instanceof Error) throw entry;
      return entry;
    };
  }
}
