/** Runs queries that have a SERVICE: a thread gathers the remote answers, and the engine does the rest. */
import { pathToFileURL } from 'node:url';
import { MessageChannel } from 'node:worker_threads';
import type { Piscina } from 'piscina';
import { RESULT_MEDIA_TYPES } from '../../api/sparql.js';
import { packagePath } from '../../package-path.js';
import { messageOf, Problem } from '../../problem.js';
import type { Settings } from '../../settings/settings.js';
import type { Asker, Job } from '../engine.js';
import { FairQueue } from '../fair-queue.js';
import { closing, tooMuchMemory, tooSlow } from '../limits.js';
import type { PreparedQuery } from '../prepare.js';
import type { Assignment, Errand, Fetched, Outcome } from './worker.js';

export interface FederationParts {
  readonly settings: Settings;
  readonly fetcher: { fetch(url: string, init: RequestInit): Promise<Response> };
}

type RunLocally = (job: Job, asker: Asker) => Promise<Buffer>;

/** A client holds at most one, so the other is there for everyone else. */
const THREADS = 2;
/** Comunica takes a second to load and 100 MB to keep. */
const IDLE_MILLIS = 60_000;

export class Federation {
  readonly #parts: FederationParts;
  readonly #queue = new FairQueue<Asker & { readonly begin: () => void }>();
  readonly #closing = new AbortController();
  #threads: Promise<Piscina> | undefined;

  constructor(parts: FederationParts) {
    this.#parts = parts;
  }

  async run(
    job: Job,
    { services, isRandom }: PreparedQuery,
    asker: Asker,
    runLocally: RunLocally,
  ): Promise<Buffer> {
    for (const endpoint of services) this.#checkListed(endpoint);
    await new Promise<void>((begin) => {
      this.#queue.add({ ...asker, begin });
      this.#dispatch();
    });
    try {
      return await this.#perform(job, isRandom, asker, runLocally);
    } finally {
      this.#queue.release(asker.client);
      this.#dispatch();
    }
  }

  async close(): Promise<void> {
    this.#closing.abort(closing());
    await (await this.#threads)?.destroy();
  }

  /** The threads have a queue of their own, in which each client has at most one query. */
  #dispatch(): void {
    const task = this.#queue.peek(() => true);
    if (!task) return;
    this.#queue.take(task);
    task.begin();
  }

  async #perform(
    job: Job,
    isRandom: boolean,
    { client, signal: callerSignal }: Asker,
    runLocally: RunLocally,
  ): Promise<Buffer> {
    const { settings } = this.#parts;
    const deadline = new AbortController();
    const signal = AbortSignal.any([
      deadline.signal,
      this.#closing.signal,
      ...(callerSignal ? [callerSignal] : []),
    ]);
    signal.throwIfAborted();
    let timer: NodeJS.Timeout | undefined;

    const serve = async (errand: Errand): Promise<unknown> => {
      if (errand.type === 'fetch') return this.#fetch(errand, signal);
      if (errand.type === 'select')
        return runLocally(
          { ...job, text: errand.text, form: 'select', mediaType: RESULT_MEDIA_TYPES.json },
          { client, signal },
        );
      timer = setTimeout(() => deadline.abort(tooSlow(settings)), settings.queryTimeoutMs);
      return undefined;
    };
    const { port1, port2: port } = new MessageChannel();
    port1.on(
      'message',
      (errand: Errand) => void outcomeOf(serve(errand)).then((outcome) => port1.postMessage(outcome)),
    );

    try {
      const assignment: Assignment = {
        text: job.text,
        isRandom,
        settings: { maxQueryRows: settings.maxQueryRows },
        port,
      };
      const threads = await this.#open();
      const outcome = (await threads.run(assignment, { signal, transferList: [port] })) as Outcome<string>;
      if ('kind' in outcome) throw new Problem(outcome.kind, outcome.message);
      return await runLocally({ ...job, text: outcome.value }, { client, signal });
    } catch (error) {
      signal.throwIfAborted();
      throw (error as NodeJS.ErrnoException).code === 'ERR_WORKER_OUT_OF_MEMORY'
        ? tooMuchMemory(settings)
        : error;
    } finally {
      clearTimeout(timer);
      port1.close();
    }
  }

  #open(): Promise<Piscina> {
    this.#threads ??= import('piscina').then(({ Piscina }) => {
      const threads = new Piscina({
        filename: pathToFileURL(packagePath('dist/query/federation/worker.js')).href,
        minThreads: 0,
        maxThreads: THREADS,
        idleTimeout: IDLE_MILLIS,
        resourceLimits: { maxOldGenerationSizeMb: this.#parts.settings.maxQueryMemoryMb },
      });
      // A thread that fails between queries has lost nothing, and is replaced.
      return threads.on('error', () => {});
    });
    return this.#threads;
  }

  async #fetch(
    { url, method, headers, body }: Errand & { type: 'fetch' },
    signal: AbortSignal,
  ): Promise<Fetched> {
    this.#checkListed(url.replace(/[?&]query=.*/, ''));
    const reply = await this.#parts.fetcher.fetch(url, { method, headers, body: body || undefined, signal });
    if (!reply.ok) throw new Error(`It answered ${reply.status}. ${(await reply.text()).slice(0, 200)}`);
    // Virtuoso marks an answer that it has cut short, but calls it a success.
    if (reply.status === 206 || reply.headers.has('x-sparql-maxrows'))
      throw new Error('It cut its answer short.');
    return { mediaType: reply.headers.get('content-type') ?? '', body: await reply.arrayBuffer() };
  }

  #checkListed(endpoint: string): void {
    const listed = this.#parts.settings.serviceEndpoints;
    if (listed.some((other) => URL.parse(other)?.href === URL.parse(endpoint)?.href)) return;
    const advice = listed.length > 0 ? `Choose from ${listed.join(', ')}.` : 'The operator has listed none.';
    throw new Problem('forbidden', `SERVICE may not call <${endpoint}> (serviceEndpoints). ${advice}`);
  }
}

async function outcomeOf(work: Promise<unknown>): Promise<Outcome<unknown>> {
  try {
    return { value: await work };
  } catch (error) {
    return { kind: error instanceof Problem ? error.kind : 'upstream-failed', message: messageOf(error) };
  }
}
