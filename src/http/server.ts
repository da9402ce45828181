import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import type { Ontoloom } from '../index.js';
import { messageOf, Problem } from '../problem.js';
import { createApp } from './app.js';

export interface Server {
  /** Where this machine reaches it, without a final slash. */
  readonly url: string;
  /** Lets the requests under way finish. The knowledge base stays open. */
  close(): Promise<void>;
}

/** Clients send long queries in the URL. */
const MAX_HEADER_BYTES = 128 * 1024;
const CLOSING_GRACE_MILLIS = 5000;

/** Serves a knowledge base over HTTP, by default where its settings say. */
export async function listen(
  loom: Ontoloom,
  { host, port }: { host: string; port: number } = loom.settings,
): Promise<Server> {
  const server = createServer({ maxHeaderSize: MAX_HEADER_BYTES }, createApp(loom));
  try {
    await once(server.listen(port, host), 'listening');
  } catch (error) {
    throw new Problem(
      'conflict',
      `Cannot listen on ${host}, port ${port}: ${messageOf(error)}. Choose another with --port.`,
    );
  }

  const bound = server.address() as AddressInfo;
  const address = { '0.0.0.0': '127.0.0.1', '::': '::1' }[bound.address] ?? bound.address;
  return {
    url: `http://${bound.family === 'IPv6' ? `[${address}]` : address}:${bound.port}`,
    async close() {
      const deadline = setTimeout(() => server.closeAllConnections(), CLOSING_GRACE_MILLIS);
      await new Promise((resolve) => server.close(resolve));
      clearTimeout(deadline);
    },
  };
}
