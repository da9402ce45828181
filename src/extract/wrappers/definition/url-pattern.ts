/** A wrapper's `pages.url`, in which `*` stands for anything. */

import { urlMatcher } from '../../../text/url-pattern.js';
import type { Wrapper } from './wrapper.js';

/** A local file has lost its address, so any pattern fits it. */
export function fitsUrl({ pages }: Wrapper, address: string): boolean {
  const url = new URL(address);
  return url.protocol === 'file:' || urlMatcher(pages?.url ?? '*')(url);
}
