import { unescape } from 'node:querystring';

/** The address or number in a `mailto:` or `tel:` link. Any other link stays as it is. */
export function addressIn(link: string): string {
  const address = /^(?:mailto|tel):([^?]*)/i.exec(link)?.[1];
  return address === undefined ? link : unescape(address).trim();
}
