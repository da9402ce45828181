import type { Request } from 'express';
import { Problem } from '../problems/problem.js';
import type { Call, Route } from './route.js';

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
