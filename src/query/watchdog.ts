/**
 * A thread that ends its process when a query takes too much memory or the parent is gone. The main
 * thread cannot do it: the engine is synchronous, and cannot be interrupted.
 */

import { writeSync } from 'node:fs';
import { isMainThread, Worker, workerData } from 'node:worker_threads';

/** What the process leaves on its standard error when it passes the limit. */
export const OUT_OF_MEMORY = 'The memory limit was passed.';

/** A query fills at most some tens of megabytes in this time. */
const CHECK_MILLIS = 20;
const STANDARD_ERROR = 2;
const MEGABYTE = 2 ** 20;

export interface Watchdog {
  /** Limits the memory that the process may gain from now on. */
  watch(megabytes: number): void;
  rest(): void;
}

export function startWatchdog(): Watchdog {
  const shared = new Int32Array(new SharedArrayBuffer(8));
  const parent = Number(process.argv[2]);
  new Worker(new URL(import.meta.url), { workerData: { shared, parent } }).unref();
  return {
    watch(megabytes) {
      Atomics.add(shared, 0, 1);
      Atomics.store(shared, 1, megabytes);
    },
    rest: () => void Atomics.store(shared, 1, 0),
  };
}

function patrol({ shared, parent }: { shared: Int32Array; parent: number }): void {
  let lastQuery = 0;
  let lastBytes = process.memoryUsage.rss();
  let baseline = lastBytes;
  setInterval(() => {
    const [query, allowance] = [Atomics.load(shared, 0), Atomics.load(shared, 1)];
    if (query !== lastQuery) baseline = lastBytes;
    lastQuery = query;
    lastBytes = process.memoryUsage.rss();
    const isOver = allowance > 0 && lastBytes - baseline > allowance * MEGABYTE;
    if (isOver) writeSync(STANDARD_ERROR, OUT_OF_MEMORY);
    if (isOver || !isAlive(parent)) process.kill(process.pid, 'SIGKILL');
  }, CHECK_MILLIS);
}

/** An orphan gets a new parent, except on Windows, where children end with theirs. */
function isAlive(parent: number): boolean {
  return process.ppid === parent;
}

if (!isMainThread && (workerData as { shared?: unknown } | undefined)?.shared) {
  patrol(workerData as Parameters<typeof patrol>[0]);
}
