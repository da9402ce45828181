/**
 * Child processes, and both ends of the channel to one. They are for work on untrusted input: one large
 * allocation past a thread's heap limit would abort the whole server.
 */

import type { ChildProcess } from 'node:child_process';
import { fork } from 'node:child_process';
import { packagePath } from '../package/package-path.js';
import type { Inputs, Offer, Output } from './channel.js';
import { Channel } from './channel.js';

/** How V8 and the system end a process that has run out of memory. */
const MEMORY_SIGNALS = new Set(['SIGABRT', 'SIGTRAP', 'SIGKILL']);
const STANDARD_ERROR = 2;

export interface ChildOptions {
  readonly args?: readonly string[];
  readonly nodeOptions: readonly string[];
  /** Sends what it prints to standard error, where it does not mix with a command's results. */
  readonly mayPrint: boolean;
}

export class WorkerEnded extends Error {
  readonly lackedMemory: boolean;

  /** `how` is a signal or an exit code. */
  constructor(readonly how: string) {
    super(`Its worker ended (${how}).`);
    this.lackedMemory = MEMORY_SIGNALS.has(how);
  }
}

/** It takes one call at a time. Between calls, it keeps no program from exiting. */
export class Child<Remote, Local> {
  isAlive = true;
  readonly ended: Promise<void>;
  readonly #process: ChildProcess;
  readonly #channel: Channel<Remote, Local>;

  constructor(module: string, { args = [], nodeOptions, mayPrint }: ChildOptions, offer: Offer<Local>) {
    const output = mayPrint ? STANDARD_ERROR : 'ignore';
    const child = fork(packagePath(module), args, {
      execArgv: [...nodeOptions],
      serialization: 'advanced',
      stdio: ['ignore', output, output, 'ipc'],
    });
    this.#process = child;
    this.#channel = new Channel(
      {
        // A send fails only when the process has ended, and that is reported with its cause.
        send: (message) => void child.send(message, () => undefined),
        listen: (receive) => void child.on('message', receive),
      },
      offer,
    );
    this.ended = new Promise<Error>((resolve) => {
      child.on('error', resolve);
      child.on('close', (code, signal) => resolve(new WorkerEnded(signal ?? `exit code ${code}`)));
    }).then((error) => {
      this.isAlive = false;
      this.#channel.close(error);
    });
  }

  /** Rejects with `WorkerEnded` if the process ends first. */
  async call<Name extends keyof Remote & string>(
    name: Name,
    ...inputs: Inputs<Remote[Name]>
  ): Promise<Output<Remote[Name]>> {
    this.#holdProgramOpen(true);
    try {
      return await this.#channel.call(name, ...inputs);
    } finally {
      if (this.isAlive) this.#holdProgramOpen(false);
    }
  }

  end(): Promise<void> {
    this.isAlive = false;
    this.#holdProgramOpen(true);
    this.#process.kill('SIGKILL');
    return this.ended;
  }

  #holdProgramOpen(holds: boolean): void {
    for (const handle of [this.#process, this.#process.channel]) handle?.[holds ? 'ref' : 'unref']();
  }
}

/** For use within the child, which from then on lives as long as the server wants it. */
export function channelToServer<Remote, Local>(offer: Offer<Local>): Channel<Remote, Local> {
  // A signal to the whole process group is for the server, which ends its children when it is ready.
  process.on('SIGINT', () => undefined).on('SIGTERM', () => undefined);
  process.on('disconnect', () => process.exit());
  return new Channel(
    {
      send: (message) => void process.send!(message, (error: Error | null) => error && process.exit()),
      listen: (receive) => void process.on('message', receive),
    },
    offer,
  );
}
