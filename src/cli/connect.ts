/**
 * Commands always speak the HTTP API, so each is written once: to the server that `--server` names, to
 * the one that holds the data folder, or else to one on loopback that lasts as long as the command.
 */

import { existsSync, readdirSync } from 'node:fs';
import type { Command } from 'commander';
import { Problem } from '../problems/problem.js';
import type { RequestOptions } from './client.js';
import { Client } from './client.js';
import { globalOptionsOf, settingsOf, quietened } from './options.js';
import { findRunningServer } from './running-server.js';

export interface ConnectOptions {
  /** Hosts that the operator typed. A running server keeps its own list. */
  readonly allowHosts?: readonly string[];
  /** Whether a missing data folder is made. Otherwise a mistyped one would pass for an empty knowledge base. */
  readonly mayCreate?: boolean;
  /** The command will run a query, so the graph loads while the rest starts up. */
  readonly asksQueries?: boolean;
}

/** For a command that makes one request, and gets JSON or nothing back. */
export function callApi<Reply>(
  command: Command,
  method: string,
  path: string,
  options: RequestOptions & ConnectOptions = {},
): Promise<Reply> {
  return withClient(command, (client) => client.json<Reply>(method, path, options), options);
}

export async function withClient<Result>(
  command: Command,
  work: (client: Client) => Promise<Result>,
  { allowHosts, mayCreate, asksQueries }: ConnectOptions = {},
): Promise<Result> {
  const { server } = globalOptionsOf(command);
  if (server) {
    if (!/^https?:\/\//.test(server) || !URL.canParse(server)) {
      throw new Problem('invalid', `--server must be an http or https URL, not "${server}".`);
    }
    return work(new Client(server, process.env.ONTOLOOM_TOKEN));
  }

  const settings = await settingsOf(command, allowHosts);
  if (!mayCreate && !settings.databaseUrl && !hasKnowledgeBase(settings.data)) {
    throw new Problem(
      'not-found',
      `There is no data folder ${settings.data}, or it holds no knowledge base. Crawl a site first, or name the folder with --data.`,
    );
  }
  const running = await findRunningServer(settings.data);
  if (running) return work(running);

  const { Ontoloom } = await import('../library/ontoloom.js');
  const loom = await Ontoloom.open({ ...quietened(settings), replicas: 1 });
  try {
    // If this fails, so does the command's own query.
    if (asksQueries) loom.sparql.start().catch(() => undefined);
    const { listen } = await import('../http/server.js');
    const own = await listen(loom, { host: '127.0.0.1', port: 0 });
    return await work(new Client(own.url, loom.tokens.local)).finally(() => own.close());
  } finally {
    await loom.close();
  }
}

/** Or the remains of one, of which opening it says more. */
function hasKnowledgeBase(folder: string): boolean {
  return existsSync(folder) && readdirSync(folder).some((file) => file.startsWith('ontoloom.sqlite'));
}
