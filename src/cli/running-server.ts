/** A server leaves its address and a token in its data folder, so that commands can go through it. */

import { existsSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Identity } from '../api/providers.js';
import { Client } from './client.js';

const fileIn = (folder: string): string => join(folder, 'server.json');

/** Gives the function that withdraws the announcement. */
export function announceServer(folder: string, url: string, token: string): () => void {
  writeFileSync(fileIn(folder), JSON.stringify({ url, token }), { mode: 0o600 });
  return () => rmSync(fileIn(folder), { force: true });
}

/** A killed server leaves its file behind, and its port may be another's by now: the token tells. */
export async function findRunningServer(folder: string): Promise<Client | undefined> {
  if (!existsSync(fileIn(folder))) return undefined;
  try {
    const { url, token } = JSON.parse(readFileSync(fileIn(folder), 'utf8')) as { url: string; token: string };
    const client = new Client(url, token);
    return (await client.json<Identity>('GET', '/api/me')).role === 'admin' ? client : undefined;
  } catch {
    return undefined;
  }
}
