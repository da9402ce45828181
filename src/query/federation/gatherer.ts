/**
 * The server's handle on one process that gathers remote answers. It is not a thread, since reading one
 * large answer past a thread's heap limit aborts the whole server.
 */

import type { ChildProcess } from 'node:child_process';
import { fork } from 'node:child_process';
import { packagePath } from '../../package/package-path.js';
import { Problem } from '../../problems/problem.js';
import type { Settings } from '../../settings/settings.js';
import { tooMuchMemory } from '../../sparql/problems.js';
import type { Assignment, Errand, Outcome, Report } from './worker.js';

/** Comunica takes a second to load and 100 MB to keep. */
const IDLE_MS = 60_000;
/** Comunica's own code and data, which are not the query's. */
const BASE_HEAP_MB = 64;
/** How V8 and the system end a process that has run out of memory. */
const MEMORY_SIGNALS = new Set(['SIGABRT', 'SIGTRAP', 'SIGKILL']);

export class Gatherer {
  isAlive = true;
  readonly #ended: Promise<void>;
  readonly #child: ChildProcess;
  #idleTimer: NodeJS.Timeout | undefined;
  #onEnd: ((problem: Problem) => void) | undefined;

  constructor(settings: Settings) {
    this.#child = fork(packagePath('dist/query/federation/worker.js'), {
      execArgv: [`--max-old-space-size=${BASE_HEAP_MB + settings.maxQueryMemoryMb}`],
      serialization: 'advanced',
      stdio: ['ignore', 'ignore', 'ignore', 'ipc'],
    });
    this.#ended = new Promise<string>((resolve) => {
      this.#child.on('error', (error) => resolve(error.message));
      this.#child.on('close', (code, signal) => resolve(signal ?? `exit code ${code}`));
    }).then((cause) => {
      const problem = MEMORY_SIGNALS.has(cause)
        ? tooMuchMemory(settings)
        : new Problem('unavailable', `The process that asks other endpoints ended (${cause}). Try again.`);
      this.isAlive = false;
      this.#onEnd?.(problem);
    });
  }

  /** Gives the query with the remote answers in place. The signal ends the process. */
  async run(
    assignment: Assignment,
    serve: (errand: Errand) => Promise<Outcome<unknown>>,
    signal: AbortSignal,
  ): Promise<string> {
    const end = (): void => void this.end();
    signal.addEventListener('abort', end);
    this.#setBusy(true);
    try {
      const outcome = await new Promise<Outcome<string>>((resolve, reject) => {
        this.#onEnd = reject;
        this.#child.on('message', (report: Report) => {
          if ('outcome' in report) resolve(report.outcome);
          else void serve(report.errand).then((reply) => this.#send(reply));
        });
        this.#send(assignment);
      });
      if ('kind' in outcome) throw new Problem(outcome.kind, outcome.message);
      return outcome.value;
    } finally {
      signal.removeEventListener('abort', end);
      this.#child.removeAllListeners('message');
      if (this.isAlive) this.#setBusy(false);
    }
  }

  async end(): Promise<void> {
    this.isAlive = false;
    this.#setBusy(true);
    this.#child.kill('SIGKILL');
    await this.#ended;
  }

  /** A send fails only when the process has ended, and that is reported with its cause. */
  #send(message: Assignment | Outcome<unknown>): void {
    this.#child.send(message, () => undefined);
  }

  /** An idle process keeps no program from exiting, and is ended after a while. */
  #setBusy(isBusy: boolean): void {
    for (const handle of [this.#child, this.#child.channel]) handle?.[isBusy ? 'ref' : 'unref']();
    clearTimeout(this.#idleTimer);
    if (!isBusy) this.#idleTimer = setTimeout(() => void this.end(), IDLE_MS).unref();
  }
}
