/** Runs queries that have a SERVICE: a child process gathers the remote answers, and the engine does the rest. */

import { Problem } from '../../problems/problem.js';
import type { Settings } from '../../settings/settings.js';
import { tooSlow } from '../../sparql/problems.js';
import type { Asker, Job, Outcome } from '../engine.js';
import { FairQueue } from '../fair-queue.js';
import { closing } from '../limits.js';
import type { FederatedQuery, Fetched, PlainRequest, ServerCalls } from './service-process.js';
import { ServiceProcess } from './service-process.js';

export interface FederationParts {
  readonly settings: Settings;
  readonly fetcher: { fetch(url: string, init: RequestInit): Promise<Response> };
}

type RunLocally = (job: Job, asker: Asker) => Promise<Outcome>;

/** A client holds at most one, so the other is there for everyone else. */
const PROCESSES = 2;
/** Enough of an endpoint's error page to tell its cause. */
const QUOTED_LENGTH = 200;

export class Federation {
  readonly #parts: FederationParts;
  readonly #queue = new FairQueue<Asker & { readonly begin: (seat: number) => void }>();
  readonly #closing = new AbortController();
  /** Each is made when first needed, and again after it has ended. */
  readonly #processes: (ServiceProcess | undefined)[] = [];
  readonly #freeSeats = Array.from({ length: PROCESSES }, (_none, seat) => seat);

  constructor(parts: FederationParts) {
    this.#parts = parts;
  }

  async run(
    job: Job,
    { services, isRandom }: Outcome,
    asker: Asker,
    runLocally: RunLocally,
  ): Promise<Outcome> {
    for (const endpoint of services) this.#checkListed(endpoint);
    const seat = await new Promise<number>((begin) => {
      this.#queue.add({ ...asker, begin });
      this.#dispatch();
    });
    try {
      return await this.#perform(seat, job, isRandom, asker, runLocally);
    } finally {
      this.#freeSeats.push(seat);
      this.#queue.release(asker.client);
      this.#dispatch();
    }
  }

  async close(): Promise<void> {
    this.#closing.abort(closing());
    await Promise.all(this.#processes.map(async (child) => child?.end()));
  }

  /** The seat that was freed last comes first, since its process is the likeliest to be loaded. */
  #dispatch(): void {
    const task = this.#queue.peek(() => this.#freeSeats.length > 0);
    if (!task) return;
    this.#queue.take(task);
    task.begin(this.#freeSeats.pop()!);
  }

  async #perform(
    seat: number,
    job: Job,
    isRandom: boolean,
    { client, signal: callerSignal }: Asker,
    runLocally: RunLocally,
  ): Promise<Outcome> {
    const { settings } = this.#parts;
    const deadline = new AbortController();
    const signal = AbortSignal.any([
      deadline.signal,
      this.#closing.signal,
      ...(callerSignal ? [callerSignal] : []),
    ]);
    signal.throwIfAborted();
    let timer: NodeJS.Timeout | undefined;

    const server: ServerCalls = {
      begin() {
        timer = setTimeout(() => deadline.abort(tooSlow(settings)), settings.queryTimeoutMs);
      },
      select: async (text) =>
        (await runLocally({ ...job, text, format: 'json', window: undefined }, { client, signal })).body!,
      fetch: (request) => this.#fetch(request, signal),
    };

    try {
      const query: FederatedQuery = {
        text: job.text,
        base: job.base,
        isRandom,
        settings: { maxQueryRows: settings.maxQueryRows },
      };
      const text = await this.#processAt(seat).run(query, server, signal);
      return await runLocally({ ...job, text }, { client, signal });
    } catch (error) {
      signal.throwIfAborted();
      throw error;
    } finally {
      clearTimeout(timer);
    }
  }

  #processAt(seat: number): ServiceProcess {
    const kept = this.#processes[seat];
    const child = kept?.isAlive ? kept : new ServiceProcess(this.#parts.settings);
    this.#processes[seat] = child;
    return child;
  }

  async #fetch({ url, method, headers, body }: PlainRequest, signal: AbortSignal): Promise<Fetched> {
    this.#checkListed(url.replace(/[?&]query=.*/, ''));
    const reply = await this.#parts.fetcher.fetch(url, { method, headers, body: body || undefined, signal });
    if (!reply.ok) {
      throw new Error(`It answered ${reply.status}. ${(await reply.text()).slice(0, QUOTED_LENGTH)}`);
    }
    // Virtuoso marks an answer that it has cut short, at its limit of rows or of time, but calls it a success.
    const { status, headers: marks } = reply;
    if (status === 206 || marks.has('x-sparql-maxrows') || marks.get('x-sql-state') === 'S1TAT') {
      throw new Error('It cut its answer short.');
    }
    return { mediaType: reply.headers.get('content-type') ?? '', body: await reply.arrayBuffer() };
  }

  #checkListed(endpoint: string): void {
    const listed = this.#parts.settings.serviceEndpoints;
    if (listed.some((other) => URL.parse(other)?.href === URL.parse(endpoint)?.href)) return;
    const advice = listed.length > 0 ? `Choose from ${listed.join(', ')}.` : 'The operator has listed none.';
    throw new Problem('forbidden', `SERVICE may not call <${endpoint}> (serviceEndpoints). ${advice}`);
  }
}
