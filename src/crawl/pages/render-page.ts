import { Problem } from '../../problems/problem.js';
import type { Fetcher } from '../fetching/fetcher.js';
import type { PoliteFetcher } from '../fetching/polite-fetcher.js';
import type { Renderer } from '../render/renderer.js';
import type { FetchResource } from '../render/requests.js';
import type { Fetched } from './fetch-page.js';

export const RENDERING_UNAVAILABLE = 'rendering-unavailable';

export interface RenderContext {
  readonly renderer: Renderer;
  readonly fetcher: Fetcher;
  readonly polite: PoliteFetcher;
  readonly signal: AbortSignal;
}

/**
 * Puts the rendered page in the place of a fetched one. With no browser, a page that has facts fails and
 * keeps them, and any other is read as it was served.
 */
export async function renderPage(
  { renderer, fetcher, polite, signal }: RenderContext,
  fetched: Fetched,
  hasFacts: boolean,
): Promise<Fetched> {
  if (fetched.kind !== 'body' || !/html/i.test(fetched.page.contentType ?? 'html')) return fetched;
  // Not delayed: a browser asks for a page's scripts and styles all at once.
  const fetchResource: FetchResource = async ({ url, method, headers }, stop) => {
    await polite.requireAllowed(url);
    return fetcher.request(url, { method, headers, signal: stop });
  };
  try {
    const { diagnostics, ...rendered } = await renderer.render(fetched.page, fetchResource, signal);
    const validators = { etag: null, lastModified: null };
    return { ...fetched, diagnostics, validators, page: { ...fetched.page, ...rendered } };
  } catch (error) {
    if (!(error instanceof Problem)) throw error;
    const { kind, message } = error;
    const code = kind === 'unavailable' ? RENDERING_UNAVAILABLE : 'rendering-failed';
    if (kind === 'unavailable' && !hasFacts) {
      return { ...fetched, diagnostics: [{ severity: 'warning', code, message }] };
    }
    return {
      kind: 'failed',
      httpStatus: fetched.httpStatus,
      diagnostics: [{ severity: 'error', code, message }],
    };
  }
}
