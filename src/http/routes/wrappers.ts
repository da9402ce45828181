import { z } from 'zod';
import { LearnRequest, PageTree, TestRequest, WrapperTrial, WrapperView } from '../../api/wrappers.js';
import type { Route } from '../route.js';
import { route } from '../route.js';

export const WRAPPERS_ROUTES: readonly Route[] = [
  route({
    method: 'GET',
    path: '/api/providers/{id}/wrappers',
    summary: "A provider's wrappers, each with what is broken and what was repaired",
    access: 'owner',
    reply: z.array(WrapperView),
    handle: ({ loom, param }) => loom.wrappers.list(param('id')),
  }),
  route({
    method: 'GET',
    path: '/api/providers/{id}/wrappers/{name}',
    summary: 'One wrapper',
    access: 'owner',
    reply: WrapperView,
    handle: ({ loom, param }) => loom.wrappers.get(param('id'), param('name')),
  }),
  route({
    method: 'PUT',
    path: '/api/providers/{id}/wrappers/{name}',
    summary: 'Save a wrapper, and extract the kept pages again with it',
    access: 'owner',
    consumes: ['application/yaml', 'text/yaml', 'text/plain'],
    reply: WrapperView,
    handle: ({ loom, param, text }) => loom.wrappers.save(param('id'), param('name'), text),
  }),
  route({
    method: 'DELETE',
    path: '/api/providers/{id}/wrappers/{name}',
    summary: 'Delete a wrapper and its facts',
    access: 'owner',
    handle: ({ loom, param }) => loom.wrappers.delete(param('id'), param('name')),
  }),
  route({
    method: 'POST',
    path: '/api/providers/{id}/wrappers/learn',
    summary: 'Learn a wrapper from examples, or draft one without, and show what it reads on other pages',
    access: 'owner',
    body: LearnRequest,
    reply: WrapperTrial,
    handle: ({ loom, param, body }) => loom.wrappers.learn(body, param('id')),
  }),
  route({
    method: 'POST',
    path: '/api/providers/{id}/wrappers/test',
    summary: 'Show what a wrapper would read, without saving it',
    access: 'owner',
    body: TestRequest,
    reply: WrapperTrial,
    handle: ({ loom, param, body }) => loom.wrappers.test(body, param('id')),
  }),
  route({
    method: 'GET',
    path: '/api/providers/{id}/page-tree',
    summary: 'A kept page as an inert tree, whose nodes can be given as examples',
    access: 'owner',
    query: z.object({ url: z.string().describe("The page's address.") }),
    reply: PageTree,
    handle: ({ loom, param, query }) => loom.wrappers.pageTree(param('id'), query.url),
  }),
  route({
    method: 'POST',
    path: '/api/wrappers/learn',
    summary: 'Learn or draft a wrapper from pages given in the request',
    access: 'admin',
    body: LearnRequest,
    reply: WrapperTrial,
    handle: ({ loom, body }) => loom.wrappers.learn(body),
  }),
  route({
    method: 'POST',
    path: '/api/wrappers/test',
    summary: 'Show what a wrapper reads on pages given in the request',
    access: 'admin',
    body: TestRequest,
    reply: WrapperTrial,
    handle: ({ loom, body }) => loom.wrappers.test(body),
  }),
];
