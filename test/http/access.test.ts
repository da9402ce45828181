import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { ROUTES } from '../../src/http/route-table.js';
import type { Access, Route } from '../../src/http/route.js';
import { PATH_PARAMETER } from '../../src/http/route.js';
import type { TestServer } from '../support/server.js';
import { ADMIN_TOKEN, startServer } from '../support/server.js';
import type { Site } from '../support/site.js';
import { startSite } from '../support/site.js';

const ROLES = ['anonymous', 'unknown token', 'pending owner', 'another provider', 'owner', 'admin'] as const;
const ADMITTED: Record<Access, readonly (typeof ROLES)[number][]> = {
  anyone: ['anonymous', 'pending owner', 'another provider', 'owner', 'admin'],
  member: ['another provider', 'owner', 'admin'],
  owner: ['owner', 'admin'],
  registrant: ['pending owner', 'owner', 'admin'],
  admin: ['admin'],
};

let server: TestServer;
let site: Site;
let stranger;

beforeAll(async () => {
  [server, site] = await Promise.all([startServer(), startSite({ '/a': '<title>A</title>' })]);
  stranger = await register(ADMIN_TOKEN);
});
afterAll(() => Promise.all([server.close(), site.close()]));

async function register(token?: string) {
  const json = { name: 'Owner', email: 'secret@example.org', index: site.index, extractors: ['annotations'] };
  return (await server.call('POST', '/api/providers', { token, json })).json;
}

/** A provider of its own for each call, since the call may delete it or replace its token. */
async function callAs(role: (typeof ROLES)[number], route: Route) {
  const isConcerned = role.endsWith('owner') || route.access === 'owner' || route.access === 'registrant';
  const owner = isConcerned ? await register(role === 'pending owner' ? undefined : ADMIN_TOKEN) : stranger;
  let id = owner.id;
  if (route.path.startsWith('/api/crawls/')) {
    id = (
      await server.admin(
        'POST',
        `/api/providers/${owner.status === 'active' ? owner.id : stranger.id}/crawls`,
      )
    ).id;
  }
  const tokens = {
    anonymous: undefined,
    'unknown token': 'guess',
    'another provider': stranger.token,
    admin: ADMIN_TOKEN,
  };
  const path = route.path.replace(PATH_PARAMETER, (_all, _many, name) => (name === 'id' ? id : 'nothing'));
  const reply = await server.call(route.method, path, { token: role in tokens ? tokens[role] : owner.token });
  if (isConcerned) await server.call('DELETE', `/api/providers/${owner.id}`, { token: ADMIN_TOKEN });
  return reply;
}

describe.each(ROUTES.map((route) => [`${route.method} ${route.path}`, route] as const))(
  '%s',
  (_name, route) => {
    test(`admits ${ADMITTED[route.access].join(', ')} and no one else`, async () => {
      for (const role of ROLES) {
        const { status, text } = await callAs(role, route);
        if (ADMITTED[route.access].includes(role)) {
          expect([401, 403, 500], `${role}: ${text}`).not.toContain(status);
        } else expect(status, role).toBe(role === 'anonymous' || role === 'unknown token' ? 401 : 403);
        if (role === 'anonymous' || role === 'another provider') expect(text).not.toContain('secret@');
      }
    });
  },
);

test('all that anyone may do besides reading is to register and to ask', () => {
  const open = ROUTES.filter((route) => route.access === 'anyone' && route.method !== 'GET');
  const others = open.filter(
    (route) =>
      route.method !== 'POST' ||
      !/^\/(sparql|flogic|mcp|api-local|api\/templates|api\/labels)/.test(route.path),
  );
  expect(others.map((route) => `${route.method} ${route.path}`)).toEqual(['POST /api/providers']);
});
