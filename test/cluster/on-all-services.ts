/** Makes every test server run on PostgreSQL, a queue with a worker, and a Virtuoso of its own. */

import { basename } from 'node:path';
import { startWorker } from 'ontoloom';
import { equipServersWith } from '../support/server.js';
import { startWritableVirtuoso } from '../support/virtuoso.js';
import { newDatabase, newQueue } from './services.js';

equipServersWith(async (options) => {
  const [virtuoso, databaseUrl, queueUrl] = await Promise.all([
    startWritableVirtuoso(),
    newDatabase(basename(options.data!)),
    newQueue(),
  ]);
  const settings = { databaseUrl, queueUrl, sparqlEndpoint: virtuoso.endpoint };
  const worker = await startWorker({ ...options, ...settings });
  return { settings, close: () => Promise.all([worker.close(), virtuoso.close()]) };
});
