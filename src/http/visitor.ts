/** Who sends a request, and how many they may send. */

import type { RequestHandler, Response } from 'express';
import { ipKeyGenerator, rateLimit } from 'express-rate-limit';
import type { Caller, Ontoloom } from '../index.js';
import { Problem } from '../problems/problem.js';
import { bearerTokenOf } from './access.js';

export interface Visitor {
  readonly caller: Caller;
  readonly client: string;
}

export function visitorOf(response: Response): Visitor {
  return response.locals.visitor as Visitor;
}

export function identifyVisitor(loom: Ontoloom): RequestHandler {
  return async (request, response, next) => {
    const caller = await loom.tokens.identify(bearerTokenOf(request));
    // Anyone can get a pending provider's token, so that one earns no allowance of its own.
    const member =
      caller.role === 'provider' && caller.provider.status === 'active' && `provider ${caller.provider.id}`;
    const client =
      caller.role === 'admin' ? 'admin' : member || `address ${ipKeyGenerator(request.ip ?? '')}`;
    response.locals.visitor = { caller, client } satisfies Visitor;
    next();
  };
}

export function limitRate(perMinute: number): RequestHandler[] {
  if (perMinute === 0) return [];
  const message = `Over ${perMinute} requests a minute (rateLimitPerMinute). Wait as Retry-After says.`;
  const limiter = rateLimit({
    windowMs: 60_000,
    limit: perMinute,
    standardHeaders: true,
    legacyHeaders: false,
    keyGenerator: (_request, response) => visitorOf(response).client,
    skip: (_request, response) => visitorOf(response).caller.role === 'admin',
    handler: (_request, _response, next) => next(new Problem('rate-limited', message)),
  });
  return [limiter];
}
