/**
 * A thread beside an extraction worker, which stays awake while an extractor hangs. It ends the worker when
 * the server is gone, or when buffers, which the heap limit does not count, take up too much memory.
 */

import { workerData } from 'node:worker_threads';

const CHECK_INTERVAL_MS = 100;
/** Room for code, the young generation and buffers. */
const BESIDE_HEAP_MB = 384;

const maxBytes = ((workerData as number) + BESIDE_HEAP_MB) * 2 ** 20;
const server = process.ppid;

setInterval(() => {
  if (process.ppid !== server || process.memoryUsage.rss() > maxBytes) process.kill(process.pid, 'SIGKILL');
}, CHECK_INTERVAL_MS);
