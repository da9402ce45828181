/**
 * Sends a request that is the same as an earlier one the same reply, for as long as its answer is current.
 * Reading the request and making the headers is most of the work for an answer that was kept.
 */

import type { Request, RequestHandler, Response } from 'express';
import { LRUCache } from 'lru-cache';
import type { Answer, Ontoloom } from '../index.js';

interface Reply {
  readonly revision: number;
  /** Names and values in turn. */
  readonly headers: string[];
  readonly body: Buffer;
}

type Keep = (reply: Reply) => void;

const MAX_BYTES = 8 * 2 ** 20;
/** A longer reply takes more time to send than to make. */
const MAX_REPLY_BYTES = 128 * 1024;
const HEADERS_BYTES = 2000;

/** `admit` is the rate limit, if there is one. A request that it refuses goes the ordinary way, to be told. */
export function replayAnswers({ sparql }: Ontoloom, admit: RequestHandler | undefined): RequestHandler {
  const replies = new LRUCache<string, Reply>({
    maxSize: MAX_BYTES,
    maxEntrySize: MAX_REPLY_BYTES,
    sizeCalculation: (reply, key) => HEADERS_BYTES + key.length + reply.body.buffer.byteLength,
  });

  return (request, response, next) => {
    const key = keyOf(request);
    if (key === undefined) return next();
    const reply = replies.get(key);
    if (!reply || !sparql.mayReuse(reply)) {
      response.locals.keepReply = ((made) => void replies.set(key, made)) satisfies Keep;
      return next();
    }
    const send = (): void => void response.writeHead(200, reply.headers).end(reply.body);
    return admit ? admit(request, response, (refusal) => (refusal ? next() : send())) : send();
  };
}

/** To be called once the headers are set. Only an answer that came from the cache has a revision. */
export function keepForReplay(response: Response, { revision }: Answer, body: Buffer): void {
  const keep = response.locals.keepReply as Keep | undefined;
  if (!keep || revision === undefined) return;
  const names = response.getHeaderNames().filter((name) => !name.startsWith('ratelimit'));
  keep({ revision, headers: names.flatMap((name) => [name, String(response.getHeader(name))]), body });
}

/** All that the reply depends on. A token must be checked, and a condition judged, so those have none. */
function keyOf(request: Request): string | undefined {
  const { headers } = request;
  if (headers.authorization !== undefined || headers['if-none-match'] !== undefined) return undefined;
  const site = `${headers.host}\n${String(headers['x-forwarded-host'])}\n${String(headers['x-forwarded-proto'])}`;
  return `${request.url}\n${headers.accept}\n${headers['accept-encoding']}\n${site}`;
}
