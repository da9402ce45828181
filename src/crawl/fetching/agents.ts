/** The connections that requests use: direct or through the proxy, and guarded in either case. */

import { Agent as HttpAgent } from 'node:http';
import { Agent as HttpsAgent } from 'node:https';
import type { LookupFunction } from 'node:net';
import { isIP } from 'node:net';
import type { PeerCertificate } from 'node:tls';
import { checkServerIdentity } from 'node:tls';
import { HttpsProxyAgent } from 'https-proxy-agent';
import { causeOf } from './fetch-failure.js';
import type { HostTrust } from './guard.js';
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

class TunnelAgent extends HttpsProxyAgent<string> {
  constructor(
    proxy: string,
    private readonly trust: HostTrust,
  ) {
    super(proxy);
  }

  override async connect(...[request, options]: Parameters<Connect>): ReturnType<Connect> {
    const name = options.host ?? '';
    const target = {
      ...options,
      // Given a name, the proxy would look it up again.
      host: this.trust === 'public' ? await checkedAddressOf(name) : name,
      servername: isIP(name) ? undefined : name,
      // Where there is no server name, the library would have the certificate checked against the proxy's.
      checkServerIdentity: (_host: string, certificate: PeerCertificate) =>
        checkServerIdentity(name, certificate),
    };
    let status: number | undefined;
    request.once('proxyConnect', ({ statusCode }: { statusCode: number }) => (status = statusCode));
    const socket = await super.connect(request, target).catch((error: unknown) => {
      throw new Error(`the server's proxy gave no tunnel (${causeOf(error)})`);
    });
    if (status === 200) return socket;
    // The library would pass the refusal off as the site's own answer, and a 404 removes facts.
    socket.destroy();
    throw new Error(`the server's proxy gave no tunnel (it answered ${status})`);
  }
}

async function checkedAddressOf(name: string): Promise<string> {
  const addresses = await publicAddressesOf(name);
  return (addresses.find(({ family }) => family === 4) ?? addresses[0]!).address;
}

export function createAgents(trust: HostTrust, proxy: string): Agents {
  if (proxy) {
    const agent = new TunnelAgent(proxy, trust);
    return { http: agent, https: agent };
  }
  const options = trust === 'public' ? { ...POOLING, lookup: lookUpPublic } : POOLING;
  return { http: new HttpAgent(options), https: new HttpsAgent(options) };
}
