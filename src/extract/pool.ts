/**
 * The extraction threads. When a job passes its time or memory limit, its thread is ended and the job runs
 * again without the extractor that was at work, so that the others' facts still count.
 */
import { availableParallelism } from 'node:os';
import { pathToFileURL } from 'node:url';
import { MessageChannel } from 'node:worker_threads';
import { Piscina } from 'piscina';
import type { Diagnostic } from '../diagnostic.js';
import { packagePath } from '../package-path.js';
import { messageOf, Problem } from '../problem.js';
import { OWN_FACTS } from './catalogue.js';
import type { LoadDocument } from './extractor.js';
import type {
  ExtractorDescription,
  LearnJob,
  LearnOutcome,
  PageJob,
  PageOutcome,
  Profile,
  SiteJob,
  SiteOutcome,
} from './jobs.js';
import type { ProfileChoice } from './profile.js';
import { buildProfile } from './profile.js';
import { stepFailure, unreadPage } from './report.js';
import { Watchdog } from './watchdog.js';
import type { Message, Pass, Reply, Task, WorkerSettings } from './worker.js';

export type { ExtractorDescription } from './jobs.js';

export interface PoolSettings extends WorkerSettings {
  readonly extractionWorkers: number;
  readonly extractionTimeoutMs: number;
  readonly extractionMemoryMb: number;
}

/** More threads than this outrun the one that stores their results. */
const MAX_DEFAULT_WORKERS = 8;
/** Threads end when idle this long, which gives their memory back between crawls. */
const IDLE_TIMEOUT_MS = 30_000;
/** A page's whole tree fits, so it dies young instead of being copied. */
const YOUNG_HEAP_MB = 96;
const STACK_MB = 16;
/** The site pass reads only summaries, so this many pages share one page's time limit. */
const SUMMARIES_PER_TIME_LIMIT = 100;

export class ExtractionPool {
  readonly #settings: PoolSettings;
  readonly #workerSettings: WorkerSettings;
  readonly #loadDocument: LoadDocument;
  #threads: Piscina | undefined;
  #extractors: Promise<readonly ExtractorDescription[]> | undefined;
  #isClosed = false;

  constructor({ settings, loadDocument }: { settings: PoolSettings; loadDocument: LoadDocument }) {
    const { extractorModules, maxPageNesting, maxPageTriples } = settings;
    this.#settings = settings;
    this.#workerSettings = { extractorModules, maxPageNesting, maxPageTriples };
    this.#loadDocument = loadDocument;
  }

  /** How many jobs run at once. */
  get size(): number {
    return this.#settings.extractionWorkers || Math.min(availableParallelism(), MAX_DEFAULT_WORKERS);
  }

  /** The built-in extractors and the operator's own. */
  extractors(): Promise<readonly ExtractorDescription[]> {
    this.#extractors ??= this.#open()
      .run(this.#workerSettings, { name: 'describe' })
      .then((reply: Reply<ExtractorDescription[]>) => {
        if ('value' in reply) return reply.value;
        throw new Problem(reply.kind, reply.message);
      });
    return this.#extractors;
  }

  async profile(choice: ProfileChoice): Promise<Profile> {
    return buildProfile(choice, await this.extractors());
  }

  learn(job: LearnJob, profile: Profile, signal?: AbortSignal): Promise<LearnOutcome> {
    const giveUp = (reason: Diagnostic): LearnOutcome => ({
      models: job.previousModels,
      diagnostics: [reason],
    });
    return this.#run({ pass: 'learn', job }, profile, job.sample.length, giveUp, signal);
  }

  page(job: PageJob, profile: Profile, signal?: AbortSignal): Promise<PageOutcome> {
    return this.#run({ pass: 'page', job }, profile, 1, (reason) => unreadPage(job.page.url, reason), signal);
  }

  site(job: SiteJob, profile: Profile, signal?: AbortSignal): Promise<SiteOutcome> {
    const giveUp = (reason: Diagnostic): SiteOutcome => ({ outputs: [], diagnostics: [reason] });
    return this.#run(
      { pass: 'site', job },
      profile,
      1 + job.pages.length / SUMMARIES_PER_TIME_LIMIT,
      giveUp,
      signal,
    );
  }

  async close(): Promise<void> {
    this.#isClosed = true;
    await this.#threads?.destroy();
  }

  async #run<Outcome>(
    pass: Pass,
    profile: Profile,
    timeLimits: number,
    giveUp: (reason: Diagnostic) => Outcome,
    signal: AbortSignal | undefined,
  ): Promise<Outcome> {
    const stopped: Record<string, Diagnostic> = {};
    for (;;) {
      signal?.throwIfAborted();
      const watchdog = new Watchdog(this.#settings.extractionTimeoutMs * Math.max(timeLimits, 1));
      const { port1: inbox, port2: port } = new MessageChannel();
      inbox.on('message', (message: Message) => void this.#answer(message, profile, watchdog));
      const task: Task = {
        ...pass,
        settings: this.#workerSettings,
        fingerprint: profile.fingerprint,
        stopped,
        port,
      };
      try {
        const stop = signal ? AbortSignal.any([signal, watchdog.signal]) : watchdog.signal;
        return (await this.#open().run(task, {
          name: 'run',
          transferList: [port] as never,
          signal: stop,
        })) as Outcome;
      } catch (error) {
        signal?.throwIfAborted();
        const { step } = watchdog;
        if (this.#isClosed || step === undefined) throw error;
        const reason = this.#reasonFor(error, step, watchdog.signal.aborted);
        if (step === OWN_FACTS || Object.hasOwn(stopped, step)) return giveUp(reason);
        stopped[step] = reason;
      } finally {
        watchdog.hold();
        inbox.close();
      }
    }
  }

  async #answer(message: Message, profile: Profile, watchdog: Watchdog): Promise<void> {
    if ('step' in message) return watchdog.begin(message.step);
    const { url, replyTo } = message;
    let reply: Reply<unknown>;
    try {
      reply = { value: url === undefined ? profile : await watchdog.waitFor(this.#loadDocument(url)) };
    } catch (error) {
      reply = { kind: error instanceof Problem ? error.kind : 'upstream-failed', message: messageOf(error) };
    }
    replyTo.postMessage(reply);
  }

  #reasonFor(error: unknown, step: string, isTimeout: boolean): Diagnostic {
    const { extractionTimeoutMs, extractionMemoryMb } = this.#settings;
    if (isTimeout) {
      return stepFailure(
        step,
        'extraction-timeout',
        `It passed the limit of ${extractionTimeoutMs} ms a page (extractionTimeoutMs).`,
      );
    }
    if ((error as NodeJS.ErrnoException | undefined)?.code === 'ERR_WORKER_OUT_OF_MEMORY') {
      return stepFailure(
        step,
        'extraction-memory',
        `It needed more than ${extractionMemoryMb} MB (extractionMemoryMb).`,
      );
    }
    return stepFailure(step, 'extractor-failed', messageOf(error));
  }

  #open(): Piscina {
    if (this.#isClosed) throw new Problem('unavailable', 'The knowledge base is closed.');
    this.#threads ??= new Piscina({
      filename: pathToFileURL(packagePath('dist/extract/worker.js')).href,
      name: 'run',
      minThreads: 0,
      maxThreads: this.size,
      idleTimeout: IDLE_TIMEOUT_MS,
      recordTiming: false,
      resourceLimits: {
        maxOldGenerationSizeMb: this.#settings.extractionMemoryMb,
        maxYoungGenerationSizeMb: YOUNG_HEAP_MB,
        stackSizeMb: STACK_MB,
      },
      // A thread that an extractor's stray timer brings down between jobs has lost nothing, and is replaced.
    }).on('error', () => {});
    return this.#threads;
  }
}
