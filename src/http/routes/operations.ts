import { z } from 'zod';
import { CheckResult } from '../../api/check.js';
import { Identity, NewToken } from '../../api/providers.js';
import { Problem } from '../../problems/problem.js';
import type { Route } from '../route.js';
import { route } from '../route.js';

export const OPERATIONS_ROUTES: readonly Route[] = [
  route({
    method: 'GET',
    path: '/healthz',
    summary: '200 once queries can be answered',
    access: 'anyone',
    unmetered: true,
    reply: z.object({ status: z.literal('ok') }),
    handle({ loom }) {
      if (!loom.sparql.isReady) {
        throw new Problem('unavailable', 'The knowledge base is still loading. Try again shortly.');
      }
      return { status: 'ok' };
    },
  }),
  route({
    method: 'GET',
    path: '/metrics',
    summary: 'Counters and timings for Prometheus',
    access: 'anyone',
    produces: ['text/plain'],
    async handle({ loom, response }) {
      response.type(loom.metrics.contentType).send(await loom.metrics.metrics());
    },
  }),
  route({
    method: 'GET',
    path: '/api/extractors',
    summary: 'The extractors that a provider can choose from',
    access: 'anyone',
    reply: z.array(z.string()),
    handle: ({ loom }) => loom.extractors(),
  }),
  route({
    method: 'GET',
    path: '/api/me',
    summary: 'Whose token this is',
    access: 'anyone',
    reply: Identity,
    handle: ({ caller }): Identity => ({
      role: caller.role,
      providerId: caller.role === 'provider' ? caller.provider.id : undefined,
    }),
  }),
  route({
    method: 'POST',
    path: '/api/check',
    summary: 'Verify all that is stored, and have damaged pages extracted or fetched again',
    access: 'admin',
    reply: CheckResult,
    handle: ({ loom }) => loom.check(),
  }),
  route({
    method: 'POST',
    path: '/api/admin-token',
    summary: "Replace the operator's token",
    access: 'admin',
    reply: NewToken,
    handle: async ({ loom }) => ({ token: await loom.tokens.replaceAdminToken() }),
  }),
];
