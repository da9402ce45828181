/** A wrapper's `pages.url`, in which `*` stands for anything. */

import type { Wrapper } from './wrapper.js';

/** A local file has lost its address, so any pattern fits it. */
export function fitsUrl({ pages }: Wrapper, url: string): boolean {
  const pattern = pages?.url ?? '*';
  const { protocol, pathname, search } = new URL(url);
  if (protocol === 'file:') return true;
  const address = pattern.startsWith('/') ? pathname + search : url;
  const [first = '', ...parts] = percentEncoded(pattern).split('*');
  const last = parts.pop();
  if (last === undefined) return address === first;
  if (!address.startsWith(first)) return false;
  let position = first.length;
  for (const part of parts) {
    position = address.indexOf(part, position);
    if (position < 0) return false;
    position += part.length;
  }
  return address.slice(position).endsWith(last);
}

/** Addresses are percent-encoded, and people type patterns as they read them. */
export function percentEncoded(pattern: string): string {
  return pattern.toWellFormed().replace(/[^!-~]+/g, encodeURIComponent);
}
