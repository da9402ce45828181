/** The one way out: every request passes the address guard and the limits on size and time. */

import type { IncomingMessage } from 'node:http';
import { request as requestHttp } from 'node:http';
import type { Agent as HttpsAgent } from 'node:https';
import { request as requestHttps } from 'node:https';
import type { Method, RequestFunction } from 'got';
import type { LoadedDocument } from '../../extract/extractor.js';
import { VERSION } from '../../package/version.js';
import type { Settings } from '../../settings/settings.js';
import type { Agents } from './agents.js';
import { ACCEPTED_CODINGS, decodeBody } from './content-coding.js';
import { failureOf, FetchFailure, tooLarge } from './fetch-failure.js';
import type { HostTrust } from './guard.js';
import { Guard } from './guard.js';
import { followRedirects } from './redirects.js';
import type { Reply } from './reply.js';
import { ACCEPT_CONTEXT, documentOf } from './reply.js';

/** The name that robots.txt and `X-Robots-Tag` address. */
export const PRODUCT_TOKEN = 'Ontoloom';

export interface RequestOptions {
  readonly method?: string;
  readonly headers?: Readonly<Record<string, string | undefined>>;
  readonly body?: Buffer | string;
  /** The setting that limits the decompressed body. */
  readonly limit?: 'maxPageBytes' | 'maxIndexBytes';
  /** Says from the headers how many bytes are of use. The rest is not downloaded. */
  readonly bytesWanted?: (reply: Omit<Reply, 'body'>) => number;
  readonly signal?: AbortSignal | undefined;
}

const NO_BODY_STATUSES = new Set([204, 205, 304]);
/** As much as Chromium takes. */
const MAX_HEADER_BYTES = 256 * 1024;

/** Node's strict parser is made for servers. It refuses replies that every browser reads, as with bare line feeds. */
const requestLeniently: RequestFunction = (url, options, callback) =>
  (url.protocol === 'https:' ? requestHttps : requestHttp)(
    url,
    { ...options, insecureHTTPParser: true },
    callback,
  );

/** The HTTP client takes a tenth of a second to load, which a command that fetches nothing is spared. */
const loadClient = (): Promise<[typeof import('got'), typeof import('./agents.js')]> =>
  Promise.all([import('got'), import('./agents.js')]);

export class Fetcher {
  readonly guard: Guard;
  readonly #userAgent: string;
  readonly #agents: Partial<Record<HostTrust, Agents>> = {};
  #client: ReturnType<typeof loadClient> | undefined;

  constructor(private readonly settings: Settings) {
    this.guard = new Guard(settings);
    const contact = (settings.contact || settings.publicUrl).replace(/[^ -~]+/gu, encodeURIComponent);
    this.#userAgent = `${PRODUCT_TOKEN}/${VERSION}${contact && ` (+${contact})`}`;
  }

  /** One request, with no redirect followed. Gives a reply of any status, or throws a `FetchFailure`. */
  async request(url: string, options: RequestOptions = {}): Promise<Reply> {
    const { method = 'GET', headers, body, limit = 'maxPageBytes', bytesWanted, signal } = options;
    const trust = this.guard.check(new URL(url));
    const [{ got }, { createAgents }] = await (this.#client ??= loadClient());
    const { http, https } = (this.#agents[trust] ??= createAgents(trust, this.settings.proxy));
    signal?.throwIfAborted();
    const stream = got.stream(url, {
      method: method as Method,
      headers: { ...headers, 'accept-encoding': ACCEPTED_CODINGS, 'user-agent': this.#userAgent },
      body: method === 'GET' || method === 'HEAD' ? undefined : (body ?? ''),
      agent: { http, https: https as HttpsAgent },
      request: requestLeniently,
      maxHeaderSize: MAX_HEADER_BYTES,
      decompress: false,
      followRedirect: false,
      throwHttpErrors: false,
      signal,
    });
    const { fetchTimeoutMs, [limit]: maxBytes } = this.settings;
    let timer: NodeJS.Timeout | undefined;

    try {
      return await new Promise<Reply>((resolve, reject) => {
        const tooSlow = `${url} took over ${fetchTimeoutMs} ms to answer in full (fetchTimeoutMs).`;
        timer = setTimeout(() => reject(new FetchFailure('fetch-timeout', tooSlow)), fetchTimeoutMs);
        stream.on('error', reject).once('response', (response: IncomingMessage) => {
          const { 'content-encoding': coding = '', ...others } = response.headers;
          if (coding) delete others['content-length'];
          const head = {
            url,
            status: response.statusCode!,
            headers: others,
            headerLines: response.headersDistinct,
          };
          const wanted = bytesWanted?.(head) ?? Infinity;
          const chunks: Buffer[] = [];
          let length = 0;
          const finish = (): void => {
            stream.destroy();
            const received = Buffer.concat(chunks, Math.min(length, wanted));
            decodeBody(received, coding, { maxBytes, isCut: length > wanted }).then(
              (decoded) => resolve({ ...head, body: decoded.subarray(0, wanted) }),
              (error: Error) => {
                // A redirect or an error says enough by its status.
                if (head.status >= 300) resolve({ ...head, body: Buffer.alloc(0) });
                else reject(error instanceof RangeError ? tooLarge(url, maxBytes, limit) : error);
              },
            );
          };
          stream.once('end', finish).on('data', (chunk: Buffer) => {
            chunks.push(chunk);
            length += chunk.length;
            if (length > wanted) finish();
            else if (length > maxBytes) reject(tooLarge(url, maxBytes, limit));
          });
        });
      });
    } catch (error) {
      signal?.throwIfAborted();
      throw failureOf(url, error);
    } finally {
      clearTimeout(timer);
      stream.destroy();
    }
  }

  /** Follows redirects, each through the guard. */
  get(url: string, options: RequestOptions = {}): Promise<Reply> {
    return followRedirects(url, { maxRedirects: this.settings.maxRedirects, isPage: true }, (hop) =>
      this.request(hop.url, {
        ...options,
        headers: { ...options.headers, ...(hop.cookie && { cookie: hop.cookie }) },
      }),
    );
  }

  async loadDocument(url: string): Promise<LoadedDocument> {
    return documentOf(await this.get(url, { headers: { accept: ACCEPT_CONTEXT } }));
  }

  /** The standard `fetch`, guarded, for libraries that take one. */
  async fetch(input: string | URL | Request, init?: RequestInit): Promise<Response> {
    const request = new Request(input, init);
    const { authorization, ...headers } = Object.fromEntries(request.headers);
    let message = { method: request.method, body: Buffer.from(await request.arrayBuffer()) };
    const chain = { maxRedirects: this.settings.maxRedirects, isPage: false };
    const reply = await followRedirects(request.url, chain, ({ url, cookie, previous }) => {
      if (previous && previous.status < 307) message = { ...message, method: 'GET' };
      return this.request(url, {
        ...message,
        headers: previous ? { ...headers, cookie } : { ...headers, authorization },
        limit: 'maxIndexBytes',
        signal: request.signal,
      });
    });
    const response = new Response(NO_BODY_STATUSES.has(reply.status) ? null : reply.body, {
      status: reply.status,
      headers: Object.entries(reply.headers).map(([name, value]): [string, string] => [name, String(value)]),
    });
    return Object.defineProperty(response, 'url', { value: reply.url });
  }

  close(): void {
    for (const { http, https } of Object.values(this.#agents)) {
      http.destroy();
      https.destroy();
    }
  }
}
