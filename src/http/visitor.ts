/** Who sends a request, what they may do, and how many they may send. */

import type { Request, RequestHandler, Response } from 'express';
import { ipKeyGenerator, rateLimit } from 'express-rate-limit';
import type { Caller, Ontoloom } from '../index.js';
import { Problem } from '../problems/problem.js';
import type { Call, Route } from './route.js';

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

/** Other schemes, such as a proxy's Basic authentication, are not ours to judge. */
export function bearerTokenOf(request: Request): string | undefined {
  return /^Bearer\s+(.+)$/i.exec(request.headers.authorization ?? '')?.[1];
}

export async function checkAccess(
  route: Route,
  call: Pick<Call, 'loom' | 'caller' | 'param'>,
): Promise<void> {
  const { caller } = call;
  if (route.access === 'anyone' || caller.role === 'admin') return;
  if (caller.role === 'anonymous') {
    throw new Problem('unauthenticated', 'This needs a token. Send it as "Authorization: Bearer TOKEN".');
  }
  if (route.access === 'admin') throw new Problem('forbidden', 'Only the operator may do this.');

  const { id, status } = caller.provider;
  if (route.access !== 'member' && id !== ((await route.ownerOf?.(call)) ?? call.param('id'))) {
    throw new Problem('forbidden', 'This belongs to another provider. Use its token.');
  }
  if (route.access === 'registrant' || status === 'active') return;
  if (status === 'pending') {
    throw new Problem('forbidden', "This provider is pending: wait for the operator's approval.");
  }
  if (route.method !== 'GET') {
    throw new Problem('forbidden', 'This provider is suspended. Ask the operator why.');
  }
}
