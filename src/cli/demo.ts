/** The demo goes the ordinary way: sites on loopback, registered, crawled and queried over HTTP. */
import { once } from 'node:events';
import { mkdtemp, rm } from 'node:fs/promises';
import type { Server } from 'node:http';
import type { AddressInfo } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Command } from 'commander';
import express from 'express';
import type { RegisteredProvider } from '../api/providers.js';
import { packagePath } from '../package-path.js';
import { Problem } from '../problem.js';
import { Client } from './client.js';
import type { ListenOptions } from './options.js';
import { libraryOptionsOf } from './options.js';
import { formatTable, print, printMessage } from './output.js';
import { runServer } from './run-server.js';

const SITES = [
  { folder: 'institute', name: 'Alder Institute' },
  { folder: 'press', name: 'Birch Press' },
  { folder: 'programme', name: 'Cedar Programme' },
];

/** No page says that a doctoral student is a researcher, nor whom the institute employs. */
const FIRST_QUESTION = `SELECT ?researcher ?email ?employer WHERE {
  ?person a ka:Researcher ; ka:name ?researcher ; ka:email ?email .
  [] ka:employs ?person ; ka:name ?employer .
} ORDER BY ?researcher`;

interface Answer {
  readonly head: { readonly vars: string[] };
  readonly results: { readonly bindings: Record<string, { value: string }>[] };
}

export async function runDemo(
  { port = 0, host, allowHost = [] }: ListenOptions,
  command: Command,
): Promise<void> {
  const sites = await Promise.all(
    SITES.map(async (site) => ({ ...site, server: await serveFolder(site.folder) })),
  );
  const data = await mkdtemp(join(tmpdir(), 'ontoloom-demo-'));
  const allowHosts = [...sites.map((site) => hostOf(site.server)), ...allowHost];
  const options = { ...libraryOptionsOf(command), data, port, host, allowHosts, logLevel: 'warn' };
  try {
    await runServer({ ...options, crawlDelayMs: 0 }, async ({ loom, server }) => {
      const client = new Client(server.url, loom.tokens.local);
      await Promise.all(sites.map((site) => harvest(client, site.name, hostOf(site.server))));
      const answer = await client.json<Answer>('GET', '/sparql', { query: { query: FIRST_QUESTION } });
      const adminToken = await loom.tokens.ensureAdminToken();
      print(command, { url: server.url, adminToken, query: FIRST_QUESTION, answer }, ({ url }) =>
        [
          `\n${FIRST_QUESTION}\n`,
          formatTable(
            answer.head.vars,
            answer.results.bindings.map((row) => answer.head.vars.map((name) => row[name]?.value)),
          ),
          `\nOntoloom is listening on ${url}`,
          ...(adminToken ? [`The admin token: ${adminToken}`] : []),
          'Ctrl-C stops the demo and removes its temporary data.',
        ].join('\n'),
      );
    });
  } finally {
    for (const site of sites) site.server.close();
    await rm(data, { recursive: true, force: true });
  }
}

async function serveFolder(folder: string): Promise<Server> {
  const server = express()
    .use(express.static(packagePath(`data/demo/${folder}`)))
    .listen(0, '127.0.0.1');
  await once(server, 'listening');
  return server;
}

function hostOf(server: Server): string {
  return `127.0.0.1:${(server.address() as AddressInfo).port}`;
}

async function harvest(client: Client, name: string, host: string): Promise<void> {
  const json = { name, email: 'demo@example.org', index: `http://${host}/index.txt` };
  const provider = await client.json<RegisteredProvider>('POST', '/api/providers', { json });
  const { id } = await client.json<{ id: string }>('POST', `/api/providers/${provider.id}/crawls`);
  for (;;) {
    const crawl = await client.json<{ status: string; error?: string }>('GET', `/api/crawls/${id}`);
    if (crawl.status === 'done') break;
    if (crawl.status !== 'queued' && crawl.status !== 'running')
      throw new Problem('unavailable', `${name}: ${crawl.error}`);
    await sleep(50);
  }
  printMessage(`Harvested ${name}.`);
}
