/** The demo goes the ordinary way: sites on loopback, registered, crawled and queried over HTTP. */

import { once } from 'node:events';
import { mkdtemp, readFile, rm } from 'node:fs/promises';
import type { Server } from 'node:http';
import type { AddressInfo } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Command } from 'commander';
import express from 'express';
import type { CrawlId } from '../api/crawls.js';
import { templatePath } from '../api/plain-names.js';
import type { RegisteredProvider } from '../api/providers.js';
import type { ThingsView } from '../api/things.js';
import { packagePath } from '../package/package-path.js';
import { Problem } from '../problems/problem.js';
import type { JsonResults } from '../rdf/results-json.js';
import { Client, providerPath } from './client.js';
import { followCrawl } from './crawl-report.js';
import type { ListenOptions } from './options.js';
import { libraryOptionsOf } from './options.js';
import { formatTable, print, printMessage } from './output.js';
import { runServer } from './run-server.js';
import { describeBriefly } from './things-report.js';

interface Site {
  readonly folder: string;
  readonly name: string;
  readonly wrapper?: string;
}

/** It has no markup and no wrapper. */
const PLAIN_SITE: Site = { folder: 'lab', name: 'Dogwood Lab' };

const SITES: readonly Site[] = [
  { folder: 'institute', name: 'Alder Institute' },
  { folder: 'press', name: 'Birch Press', wrapper: 'book' },
  { folder: 'programme', name: 'Cedar Programme' },
  PLAIN_SITE,
];

/** Whatever the operator's settings say, the demo's facts must not reach a real knowledge base. */
const EMBEDDED = { databaseUrl: '', queueUrl: '', sparqlEndpoint: '' };

/** No page says that a doctoral student is a researcher, nor whom the institute employs. */
const FIRST_QUESTION = `SELECT ?researcher ?email ?employer WHERE {
  ?person a ka:Researcher ; ka:name ?researcher ; ka:email ?email .
  [] ka:employs ?person ; ka:name ?employer .
} ORDER BY ?researcher`;

/** Shipped templates, which only what was understood of the plain site can answer. */
const PLAIN_QUESTIONS = [
  { template: 'person-publications', person: 'Clara Rossi', columns: ['title', 'year', 'venue'] },
  { template: 'co-authors', person: 'Clara Rossi', columns: ['name', 'works'] },
] as const;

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
    await runServer({ ...options, ...EMBEDDED, crawlDelayMs: 0 }, async ({ loom, server }) => {
      const client = new Client(server.url, loom.tokens.local);
      const ids = await Promise.all(sites.map((site) => harvest(client, site)));
      const plain = await showPlainSite(client, ids[SITES.indexOf(PLAIN_SITE)]!);
      const answer = await client.json<JsonResults>('GET', '/sparql', { query: { query: FIRST_QUESTION } });
      const adminToken = await loom.tokens.ensureAdminToken();
      print(command, { url: server.url, adminToken, query: FIRST_QUESTION, answer }, ({ url }) =>
        [
          `\n${plain}`,
          `\nThe Alder Institute annotates its pages, and the reasoner adds what follows:\n${FIRST_QUESTION}\n`,
          tableOf(answer, answer.head.vars),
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

async function showPlainSite(client: Client, providerId: string): Promise<string> {
  const understood = await client.json<ThingsView>('GET', `${providerPath(providerId)}/things`);
  const lines = [
    `The ${PLAIN_SITE.name}'s pages have no markup. Understood:`,
    ...describeBriefly(understood),
  ];
  for (const { template, person, columns } of PLAIN_QUESTIONS) {
    const answer = await client.json<JsonResults>('GET', templatePath(template), { query: { person } });
    lines.push('', `The template ${template}, for ${person}:`, tableOf(answer, columns));
  }
  return lines.join('\n');
}

function tableOf({ results }: JsonResults, columns: readonly string[]): string {
  return formatTable(
    columns,
    results.bindings.map((row) => columns.map((name) => row[name]?.value)),
  );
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

/** Gives the provider's id. */
async function harvest(
  operator: Client,
  { name, wrapper, server }: Site & { server: Server },
): Promise<string> {
  const json = { name, email: 'demo@example.org', index: `http://${hostOf(server)}/index.txt` };
  const provider = await new Client(operator.url, undefined).json<RegisteredProvider>(
    'POST',
    '/api/providers',
    { json },
  );
  const path = providerPath(provider.id);
  if (wrapper) {
    const body = await readFile(packagePath(`data/demo/${wrapper}-wrapper.yaml`));
    await operator.send('PUT', `${path}/wrappers/${wrapper}`, { body });
  }
  await operator.send('PATCH', path, { json: { status: 'active' } });
  const { id } = await operator.json<CrawlId>('POST', `${path}/crawls`);
  const crawl = await followCrawl(operator, id);
  if (crawl.status !== 'done') throw new Problem('unavailable', `${name}: ${crawl.error}`);
  printMessage(`Harvested ${name}: ${crawl.factsAdded} facts from ${crawl.pages} pages.`);
  return provider.id;
}
