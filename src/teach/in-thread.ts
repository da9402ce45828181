import { once } from 'node:events';
import { Worker } from 'node:worker_threads';
import { packagePath } from '../package/package-path.js';

/** Runs a compiled module off the thread that answers requests, and gives the one message that it posts. */
export async function inThread<Result>(module: string, workerData: unknown): Promise<Result> {
  const worker = new Worker(packagePath(module), { workerData, execArgv: [] });
  const [result] = (await once(worker, 'message')) as [Result];
  return result;
}
