import { z } from 'zod';
import { PatternApproval, PatternRequest, PatternSet } from '../../api/patterns.js';
import type { Route } from '../route.js';
import { route } from '../route.js';

export const PATTERNS_ROUTES: readonly Route[] = [
  route({
    method: 'POST',
    path: '/api/patterns',
    summary: 'Learn text patterns and further pairs from a property and a few example pairs',
    access: 'admin',
    body: PatternRequest,
    reply: PatternSet,
    status: 201,
    async handle({ loom, body, response, urlOf }) {
      const set = await loom.patterns.learn(body);
      response.location(urlOf(`/api/patterns/${encodeURIComponent(set.name)}`));
      return set;
    },
  }),
  route({
    method: 'GET',
    path: '/api/patterns',
    summary: 'All sets of text patterns',
    access: 'admin',
    reply: z.array(PatternSet),
    handle: ({ loom }) => loom.patterns.list(),
  }),
  route({
    method: 'GET',
    path: '/api/patterns/{name}',
    summary: 'A set of text patterns, with the pairs that they found',
    access: 'admin',
    reply: PatternSet,
    handle: ({ loom, param }) => loom.patterns.get(param('name')),
  }),
  route({
    method: 'PUT',
    path: '/api/patterns/{name}/approved',
    summary: "Choose which of a set's patterns are in force; the kept pages are extracted again",
    access: 'admin',
    body: PatternApproval,
    reply: PatternSet,
    handle: ({ loom, body, param }) => loom.patterns.approve(param('name'), body),
  }),
  route({
    method: 'DELETE',
    path: '/api/patterns/{name}',
    summary: 'Delete a set of text patterns, and the facts that it gave',
    access: 'admin',
    handle: ({ loom, param }) => loom.patterns.delete(param('name')),
  }),
];
