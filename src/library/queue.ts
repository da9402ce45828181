/** The parts that `queueUrl` switches on. This file is loaded only then. */

import type { Logger } from 'pino';
import { connect } from '../crawl/queue/connection.js';
import type { QueueWorkerParts } from '../crawl/queue/queue-worker.js';
import { QueueWorker } from '../crawl/queue/queue-worker.js';
import { SharedHosts } from '../crawl/queue/shared-hosts.js';
import { SharedQueue } from '../crawl/queue/shared-queue.js';

export interface QueueLink {
  readonly hosts: SharedHosts;
  /** Makes this process a server that gives out pages. */
  openQueue(): SharedQueue;
  /** Makes this process a worker. */
  takeJobs(parts: Omit<QueueWorkerParts, 'hosts'>): void;
  close(): Promise<void>;
}

export async function linkToQueue(url: string, logger: Logger): Promise<QueueLink> {
  const connection = await connect(url, logger);
  const hosts = new SharedHosts(connection);
  let queue: SharedQueue | undefined;
  let worker: QueueWorker | undefined;
  return {
    hosts,
    openQueue: () => (queue ??= new SharedQueue(connection, logger)),
    takeJobs(parts) {
      worker = new QueueWorker(connection, { ...parts, hosts });
    },
    async close() {
      await Promise.all([queue?.close(), worker?.close()]);
      connection.disconnect();
    },
  };
}
