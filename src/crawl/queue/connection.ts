/** The connection to Valkey or Redis, and what server and workers must agree on. */

import { Redis } from 'ioredis';
import type { Logger } from 'pino';
import { outage } from '../../problems/outage.js';

export const QUEUE_NAME = 'ontoloom-pages';

/** `again` means that the worker could not reach the database, or was stopped. */
export type JobResult = 'done' | 'again';

const SERVICE = 'The queue (queueUrl)';

/** The first connection must succeed. After that, commands wait until a lost one is back. */
export async function connect(url: string, logger: Logger): Promise<Redis> {
  const redis = new Redis(url, { lazyConnect: true, maxRetriesPerRequest: null });
  let cause: unknown;
  redis.on('error', (error) => (cause = error));
  try {
    await redis.connect();
    // A database that does not exist is reported only as an event.
    if (cause) throw cause;
  } catch (error) {
    redis.disconnect();
    throw outage(SERVICE, cause ?? error);
  }
  redis.on('error', reporterTo(logger));
  return redis;
}

export function reporterTo(logger: Logger): (error: Error) => void {
  return (error) => logger.warn(outage(SERVICE, error).message);
}

/** A command waits for as long as the queue is away, which must not hold up a crawl that is stopped. */
export function unlessAborted<Result>(command: Promise<Result>, signal: AbortSignal): Promise<Result> {
  return new Promise((resolve, reject) => {
    const abort = (): void => reject(signal.reason as Error);
    void command.then(resolve, reject).finally(() => signal.removeEventListener('abort', abort));
    if (signal.aborted) abort();
    else signal.addEventListener('abort', abort, { once: true });
  });
}
