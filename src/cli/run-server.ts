/** Runs a server until the process is asked to stop, then closes it cleanly. */

import { collectDefaultMetrics } from 'prom-client';
import type { Server } from '../http/server.js';
import { listen } from '../http/server.js';
import type { Options } from '../index.js';
import { Ontoloom } from '../library/ontoloom.js';
import { announceServer } from './running-server.js';
import { collectSoonerOnceLarge } from './thrifty-heap.js';

export interface Started {
  readonly loom: Ontoloom;
  readonly server: Server;
}

export async function runServer(
  options: Options,
  whenReady: (started: Started) => Promise<void>,
): Promise<void> {
  const stopAsked = new Promise((resolve) => process.once('SIGINT', resolve).once('SIGTERM', resolve));
  const loom = await Ontoloom.open(options);
  let server: Server | undefined;
  let withdraw: (() => void) | undefined;
  try {
    collectDefaultMetrics({ register: loom.metrics });
    collectSoonerOnceLarge();
    server = await listen(loom);
    const started = { loom, server };
    withdraw = announceServer(loom.settings.data, server.url, loom.tokens.local);
    await Promise.race([loom.start().then(() => whenReady(started)), stopAsked]);
    await stopAsked;
    loom.logger.info('Stopping');
  } finally {
    withdraw?.();
    await server?.close();
    await loom.close();
  }
}
