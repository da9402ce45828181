/** Makes an address conform to RFC 3987 by percent-encoding what each of its parts may not hold. */

import { isIPv6 } from 'node:net';

const PLANES = Array.from('123456789ABCD', (plane) => `\\u{${plane}0000}-\\u{${plane}FFFD}`).join('');
const BEYOND_ASCII = String.raw`\u00A0-\uD7FF\uF900-\uFDCF\uFDF0-\uFFEF${PLANES}\u{E1000}-\u{EFFFD}`;

function forbiddenBesides(delimiters: string): RegExp {
  return new RegExp(String.raw`%(?![\dA-Fa-f]{2})|[^\w.~!$&'()*+,;=%${delimiters}${BEYOND_ASCII}-]`, 'gu');
}

const FORBIDDEN_IN_USER = forbiddenBesides(':');
const FORBIDDEN_IN_HOST = forbiddenBesides('');
const FORBIDDEN_AFTER_HOST = forbiddenBesides(':@/?');

const PLAIN_WEB_ADDRESS = /^https?:\/\/[\w.-]+(?:\/[\w.~/?&=:,+-]*)?(?:#[\w./-]*)?$/;
const PARTS = /^([a-z][a-z\d+.-]*:)(?:\/\/([^/?#]*))?([^#]*)(?:#(.*))?$/is;
const AUTHORITY = /^(\[[\da-f:.]*\]|[^:[\]]*)(:\d*)?$/i;

/** Nothing when the address is relative, or its host or port makes no sense. */
export function repairIri(address: string): string | undefined {
  if (PLAIN_WEB_ADDRESS.test(address)) return address;
  const [, scheme, writtenAuthority, pathAndQuery, fragment] =
    PARTS.exec(address.trim().toWellFormed()) ?? [];
  const authority = writtenAuthority === undefined ? '' : repairAuthority(writtenAuthority);
  if (scheme === undefined || authority === undefined) return undefined;
  const end = fragment === undefined ? '' : `#${encode(fragment, FORBIDDEN_AFTER_HOST)}`;
  return scheme + authority + encode(pathAndQuery!, FORBIDDEN_AFTER_HOST) + end;
}

function repairAuthority(authority: string): string | undefined {
  const at = authority.lastIndexOf('@');
  const [, host, port = ''] = AUTHORITY.exec(authority.slice(at + 1)) ?? [];
  if (host === undefined) return undefined;
  const user = at < 0 ? '' : `${encode(authority.slice(0, at), FORBIDDEN_IN_USER)}@`;
  if (!host.startsWith('[')) return `//${user}${encode(host, FORBIDDEN_IN_HOST)}${port}`;
  return isIPv6(host.slice(1, -1)) ? `//${user}${host}${port}` : undefined;
}

function encode(part: string, forbidden: RegExp): string {
  return part.replace(forbidden, (character) => encodeURIComponent(character));
}
