/** Fetches one page, and says what the answer means for its facts. */

import { unescape } from 'node:querystring';
import type { Diagnostic } from '../../problems/diagnostic.js';
import type { BodyInfo, KeptBody } from '../../store/bodies.js';
import { FetchFailure } from '../fetching/fetch-failure.js';
import { PRODUCT_TOKEN } from '../fetching/fetcher.js';
import { headerLinksOf, withLinkedContext } from '../fetching/header-links.js';
import type { PoliteFetcher, PoliteOptions } from '../fetching/polite-fetcher.js';
import type { Reply } from '../fetching/reply.js';
import { statusFailureOf } from '../fetching/reply.js';

export type Validators = Pick<BodyInfo, 'etag' | 'lastModified'>;

export type Fetched = { readonly httpStatus: number | null; readonly diagnostics: readonly Diagnostic[] } & (
  | { readonly kind: 'body'; readonly page: KeptBody; readonly validators: Validators }
  | { readonly kind: 'not-modified'; readonly validators: Validators }
  /** `gone` and `excluded` empty the page; `failed` leaves its facts. */
  | { readonly kind: 'gone' | 'excluded' | 'failed' }
);

interface FetchOptions extends Pick<PoliteOptions, 'room'> {
  /** The kept body, which makes the request conditional. */
  readonly known?: BodyInfo;
  /** The origin that a discovered link must not redirect out of. */
  readonly within?: string;
  /** For a metadata file: the type that its link gives, if any. */
  readonly linkedAs?: string | null;
  /** Whether the provider's patterns exclude a URL that the page redirects to. */
  readonly isExcluded?: (url: string) => boolean;
}

const ACCEPT =
  'text/html, application/xhtml+xml, text/turtle;q=0.9, application/ld+json;q=0.9, application/rdf+xml;q=0.9, */*;q=0.1';
const ACCEPT_METADATA = 'text/turtle;q=0.9, application/ld+json;q=0.9, application/rdf+xml;q=0.8, */*;q=0.1';
/** A reply's headers are read more leniently than a request's may be written. */
const SENDABLE = /^[ -~\x80-\xff]+$/;
const NOT_A_PAGE =
  /^(?:(?:image|audio|video|font)\/|application\/(?:zip|msword|vnd\.(?:ms-|openxml|oasis)))/i;

export async function fetchPage(
  polite: PoliteFetcher,
  url: string,
  options: FetchOptions = {},
): Promise<Fetched> {
  const { known, room, linkedAs } = options;
  const isLinked = linkedAs !== undefined;
  const accept = isLinked ? [linkedAs, ACCEPT_METADATA].filter(Boolean).join(', ') : ACCEPT;
  const isUnwanted = (type = ''): boolean =>
    NOT_A_PAGE.test(type) || (isLinked && /^application\/pdf/i.test(type));
  const conditions = {
    'if-none-match': known?.etag ?? undefined,
    'if-modified-since': known?.lastModified ?? undefined,
  };
  const get = (address: string): Promise<Reply> =>
    polite.get(address, {
      headersFor: (next) => ({ accept, ...(next === known?.finalUrl && conditions) }),
      bytesWanted: ({ headers }) => (isUnwanted(headers['content-type']) ? 0 : Infinity),
      room,
    });
  try {
    const first = await get(url);
    const composed = withComposedAccents(url);
    const reply = first.status === 404 && composed !== url ? await get(composed) : first;
    // A 304 vouches for the body, but the links in the header may have changed beside it.
    if (
      reply.status === 304 &&
      known &&
      headerLinksOf(reply).headerLinks !== (known.headerLinks ?? undefined)
    ) {
      return await fetchPage(polite, url, { ...options, known: undefined });
    }
    return judge(await withLinkedContext(reply, (context) => polite.loadContext(context, room)), options);
  } catch (error) {
    if (!(error instanceof FetchFailure)) throw error;
    const isExcluded = error.code === 'robots-disallowed';
    const diagnostic = { ...error.diagnostic, ...(isExcluded && { severity: 'warning' as const }) };
    return { kind: isExcluded ? 'excluded' : 'failed', httpStatus: null, diagnostics: [diagnostic] };
  }
}

/** Some editors take accents apart (NFD) when they save an index, and the server then knows no such page. */
function withComposedAccents(url: string): string {
  return url.replace(/%[0-7][\da-f]|[a-z]?(?:%[89a-f][\da-f])+/gi, (run) => {
    const text = unescape(run);
    return text === text.normalize() ? run : encodeURI(text.normalize());
  });
}

function judge(reply: Reply, { known, within, isExcluded }: FetchOptions): Fetched {
  const { url, status: httpStatus, headers, body } = reply;
  const contentType = headers['content-type'];
  const emptied = (kind: 'gone' | 'excluded', code: string, message: string): Fetched => ({
    kind,
    httpStatus,
    diagnostics: [{ severity: 'warning', code, message }],
  });
  if (httpStatus === 404 || httpStatus === 410) {
    return emptied('gone', 'gone', statusFailureOf(reply).message);
  }
  const isUnchanged = httpStatus === 304 && url === known?.finalUrl;
  if (httpStatus !== 200 && httpStatus !== 203 && !isUnchanged) {
    return { kind: 'failed', httpStatus, diagnostics: [statusFailureOf(reply).diagnostic] };
  }
  if (within && new URL(url).origin !== within) {
    return emptied('excluded', 'off-site', `It redirects out of the site, to ${url}.`);
  }
  if (isExcluded?.(url)) {
    return emptied('excluded', 'left-out', `It redirects to ${url}, which the provider's patterns exclude.`);
  }
  if (!isUnchanged && NOT_A_PAGE.test(contentType ?? '')) {
    return emptied('excluded', 'not-a-page', `This is ${contentType}. Such files are not harvested.`);
  }
  if (reply.headerLines['x-robots-tag']?.some(forbidsIndexing)) {
    return emptied('excluded', 'noindex', 'The X-Robots-Tag header asks that the page not be indexed.');
  }
  if (isUnchanged) {
    const { etag, lastModified } = validatorsOf(reply);
    const validators = { etag: etag ?? known.etag, lastModified: lastModified ?? known.lastModified };
    return { kind: 'not-modified', httpStatus, diagnostics: [], validators };
  }
  const { headerLinks, diagnostics } = headerLinksOf(reply);
  return {
    kind: 'body',
    httpStatus,
    diagnostics,
    page: { url, body, contentType, headerLinks },
    validators: validatorsOf(reply),
  };
}

/** In `googlebot: noindex, nofollow`, both rules are for that robot alone. Each line of the header starts anew. */
function forbidsIndexing(header: string): boolean {
  let isForUs = true;
  return header.split(',').some((rule) => {
    const [name = '', value] = rule
      .toLowerCase()
      .split(':')
      .map((part) => part.trim());
    const namesRobot = value !== undefined && /^(?!max-|unavailable_after|\d)\S+$/.test(name);
    if (namesRobot) isForUs = name === PRODUCT_TOKEN.toLowerCase();
    return isForUs && /(?:^|[\s;])(?:noindex|none)(?:$|[\s;])/.test(namesRobot ? value : name);
  });
}

/** A date counts whole seconds, so it would hide a second edit within the second of the fetch (RFC 9110, 8.8.2.2). */
function validatorsOf({ headers }: Reply): Validators {
  const { etag = '', 'last-modified': lastModified = '', date = '' } = headers;
  const isSettled = Date.parse(lastModified) < Date.parse(date);
  return {
    etag: SENDABLE.test(etag) ? etag : null,
    lastModified: isSettled && SENDABLE.test(lastModified) ? lastModified : null,
  };
}
