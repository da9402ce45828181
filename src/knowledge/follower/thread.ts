/** The main thread's end of one follower, from its start until it fails or is stopped. */

import type { Worker } from 'node:worker_threads';
import type { Settings } from '../../settings/settings.js';
import { machineMemory } from '../../store/usage.js';
import type { Channel, Inputs, Output, PlainError } from '../../workers/channel.js';
import { fromPlainError } from '../../workers/channel.js';
import { channelToThread, startThread } from '../../workers/threads.js';
import type { Follower, FollowerEvents } from './follower.js';

/** A first reading of many graphs may outgrow V8's usual limit of at most 4 GB. */
const SHARE_OF_MEMORY = 0.75;

function heapLimitMb(): number {
  return (SHARE_OF_MEMORY * machineMemory()) / 2 ** 20;
}

/** What the follower's thread says unasked. */
export interface Reports extends Pick<FollowerEvents, 'published'> {
  failed(error: PlainError): void;
}

export class FollowerThread {
  readonly #thread: Worker;
  readonly #channel: Channel<Follower, Reports>;

  constructor(
    settings: Settings,
    private readonly events: FollowerEvents,
  ) {
    this.#thread = startThread('dist/knowledge/follower/worker.js', {
      workerData: settings,
      resourceLimits: { maxOldGenerationSizeMb: heapLimitMb() },
    });
    this.#channel = channelToThread<Follower, Reports>(this.#thread, {
      published: (edition, touched) => events.published(edition, touched),
      failed: (error) => this.#fail(fromPlainError(error)),
    });
    this.#thread.on('error', (error) => this.#fail(error));
    this.#thread.on('exit', (code) =>
      this.#fail(new Error(`The follower's thread ended with code ${code}.`)),
    );
  }

  call<Name extends keyof Follower>(
    name: Name,
    ...inputs: Inputs<Follower[Name]>
  ): Promise<Output<Follower[Name]>> {
    return this.#channel.call(name, ...inputs);
  }

  async stop(reason: Error): Promise<void> {
    this.#channel.close(reason);
    await this.#thread.terminate();
  }

  #fail(error: Error): void {
    if (this.#channel.isClosed) return;
    void this.stop(error);
    this.events.failed(error);
  }
}
