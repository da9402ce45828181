import { Problem } from '../../problem.js';
import type { Fetcher } from '../fetching/fetcher.js';
import type { Renderer } from '../render/renderer.js';
import type { FetchResource } from '../render/requests.js';
import type { Fetched } from './fetch-page.js';

export interface RenderContext {
  readonly renderer: Renderer;
  readonly fetcher: Fetcher;
  readonly signal: AbortSignal;
}

/**
 * Puts the rendered page in the place of a fetched one. With no browser, a page that has facts fails and
 * keeps them, and any other is read as it was served.
 */
export async function renderPage(
  { renderer, fetcher, signal }: RenderContext,
  fetched: Fetched,
  hasFacts: boolean,
): Promise<Fetched> {
  if (fetched.kind !== 'body' || !/html/i.test(fetched.page.contentType ?? 'html')) return fetched;
  // Guarded but not delayed: a browser asks for a page's scripts and styles all at once.
  const fetchResource: FetchResource = async (address, stop) => {
    const { url, status, headers, body } = await fetcher.get(address, { signal: stop });
    return { url, status, body, contentType: headers['content-type'] };
  };
  try {
    const { diagnostics, ...rendered } = await renderer.render(fetched.page, fetchResource, signal);
    const validators = { etag: null, lastModified: null };
    return { ...fetched, diagnostics, validators, page: { url: fetched.page.url, ...rendered } };
  } catch (error) {
    if (!(error instanceof Problem)) throw error;
    const { kind, message } = error;
    const code = kind === 'unavailable' ? 'rendering-unavailable' : 'rendering-failed';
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
