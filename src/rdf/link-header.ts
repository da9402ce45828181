/** Reads the HTTP `Link` header (RFC 8288). */

import LinkHeader from 'http-link-header';

export interface HeaderLink {
  /** As written, so it may be relative. */
  readonly href: string;
  /** One relation, in small letters. A link with several comes once for each. */
  readonly rel: string;
  readonly type?: string;
}

/** The links of the document at `url` itself, or nothing if the header is malformed. */
export function linksInHeader(header: string, url: string): HeaderLink[] | undefined {
  try {
    return LinkHeader.parse(header)
      .refs.filter(({ rel, anchor = '' }) => rel && URL.parse(anchor, url)?.href === URL.parse('', url)?.href)
      .map(({ uri, rel, type }) => ({ href: uri, rel: rel.toLowerCase(), type }));
  } catch {
    return undefined;
  }
}
