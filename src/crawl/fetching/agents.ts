/** The connections that requests use: direct or through the proxy, and guarded in either case. */
import { Agent as HttpAgent } from 'node:http';
import { Agent as HttpsAgent } from 'node:https';
import type { LookupFunction } from 'node:net';
import { isIP } from 'node:net';
import { HttpsProxyAgent } from 'https-proxy-agent';
import { publicAddressesOf } from './guard.js';

export interface Agents {
  readonly http: HttpAgent;
  readonly https: HttpAgent;
}

/** An idle connection is closed before most servers would close it under a new request. */
const POOLING = { keepAlive: true, timeout: 4000 };

const lookUpPublic: LookupFunction = (hostname, { all }, callback) => {
  publicAddressesOf(hostname).then(
    (addresses) =>
      all ? callback(null, addresses) : callback(null, addresses[0]!.address, addresses[0]!.family),
    (error: Error) => callback(error, []),
  );
};

type Connect = HttpsProxyAgent<string>['connect'];

/** Asks the proxy for a tunnel to the checked address. Given the name, it would look it up again. */
class PublicProxyAgent extends HttpsProxyAgent<string> {
  override async connect(...[request, options]: Parameters<Connect>): ReturnType<Connect> {
    const name = options.host ?? '';
    const addresses = await publicAddressesOf(name);
    const { address } = addresses.find(({ family }) => family === 4) ?? addresses[0]!;
    return super.connect(request, { ...options, host: address, ...(!isIP(name) && { servername: name }) });
  }
}

export function createAgents(trust: 'allowed' | 'public', proxy: string): Agents {
  if (proxy) {
    const agent = new (trust === 'public' ? PublicProxyAgent : HttpsProxyAgent)(proxy);
    return { http: agent, https: agent };
  }
  const options = trust === 'public' ? { ...POOLING, lookup: lookUpPublic } : POOLING;
  return { http: new HttpAgent(options), https: new HttpsAgent(options) };
}
