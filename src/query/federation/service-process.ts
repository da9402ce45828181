/** The server's handle on one process that asks other endpoints, and what the two ask of each other. */

import { messageOf, Problem } from '../../problems/problem.js';
import type { Settings } from '../../settings/settings.js';
import { tooMuchMemory } from '../../sparql/problems.js';
import { Child, WorkerEnded } from '../../workers/processes.js';

export interface FederatedQuery {
  readonly text: string;
  readonly base: string | undefined;
  readonly isRandom: boolean;
  readonly settings: Pick<Settings, 'maxQueryRows'>;
}

export interface PlainRequest {
  readonly url: string;
  readonly method: string;
  readonly headers: [string, string][];
  readonly body: string;
}

export interface Fetched {
  readonly mediaType: string;
  readonly body: ArrayBuffer;
}

export interface ProcessCalls {
  /** Gives the query with the remote answers in place. */
  inline(query: FederatedQuery): Promise<string>;
}

export interface ServerCalls {
  /** The process has loaded, so the query's time starts. */
  begin(): void;
  /** Gives SPARQL JSON results from our own graph. */
  select(text: string): Promise<Uint8Array>;
  fetch(request: PlainRequest): Promise<Fetched>;
}

/** An idle process is ended after this long, to give its memory back. */
const IDLE_MS = 60_000;
/** Comunica's own code and data, which are not the query's. */
const BASE_HEAP_MB = 64;

export class ServiceProcess extends Child<ProcessCalls, ServerCalls> {
  #server: ServerCalls | undefined;
  #idleTimer: NodeJS.Timeout | undefined;

  constructor(private readonly settings: Settings) {
    super(
      'dist/query/federation/worker.js',
      { nodeOptions: [`--max-old-space-size=${BASE_HEAP_MB + settings.maxQueryMemoryMb}`], mayPrint: false },
      {
        begin: () => this.#server!.begin(),
        select: (text) => this.#server!.select(text),
        fetch: (request) => this.#server!.fetch(request),
      },
    );
  }

  /** The signal ends the process. */
  async run(query: FederatedQuery, server: ServerCalls, signal: AbortSignal): Promise<string> {
    const end = (): void => void this.end();
    signal.addEventListener('abort', end);
    clearTimeout(this.#idleTimer);
    this.#server = server;
    try {
      return await this.call('inline', query);
    } catch (error) {
      if (error instanceof Problem) throw error;
      if (error instanceof WorkerEnded && error.lackedMemory) throw tooMuchMemory(this.settings);
      const cause = error instanceof WorkerEnded ? `ended (${error.how})` : `failed (${messageOf(error)})`;
      throw new Problem('unavailable', `The process that asks other endpoints ${cause}. Try again.`);
    } finally {
      this.#server = undefined;
      signal.removeEventListener('abort', end);
      if (this.isAlive) this.#idleTimer = setTimeout(end, IDLE_MS).unref();
    }
  }
}
