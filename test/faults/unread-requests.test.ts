/** Clients that ask for much and read nothing, on every route that needs no token. */

import { once } from 'node:events';
import { readFileSync, rmSync } from 'node:fs';
import type { Socket } from 'node:net';
import { connect } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { ROUTES } from '../../dist/http/route-table.js';
import { spawnServer } from '../support/command.js';
import { rowsOf, temporaryFolder } from '../support/server.js';
import { startSite } from '../support/site.js';

const PAGES = 60;
const FACTS_A_PAGE = 5000;
const REQUESTS = 200;
const MAX_GROWTH_MB = 500;

const thing = (page: number, number: number) => `https://example.org/thing/${page}/${number}`;
const LONG_QUERY = 'SELECT * { ?s ?p ?o } LIMIT 40000';

/** What makes a route do much. Any other is asked bare, and must not refuse that as invalid. */
const PARAMETERS: Record<string, Record<string, string>> = {
  '/sparql': { query: LONG_QUERY },
  '/graph-store': { default: '' },
  '/flogic': { query: 'FORALL X <- X:Person.' },
  '/api/search': { q: 'thing', limit: '100' },
  '/api/describe': { iri: thing(0, 0) },
  '/api/identity/aliases': { iri: thing(0, 0) },
  '/api/browse': { kind: 'schema:Person', sort: 'name', limit: '500' },
  '/api/browse/facets': { kind: 'schema:Person', property: 'schema:knows', limit: '500' },
  '/api/browse/download': { kind: 'schema:Person', format: 'json' },
  '/api/profile': { iri: thing(0, 0) },
  '/api/why-empty': { query: 'SELECT * { ?s schema:knows ?o . ?o schema:knows ?s }' },
  '/api/paths': { from: thing(0, 0), to: thing(0, 1) },
  '/api/similar': { iri: thing(0, 0), path: 'schema:knows/^schema:knows' },
  '/api/tables': { q: 'thing' },
  '/api/tables/missing-columns': { column: 'name' },
  '/api/template-suggestions/{+name}': { parameter: 'name' },
  '/api/why': { triple: `<${thing(0, 0)}> a schema:Person` },
};
const BODIES: Record<string, unknown> = {
  '/api/labels': { iris: Array.from({ length: 1000 }, (_none, number) => thing(0, number)) },
  '/api/providers': { name: 'One more', email: 'one@example.org', index: 'https://example.org/' },
  '/mcp': { jsonrpc: '2.0', id: 1, method: 'tools/call', params: { name: 'schema_summary', arguments: {} } },
};

const data = temporaryFolder();
let server: Awaited<ReturnType<typeof spawnServer>>;
let calmMb: number;

function pageOf(page: number) {
  const describe = (number: number) =>
    `<${thing(page, number)}> a s:Person ; s:name "Thing ${number} of page ${page}" ; s:knows <${thing(page, number + 1)}> ;
       s:description "A few words on thing ${number}, which page ${page} lists among many." .\n`;
  const things = Array.from({ length: FACTS_A_PAGE / 4 }, (_none, number) => describe(number));
  return `@prefix s: <https://schema.org/> .\n${things.join('')}`;
}

beforeAll(async () => {
  const site = await startSite();
  for (let page = 0; page < PAGES; page++) site.pages[`/${page}.ttl`] = pageOf(page);
  const env = { ONTOLOOM_TRUSTED_PROXIES: 'loopback', ONTOLOOM_LOG_LEVEL: 'error' };
  server = await spawnServer(['serve', '--data', data, '--allow-host', site.host], {
    env,
    isAsDeployed: true,
  });
  await server.harvest(site.index, { extractors: ['embedded'] });
  await site.close();
  const body = 'SELECT * { ?s ?p ?o OPTIONAL { ?s schema:name ?__name } } LIMIT 40000';
  await server.admin('PUT', '/api/templates/ka', { body });
  const [{ n }] = await server.select('SELECT (COUNT(*) AS ?n) { ?s ?p ?o }', { layers: 'stated' });
  if (Number(n) < PAGES * FACTS_A_PAGE) throw new Error(`Only ${n} facts were stored.`);
  await server.select(LONG_QUERY);
  calmMb = residentMb(server.child.pid!);
});
afterAll(async () => {
  await server.stop('SIGKILL');
  rmSync(data, { recursive: true });
});

/** Of the server and its children. */
function residentMb(pid: number): number {
  const own = Number(/VmRSS:\s*(\d+)/.exec(readFileSync(`/proc/${pid}/status`, 'utf8'))?.[1] ?? 0) / 1024;
  const children = readFileSync(`/proc/${pid}/task/${pid}/children`, 'utf8').match(/\d+/g) ?? [];
  return children.reduce((sum, child) => sum + residentMb(Number(child)), own);
}

function requestFor({ method, path }: (typeof ROUTES)[number]) {
  const form = new URLSearchParams(PARAMETERS[path]).toString();
  const json = method === 'POST' && BODIES[path];
  return {
    method,
    target: `${path.replace(/\{.*?\}/g, 'ka')}?${method === 'GET' ? form : ''}`,
    type: json ? 'application/json' : 'application/x-www-form-urlencoded',
    body: method === 'GET' ? '' : json ? JSON.stringify(json) : form,
  };
}

async function sendUnread({ method, target, type, body }: ReturnType<typeof requestFor>, address: string) {
  const { host, hostname, port } = new URL(server.url);
  const socket = connect(Number(port), hostname).pause();
  await once(socket, 'connect');
  socket.on('error', () => 'The server may cut it off.');
  const headers = [
    `${method} ${target} HTTP/1.1`,
    `Host: ${host}`,
    `X-Forwarded-For: ${address}`,
    `Accept: ${target.startsWith('/mcp') ? 'application/json, text/event-stream' : '*/*'}`,
    `Content-Type: ${type}`,
    `Content-Length: ${Buffer.byteLength(body)}`,
  ];
  socket.write(`${headers.join('\r\n')}\r\n\r\n${body}`);
  return socket;
}

/** Gives the most memory seen until the server has done all that it will do. */
async function peakUntilQuiet() {
  const pid = server.child.pid!;
  const ticks = () => {
    const fields = readFileSync(`/proc/${pid}/stat`, 'utf8').split(' ');
    return Number(fields[13]) + Number(fields[14]);
  };
  let peak = 0;
  for (let quiet = 0, looks = 0; quiet < 3 && looks < 150; looks++) {
    const before = ticks();
    await sleep(100);
    peak = Math.max(peak, residentMb(pid));
    quiet = ticks() - before > 1 ? 0 : quiet + 1;
  }
  return peak;
}

const OPEN_ROUTES = ROUTES.filter(({ access }) => access === 'anyone');

test.for(OPEN_ROUTES.map((route) => [`${route.method} ${route.path}`, route] as const))(
  '%s serves others, in bounded memory, beside 200 unread requests',
  async ([name, route], { annotate }) => {
    const request = requestFor(route);
    const sockets: Socket[] = [];
    // The harvest's garbage goes in time, which must not hide a growth.
    const beforeMb = Math.min(calmMb, residentMb(server.child.pid!));
    try {
      // Half come from one client, and half from a client each.
      for (let number = 0; number < REQUESTS; number++) {
        sockets.push(await sendUnread(request, `192.0.2.${number % 2 ? number : 0}`));
      }
      const peak = peakUntilQuiet();
      const query = encodeURIComponent(`SELECT ?name { <${thing(1, 1)}> schema:name ?name } # ${name}`);
      const headers = { 'x-forwarded-for': '198.51.100.1' };
      expect((await server.call('GET', '/healthz', { headers })).status).toBe(200);
      const answer = await server.call('GET', `/sparql?query=${query}`, { headers });
      expect(rowsOf(answer.json)).toEqual([{ name: 'Thing 1 of page 1' }]);
      const growthMb = Math.max(await peak, await peakUntilQuiet()) - beforeMb;
      await annotate(`Memory grew by ${Math.round(growthMb)} MB.`);
      expect(growthMb).toBeLessThan(MAX_GROWTH_MB);

      const [start] = await once(sockets[0].resume(), 'data');
      expect(String(start), 'Add what the route needs to PARAMETERS.').not.toMatch(/^HTTP\/1.1 (?:400|500)/);
    } finally {
      for (const socket of sockets) socket.destroy();
    }
  },
);
