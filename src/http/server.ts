import { lookup } from 'node:dns/promises';
import { once } from 'node:events';
import type { RequestListener, ServerOptions } from 'node:http';
import { createServer, IncomingMessage, ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import type { Express } from 'express';
import type { Ontoloom } from '../index.js';
import { messageOf, Problem } from '../problems/problem.js';
import { createApp } from './app.js';

export interface Server {
  /** Where this machine reaches it, without a final slash. */
  readonly url: string;
  /** Lets the requests under way finish. The knowledge base stays open. */
  close(): Promise<void>;
}

/** Clients send long queries in the URL. */
const MAX_HEADER_BYTES = 128 * 1024;
const CLOSING_GRACE_MS = 5000;

/** The API and the web app, for `http.createServer` or to mount in an Express app. */
export function createHandler(loom: Ontoloom): RequestListener {
  return createApp(loom);
}

/** Serves a knowledge base over HTTP, by default where its settings say. */
export async function listen(
  loom: Ontoloom,
  { host, port }: { host: string; port: number } = loom.settings,
): Promise<Server> {
  const refuse = (error: unknown): never => {
    throw new Problem(
      'conflict',
      `Cannot listen on ${host}, port ${port}: ${messageOf(error)}. Choose another with --port.`,
    );
  };
  // A name such as this machine's own may stand for loopback.
  const wanted = host && (await lookup(host).catch(refuse)).address;
  const app = createApp(loom, wanted);
  const server = createServer({ maxHeaderSize: MAX_HEADER_BYTES, ...messageClassesFor(app) }, app);
  await once(server.listen(port, wanted), 'listening').catch(refuse);

  const bound = server.address() as AddressInfo;
  const address = { '0.0.0.0': '127.0.0.1', '::': '::1' }[bound.address] ?? bound.address;
  return {
    url: `http://${bound.family === 'IPv6' ? `[${address}]` : address}:${bound.port}`,
    async close() {
      const deadline = setTimeout(() => server.closeAllConnections(), CLOSING_GRACE_MS);
      await new Promise((resolve) => server.close(resolve));
      clearTimeout(deadline);
    },
  };
}

/**
 * Express gives each request and response a new prototype, which sends V8 down its slow paths for the
 * rest of their lives. Objects of these classes are born with it.
 */
function messageClassesFor(app: Express): ServerOptions {
  class Request extends IncomingMessage {}
  class Response extends ServerResponse {}
  app.request = Object.setPrototypeOf(Request.prototype, app.request) as Express['request'];
  app.response = Object.setPrototypeOf(Response.prototype, app.response) as Express['response'];
  return { IncomingMessage: Request, ServerResponse: Response } as ServerOptions;
}
