/**
 * The address guard, against server-side request forgery. A host is either allowed by name, or all its
 * addresses must be public. The addresses that were checked are the ones connected to, so a name that
 * changes its answer (DNS rebinding) gains nothing.
 */

import type { LookupAddress } from 'node:dns';
import { lookup } from 'node:dns/promises';
import { isIP } from 'node:net';
import ipaddr from 'ipaddr.js';
import { Problem } from '../../problems/problem.js';
import { hostAndPortOf } from '../../settings/host-and-port.js';
import { FetchFailure } from './fetch-failure.js';

/** The only IPv6 block that IANA hands out for the public internet. */
const GLOBAL_UNICAST = ipaddr.IPv6.parseCIDR('2000::/3');

/** A host is `allowed` by name, or else must be `public`, which `publicAddressesOf` checks on connecting. */
export type HostTrust = 'allowed' | 'public';

export function isPublicAddress(address: string): boolean {
  const parsed = ipaddr.parse(address);
  return parsed.range() === 'unicast' && (parsed instanceof ipaddr.IPv4 || parsed.match(GLOBAL_UNICAST));
}

export class Guard {
  readonly #allowed: ReadonlySet<string>;

  constructor(private readonly settings: { offline: boolean; allowHosts: readonly string[] }) {
    this.#allowed = new Set(settings.allowHosts.map(normalizeHost));
  }

  /** Throws if the URL alone shows that it must not be fetched. */
  check(url: URL): HostTrust {
    if (url.protocol !== 'http:' && url.protocol !== 'https:') {
      throw new FetchFailure('address-refused', `Only http and https are fetched, not ${url.protocol}`);
    }
    if (this.#allowed.has(url.hostname) || this.#allowed.has(hostAndPortOf(url))) return 'allowed';
    if (this.settings.offline) throw refusal(url.host, 'the server is set to be offline');
    const address = url.hostname.replace(/^\[|\]$/g, '');
    if (isIP(address) && !isPublicAddress(address)) throw refusal(url.host, 'its address is not public');
    return 'public';
  }
}

export async function publicAddressesOf(hostname: string): Promise<LookupAddress[]> {
  const addresses = await lookup(hostname, { all: true });
  if (addresses.every(({ address }) => isPublicAddress(address))) return addresses;
  throw refusal(hostname, 'its address is not public');
}

function refusal(host: string, reason: string): FetchFailure {
  const remedy = `The operator can allow it with --allow-host ${host}.`;
  return new FetchFailure('address-refused', `${host} is not fetched, because ${reason}. ${remedy}`);
}

function normalizeHost(written: string): string {
  const host = isIP(written) === 6 ? `[${written}]` : written;
  const url = URL.parse(`http://${host}`);
  if (!url || url.href !== `${url.origin}/`) {
    throw new Problem('invalid', `allowHosts must name a HOST or HOST:PORT, not ${JSON.stringify(written)}.`);
  }
  return /:\d+$/.test(host) ? hostAndPortOf(url) : url.hostname;
}
