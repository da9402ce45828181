/** The main thread's end of one follower, from its start until it fails or is stopped. */

import { Worker } from 'node:worker_threads';
import { packagePath } from '../../package/package-path.js';
import type { Settings } from '../../settings/settings.js';
import { machineMemory } from '../../store/usage.js';
import type { Follower, FollowerEvents } from './follower.js';
import type { Report, Request } from './protocol.js';
import { fromPlainError } from './protocol.js';

/** A first reading of many graphs may outgrow V8's usual limit of at most 4 GB. */
const SHARE_OF_MEMORY = 0.75;

function heapLimitMb(): number {
  return (SHARE_OF_MEMORY * machineMemory()) / 2 ** 20;
}

export class FollowerThread {
  readonly #worker: Worker;
  readonly #waiting = new Map<number, { resolve(value: unknown): void; reject(error: Error): void }>();
  #lastId = 0;
  #endedBy: Error | undefined;

  constructor(
    settings: Settings,
    private readonly events: FollowerEvents,
  ) {
    this.#worker = new Worker(packagePath('dist/knowledge/follower/worker.js'), {
      workerData: settings,
      execArgv: [],
      resourceLimits: { maxOldGenerationSizeMb: heapLimitMb() },
    });
    this.#worker.on('message', (report: Report) => this.#take(report));
    this.#worker.on('error', (error) => this.#fail(error));
    this.#worker.on('exit', (code) =>
      this.#fail(new Error(`The follower's thread ended with code ${code}.`)),
    );
  }

  call<Method extends keyof Follower>(
    method: Method,
    ...values: Parameters<Follower[Method]>
  ): Promise<Awaited<ReturnType<Follower[Method]>>> {
    if (this.#endedBy) return Promise.reject(this.#endedBy);
    const request: Request = { id: ++this.#lastId, method, values };
    return new Promise((resolve, reject) => {
      this.#waiting.set(request.id, { resolve, reject });
      this.#worker.postMessage(request);
    });
  }

  async stop(reason: Error): Promise<void> {
    this.#endedBy ??= reason;
    for (const caller of this.#waiting.values()) caller.reject(reason);
    this.#waiting.clear();
    await this.#worker.terminate();
  }

  #take(report: Report): void {
    if (this.#endedBy) return;
    if (report.type === 'published') return this.events.published(report.edition, report.touched);
    if (report.type === 'failed') return this.#fail(fromPlainError(report.error));
    const caller = this.#waiting.get(report.id);
    this.#waiting.delete(report.id);
    if (report.error) caller?.reject(fromPlainError(report.error));
    else caller?.resolve(report.value);
  }

  #fail(error: Error): void {
    if (this.#endedBy) return;
    void this.stop(error);
    this.events.failed(error);
  }
}
