/** The address is the app's state, so every view can be shared, reloaded and gone back to. */

import type { Parameters } from './api.js';
import { withQuery } from './api.js';
import { useEvent } from './use-event.js';

export interface Address {
  /** What follows `app/`; empty at home. */
  readonly view: string;
  readonly parameters: Readonly<Record<string, string | undefined>>;
  /** All the values of each parameter, since one may be repeated. */
  readonly lists: Readonly<Record<string, readonly string[] | undefined>>;
}

export function hrefOf(view: string, parameters?: Parameters): string {
  return withQuery(view ? `app/${view}` : './', parameters);
}

function currentAddress(): Address {
  const base = new URL(document.baseURI).pathname;
  const path = location.pathname.startsWith(base) ? location.pathname.slice(base.length) : location.pathname;
  const search = new URLSearchParams(location.search);
  return {
    view: /^\/?app\/(.*?)\/?$/.exec(path)?.[1] ?? '',
    parameters: Object.fromEntries(search),
    lists: Object.fromEntries(Array.from(search.keys(), (name) => [name, search.getAll(name)])),
  };
}

export function useAddress(): Address {
  useEvent('popstate');
  return currentAddress();
}

export function navigate(href: string, how: 'pushState' | 'replaceState' = 'pushState'): void {
  history[how](null, '', new URL(href, document.baseURI));
  dispatchEvent(new Event('popstate'));
}

/** The current address with some parameters changed. */
export function hrefWith(changes: Parameters): string {
  const { view, lists } = currentAddress();
  return hrefOf(view, { ...lists, ...changes });
}

/** Follows the app's own links without loading the page again. */
export function followLink(event: MouseEvent): void {
  const href = (event.target as Element).closest('a')?.getAttribute('href');
  const isPlainClick =
    event.button === 0 && !event.ctrlKey && !event.metaKey && !event.shiftKey && !event.altKey;
  if (!href || !isPlainClick || !/^(?:app\/|\.\/)/.test(href)) return;
  event.preventDefault();
  navigate(href);
}
