/** Threads that run the package's compiled modules, and both ends of the channel to one. */

import { pathToFileURL } from 'node:url';
import type { MessagePort, WorkerOptions } from 'node:worker_threads';
import { parentPort, Worker } from 'node:worker_threads';
import { packagePath } from '../package/package-path.js';
import type { Inputs, Offer, Output, Port } from './channel.js';
import { Channel } from './channel.js';

/** A call of a function that a module such as `dist/store/erase.js` exports. */
export interface ExportCall {
  readonly module: string;
  readonly name: string;
  readonly input: unknown;
}

/** The host program's own options, such as a loader, are not passed on. */
export function startThread(module: string, options: WorkerOptions = {}): Worker {
  return new Worker(packagePath(module), { ...options, execArgv: [] });
}

export function channelToThread<Remote, Local>(thread: Worker, offer: Offer<Local>): Channel<Remote, Local> {
  return new Channel(portOf(thread), offer);
}

/** For use within the thread. */
export function channelToMainThread<Remote, Local>(offer: Offer<Local>): Channel<Remote, Local> {
  return new Channel(portOf(parentPort!), offer);
}

/** Calls an exported function in a thread of its own, so that requests are answered meanwhile. */
export async function inThread<Call>(
  module: string,
  name: string,
  input: Inputs<Call>[0],
): Promise<Output<Call>> {
  const thread = startThread('dist/workers/calling-thread.js');
  const channel = channelToThread<{ callExport: typeof callExport }, object>(thread, {});
  thread.on('error', (error) => channel.close(error));
  try {
    return (await channel.call('callExport', { module, name, input })) as Output<Call>;
  } finally {
    await thread.terminate();
  }
}

export async function callExport({ module, name, input }: ExportCall): Promise<unknown> {
  const exported = (await import(pathToFileURL(packagePath(module)).href)) as Record<
    string,
    (input: unknown) => unknown
  >;
  return exported[name]!(input);
}

function portOf(end: Worker | MessagePort): Port {
  return {
    send: (message, moved) => end.postMessage(message, moved),
    listen: (receive) => void end.on('message', receive),
  };
}
