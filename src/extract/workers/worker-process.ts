/**
 * The pool's handle on one extraction worker. A worker is a process, not a thread: one large allocation
 * past a thread's heap limit aborts the whole server.
 */

import type { ChildProcess } from 'node:child_process';
import { fork } from 'node:child_process';
import { packagePath } from '../../package/package-path.js';
import { V8_FLAGS } from './v8-flags.js';
import type { FromWorker, Reply, Task, WorkerSettings } from './worker-protocol.js';
import { replyFrom, valueIn } from './worker-protocol.js';

/** Extractors walk deep trees by recursion. This is half of the stack that systems give a process. */
const STACK_KB = 4000;
const STANDARD_ERROR = 2;

/** How V8 and the sentinel end a process that has run out of memory. */
const MEMORY_SIGNALS = new Set(['SIGABRT', 'SIGTRAP', 'SIGKILL']);

export interface TaskHandlers {
  begin(step: string): void;
  answer(url: string | undefined): Promise<unknown>;
}

export class WorkerEnded extends Error {
  readonly lackedMemory: boolean;

  constructor(cause: string) {
    super(`Its worker ended (${cause}).`);
    this.lackedMemory = MEMORY_SIGNALS.has(cause);
  }
}

export class WorkerProcess {
  readonly ended: Promise<void>;
  isAlive = true;
  readonly #child: ChildProcess;
  #task:
    | { readonly handlers: TaskHandlers | undefined; readonly finish: (result: Reply | Error) => void }
    | undefined;

  constructor({ extractorModules, extractionMemoryMb, maxPageNesting, maxPageTriples }: WorkerSettings) {
    const settings: WorkerSettings = { extractorModules, extractionMemoryMb, maxPageNesting, maxPageTriples };
    this.#child = fork(packagePath('dist/extract/workers/worker.js'), [JSON.stringify(settings)], {
      execArgv: [
        `--max-old-space-size=${extractionMemoryMb}`,
        `--initial-old-space-size=${Math.round(extractionMemoryMb / 4)}`,
        `--stack-size=${STACK_KB}`,
        ...V8_FLAGS,
      ],
      serialization: 'advanced',
      // What an extractor prints must not mix with a command's results.
      stdio: ['ignore', STANDARD_ERROR, STANDARD_ERROR, 'ipc'],
    });
    this.#child.on('message', (message: FromWorker) => void this.#receive(message));
    this.ended = new Promise<Error>((resolve) => {
      this.#child.on('error', resolve);
      this.#child.on('close', (code, signal) => resolve(new WorkerEnded(signal ?? `exit code ${code}`)));
    }).then((error) => {
      this.isAlive = false;
      this.#task?.finish(error);
    });
  }

  /** Rejects with `WorkerEnded` if the worker ends first. */
  async run(task: Task, handlers?: TaskHandlers): Promise<unknown> {
    this.#holdsProcessOpen(true);
    const result = await new Promise<Reply | Error>((finish) => {
      this.#task = { handlers, finish };
      // A send fails only when the worker has ended, and that is reported with its cause.
      this.#child.send(task, () => undefined);
    });
    this.#task = undefined;
    if (result instanceof Error) throw result;
    if (this.isAlive) this.#holdsProcessOpen(false);
    return valueIn(result);
  }

  end(): Promise<void> {
    this.isAlive = false;
    this.#holdsProcessOpen(true);
    this.#child.kill('SIGKILL');
    return this.ended;
  }

  async #receive(message: FromWorker): Promise<void> {
    if (!this.#task) return;
    const { handlers, finish } = this.#task;
    if ('result' in message) return finish(message.result);
    if (!handlers) return;
    if ('step' in message) return handlers.begin(message.step);
    const answer = await replyFrom(handlers.answer(message.url));
    this.#child.send({ question: message.question, answer }, () => undefined);
  }

  #holdsProcessOpen(holds: boolean): void {
    for (const handle of [this.#child, this.#child.channel]) handle?.[holds ? 'ref' : 'unref']();
  }
}
