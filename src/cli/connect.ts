/**
 * Commands always speak the HTTP API, so each is written once: to the server that `--server` names, to
 * the one that holds the data folder, or else to one on loopback that lasts as long as the command.
 */
import { existsSync } from 'node:fs';
import type { Command } from 'commander';
import { Problem } from '../problem.js';
import { Client } from './client.js';
import { globalOptionsOf, libraryOptionsOf } from './options.js';

export interface ConnectOptions {
  /** Hosts that the operator typed. A running server keeps its own list. */
  readonly allowHosts?: readonly string[];
  /** A command that only reads must not take a mistyped folder for an empty knowledge base. */
  readonly mustExist?: boolean;
}

export async function withClient<Result>(
  command: Command,
  work: (client: Client) => Promise<Result>,
  { allowHosts = [], mustExist = false }: ConnectOptions = {},
): Promise<Result> {
  const { server } = globalOptionsOf(command);
  if (server) {
    if (!/^https?:\/\//.test(server) || !URL.canParse(server)) {
      throw new Problem('invalid', `--server must be an http or https URL, not "${server}".`);
    }
    return work(new Client(server, process.env.ONTOLOOM_TOKEN));
  }

  const [{ loadSettings }, { findRunningServer }] = await Promise.all([
    import('../settings/settings.js'),
    import('./running-server.js'),
  ]);
  const options = libraryOptionsOf(command);
  const settings = await loadSettings(options);
  if (mustExist && !settings.databaseUrl && !existsSync(settings.data)) {
    throw new Problem(
      'not-found',
      `There is no data folder ${settings.data}. Crawl a site first, or name the folder with --data.`,
    );
  }
  const running = await findRunningServer(settings.data);
  if (running) return work(running);

  const [{ Ontoloom }, { listen }] = await Promise.all([import('../index.js'), import('../http/server.js')]);
  const logLevel = settings.logLevel === 'info' ? 'error' : settings.logLevel;
  const loom = await Ontoloom.open({
    ...options,
    logLevel,
    allowHosts: [...settings.allowHosts, ...allowHosts],
  });
  try {
    const own = await listen(loom, { host: '127.0.0.1', port: 0 });
    return await work(new Client(own.url, loom.tokens.local)).finally(() => own.close());
  } finally {
    await loom.close();
  }
}
