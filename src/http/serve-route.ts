/** Turns a route's definition into a handler: access first, then its turn, the body and validation. */

import { isUtf8 } from 'node:buffer';
import { MIMEType, promisify } from 'node:util';
import type { Request, RequestHandler, Response } from 'express';
import express from 'express';
import type { z } from 'zod';
import { validate } from '../api/validate.js';
import type { Ontoloom } from '../index.js';
import { Problem } from '../problems/problem.js';
import { jsonFault } from '../problems/syntax-faults.js';
import { decodeText } from '../text/decode-text.js';
import type { Capacity } from './exchange.js';
import { Exchange, routeTurns } from './exchange.js';
import type { Route } from './route.js';
import { checkAccess, visitorOf } from './visitor.js';

/** Room for a query of the default greatest length, even when form-encoded. */
const MAX_OPEN_BODY_BYTES = 4_000_000;

export function serveRoute(route: Route, loom: Ontoloom, capacity: Capacity): RequestHandler {
  const limit =
    route.access === 'anyone' || route.access === 'registrant'
      ? MAX_OPEN_BODY_BYTES
      : loom.settings.maxUploadBytes;
  const readBody = promisify(express.raw({ type: () => true, limit }));
  const turns = routeTurns();

  async function answer(request: Request, response: Response, exchange: Exchange): Promise<void> {
    const { caller, client } = visitorOf(response);
    const param = (name: string): string => [request.params[name]].flat().join('/');
    await checkAccess(route, { loom, caller, param });

    await exchange.begin(turns);
    if (route.body || route.consumes) await exchange.receive(readBody(request, response));
    const contentType = contentTypeOf(request);
    const text = Buffer.isBuffer(request.body) ? textOf(request.body, contentType) : '';
    const root = loom.settings.publicUrl || `${request.protocol}://${request.host}`;

    const reply: unknown = await route.handle({
      loom,
      caller,
      client,
      query: route.query && readQueryString(route.query, request.query),
      body: route.body && validate(route.body, parseJson(text), 'The request body'),
      text,
      mediaType: contentType?.essence,
      request,
      response,
      param,
      urlOf: (path) => root.replace(/\/+$/, '') + path,
      stream: (mediaType, open) => exchange.stream(mediaType, open),
    });
    send(response, reply, route.status);
  }

  return (request, response) => {
    const exchange = new Exchange(response, capacity);
    return answer(request, response, exchange).finally(() => {
      exchange.end();
      // The request lives on while its reply is unread.
      request.body = undefined;
    });
  };
}

/** A form sends its blank fields too. Where a blank is no valid value, it stands for none. */
function readQueryString<Query>(schema: z.ZodType<Query>, given: Record<string, unknown>): Query {
  const result = schema.safeParse(given);
  if (result.success) return result.data;
  const refused = new Set(result.error.issues.map((issue) => issue.path[0]));
  const filled = Object.entries(given).filter(([name, value]) => value !== '' || !refused.has(name));
  return validate(schema, Object.fromEntries(filled), 'The query string');
}

/** Only XML declares its own encoding. A `<meta charset>` in any other body belongs to a page that it quotes. */
function textOf(body: Buffer, contentType: MIMEType | undefined): string {
  const isPlainUtf8 = isUtf8(body) && body.toString('latin1', 0, 5) !== '<?xml';
  return decodeText(body, contentType?.params.get('charset') ?? (isPlainUtf8 ? 'utf-8' : undefined));
}

function contentTypeOf(request: Request): MIMEType | undefined {
  const header = request.headers['content-type'];
  try {
    return header ? new MIMEType(header) : undefined;
  } catch {
    throw new Problem('unsupported-media-type', `The Content-Type ${JSON.stringify(header)} cannot be read.`);
  }
}

export function parseJson(text: string): unknown {
  try {
    return JSON.parse(text || '{}');
  } catch (error) {
    throw new Problem('invalid', `The request body is not JSON: ${jsonFault(error).fault}.`);
  }
}

function send(response: Response, reply: unknown, status: number | undefined): void {
  if (response.headersSent) return;
  if (reply === undefined) response.status(status ?? 204).end();
  else response.status(status ?? response.statusCode).json(reply);
}
