import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Options } from 'ontoloom';
import { Ontoloom } from 'ontoloom';
import { listen } from 'ontoloom/server';

export const ADMIN_TOKEN = 'the-admin-token';

export const TEST_SETTINGS = {
  adminToken: ADMIN_TOKEN,
  offline: true,
  allowHosts: ['127.0.0.1'],
  crawlDelayMs: 0,
  rateLimitPerMinute: 0,
  queryTimeoutMs: 60_000,
  logLevel: 'error',
  port: 0,
} satisfies Options;

/** A second query thread and extraction worker would add half to a server's cost. A test that needs them says so. */
const ONE_OF_EACH = { replicas: 1, extractionWorkers: 1 } satisfies Options;

export function temporaryFolder() {
  return mkdtempSync(join(tmpdir(), 'ontoloom-'));
}

interface CallOptions {
  token?: string;
  json?: unknown;
  body?: string | Uint8Array | URLSearchParams;
  headers?: Record<string, string>;
}

/** Speaks the public HTTP API of a server, in this process or another. */
export function apiAt(url: string, adminToken = ADMIN_TOKEN) {
  async function call(method: string, path: string, { token, json, body, headers }: CallOptions = {}) {
    const response = await fetch(url + path, {
      method,
      body: json === undefined ? body : JSON.stringify(json),
      headers: {
        ...(token && { authorization: `Bearer ${token}` }),
        ...(json !== undefined && { 'content-type': 'application/json' }),
        ...headers,
      },
    });
    const text = await response.text();
    const isJson = response.headers.get('content-type')?.includes('json') && text !== '';
    return {
      status: response.status,
      headers: response.headers,
      text,
      json: isJson ? JSON.parse(text) : undefined,
    };
  }

  /** As the operator; anything but success throws. */
  async function admin(method: string, path: string, options: CallOptions = {}) {
    const reply = await call(method, path, { token: adminToken, ...options });
    if (reply.status >= 400) throw new Error(`${method} ${path} answered ${reply.status}: ${reply.text}`);
    return reply.json;
  }

  async function waitForCrawl(id: string) {
    for (let attempt = 0; attempt < 6000; attempt++) {
      const crawl = await admin('GET', `/api/crawls/${id}`);
      if (crawl.status !== 'queued' && crawl.status !== 'running') return crawl;
      await sleep(50);
    }
    throw new Error(`The crawl ${id} did not end.`);
  }

  /** Starts a crawl, or joins the one under way, and waits for its end. */
  async function crawl(providerId: string) {
    return waitForCrawl((await admin('POST', `/api/providers/${providerId}/crawls`)).id);
  }

  /** Registers an index and waits for its first crawl. */
  async function harvest(index: string, registration: object = {}) {
    const json = { name: 'Test site', email: 'owner@example.org', index, ...registration };
    const provider = await admin('POST', '/api/providers', { json });
    return { ...provider, crawl: await crawl(provider.id) };
  }

  /** The rows of a SELECT query, each as an object of plain values. */
  async function select(query: string, parameters: Record<string, string> = {}) {
    const body = new URLSearchParams({ query, ...parameters });
    return rowsOf(
      await admin('POST', '/sparql', { body, headers: { accept: 'application/sparql-results+json' } }),
    );
  }

  return { url, call, admin, waitForCrawl, crawl, harvest, select };
}

export function rowsOf(results): Record<string, string>[] {
  return results.results.bindings.map((row: Record<string, { value: string }>) =>
    Object.fromEntries(Object.entries(row).map(([name, term]) => [name, term.value])),
  );
}

type Equip = (options: Options) => Promise<{ settings: Options; close(): Promise<unknown> }>;
let equip: Equip | undefined;

/** Lets a suite run the same tests on other engines than the embedded ones. */
export function equipServersWith(services: Equip) {
  equip = services;
}

/** A whole server on loopback. Its data folder is removed on closing, unless the caller gave one. */
export async function startServer(options: Options = {}) {
  const data = options.data ?? temporaryFolder();
  const settings = { ...TEST_SETTINGS, ...ONE_OF_EACH, ...options, data };
  const services = await equip?.(settings);
  const loom = await Ontoloom.open({ ...settings, ...services?.settings });
  const server = await listen(loom);
  await loom.start();
  return {
    ...apiAt(server.url),
    loom,
    data,
    async close() {
      await server.close();
      await loom.close();
      await services?.close();
      if (!options.data) rmSync(data, { recursive: true });
    },
  };
}

export type TestServer = Awaited<ReturnType<typeof startServer>>;
