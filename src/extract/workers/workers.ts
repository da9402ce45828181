/** Lends out extraction workers, first come first served. They start at need, and end when long idle. */

import { Problem } from '../../problems/problem.js';
import type { WorkerSettings } from './worker-process.js';
import { WorkerProcess } from './worker-process.js';

/** Ending idle workers gives their memory back between crawls. */
const IDLE_TIMEOUT_MS = 30_000;

export class Workers {
  isClosed = false;
  readonly #settings: WorkerSettings;
  readonly #all = new Set<WorkerProcess>();
  readonly #idle: { readonly worker: WorkerProcess; readonly retirement: NodeJS.Timeout }[] = [];
  readonly #waiting: (() => void)[] = [];
  #freePlaces: number;

  constructor(settings: WorkerSettings, size: number) {
    this.#settings = settings;
    this.#freePlaces = size;
  }

  async lend<Result>(work: (worker: WorkerProcess) => Promise<Result>): Promise<Result> {
    if (this.#freePlaces > 0) this.#freePlaces--;
    else await new Promise<void>((resolve) => this.#waiting.push(resolve));
    let worker: WorkerProcess | undefined;
    try {
      worker = this.#take();
      return await work(worker);
    } finally {
      if (worker?.isAlive) this.#rest(worker);
      const next = this.#waiting.shift();
      if (next) next();
      else this.#freePlaces++;
    }
  }

  async close(): Promise<void> {
    this.isClosed = true;
    await Promise.all([...this.#all].map((worker) => worker.end()));
  }

  #take(): WorkerProcess {
    if (this.isClosed) throw new Problem('unavailable', 'The knowledge base is closed.');
    while (this.#idle.length > 0) {
      const { worker, retirement } = this.#idle.pop()!;
      clearTimeout(retirement);
      if (worker.isAlive) return worker;
    }
    const worker = new WorkerProcess(this.#settings);
    this.#all.add(worker);
    void worker.ended.then(() => this.#all.delete(worker));
    return worker;
  }

  #rest(worker: WorkerProcess): void {
    this.#idle.push({ worker, retirement: setTimeout(() => void worker.end(), IDLE_TIMEOUT_MS).unref() });
  }
}
