/** PostgreSQL and Valkey on loopback only, each in a temporary folder. */

import type { SpawnOptions } from 'node:child_process';
import { execFile, spawn } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { chownSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import pg from 'pg';
import { temporaryFolder } from './server.js';
import { freePort } from './virtuoso.js';

/** `POSTGRES_HOME` and `VALKEY_HOME` name the installations; else the PATH must have them. */
const program = (home: string | undefined, name: string) => (home ? join(home, 'bin', name) : name);

const NOBODY = { uid: 65_534, gid: 65_534 };
const QUEUE_DATABASES = 1000;

async function startService(
  folder: string,
  [command, ...words]: string[],
  readyLine: string,
  user: SpawnOptions = {},
) {
  async function launch() {
    const child = spawn(command, words, { cwd: folder, stdio: ['ignore', 'pipe', 'pipe'], ...user });
    const ended = once(child, 'close');
    let log = '';
    await new Promise<void>((resolve, reject) => {
      for (const stream of [child.stdout!, child.stderr!]) {
        stream.on('data', (text) => (log = log.slice(-2000) + text).includes(readyLine) && resolve());
      }
      ended.then(() => reject(new Error(`${command} ended: ${log}`)), reject);
    });
    return { child, ended };
  }
  let running = await launch();

  /** Resolves once its children have gone too, since they share its output. */
  async function kill(signal: NodeJS.Signals = 'SIGKILL') {
    running.child.kill(signal);
    await running.ended;
  }

  return {
    pid: () => running.child.pid!,
    kill,
    /** After `kill`, with the same folder and port. */
    restart: async () => void (running = await launch()),
    async close() {
      await kill('SIGINT');
      rmSync(folder, { recursive: true });
    },
  };
}

export async function startPostgres() {
  const folder = temporaryFolder();
  const port = await freePort();
  // PostgreSQL refuses to run as root.
  const user = process.getuid!() === 0 ? NOBODY : undefined;
  if (user) chownSync(folder, user.uid, user.gid);
  const home = process.env.POSTGRES_HOME;
  const choices = ['--username=ontoloom', '--auth=trust', '--encoding=UTF8', '--locale=C.UTF-8', '--no-sync'];
  await promisify(execFile)(program(home, 'initdb'), [...choices, folder], { cwd: folder, ...user });
  const words = ['-D', folder, '-h', '127.0.0.1', '-p', String(port), '-k', '', '-N', '200'];
  const service = await startService(folder, [program(home, 'postgres'), ...words], 'ready to accept', user);
  return { ...service, url: `postgresql://ontoloom@127.0.0.1:${port}` };
}

export async function runPostgresTool(name: string, ...words: string[]) {
  await promisify(execFile)(program(process.env.POSTGRES_HOME, name), words);
}

/** Gives its URL. It sorts as English does, like most that operators make. One of that name may be there already. */
export async function createDatabase(serverUrl: string, name: string = randomUUID()) {
  const client = new pg.Client(`${serverUrl}/postgres`);
  await client.connect();
  const { rowCount } = await client.query('select from pg_database where datname = $1', [name]);
  if (!rowCount) {
    await client.query(`create database "${name}" template template0 locale_provider icu icu_locale 'en'`);
  }
  await client.end();
  return `${serverUrl}/${name}`;
}

/** It saves nothing, so a restart loses every job. */
export async function startValkey() {
  const port = await freePort();
  const words = [
    '--bind',
    '127.0.0.1',
    '--port',
    String(port),
    '--save',
    '',
    '--databases',
    String(QUEUE_DATABASES),
  ];
  const command = program(process.env.VALKEY_HOME, 'valkey-server');
  const service = await startService(temporaryFolder(), [command, ...words], 'Ready to accept');
  return { ...service, url: `redis://127.0.0.1:${port}` };
}
