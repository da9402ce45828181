/**
 * Runs extraction jobs in workers. When a job passes its time or memory limit, its worker is ended and the
 * job runs again without the extractor that was at work, so that the others' facts still count.
 */

import { availableParallelism } from 'node:os';
import type { Diagnostic } from '../../problems/diagnostic.js';
import { messageOf } from '../../problems/problem.js';
import { WorkerEnded } from '../../workers/processes.js';
import type { LoadDocument } from '../extractor.js';
import { OWN_FACTS } from '../pipeline/catalogue.js';
import type {
  ExtractorDescription,
  LearnJob,
  LearnOutcome,
  PageJob,
  PageOutcome,
  Profile,
  SiteJob,
  SiteOutcome,
} from '../pipeline/jobs.js';
import type { ProfileChoice } from '../pipeline/profile.js';
import { buildProfile } from '../pipeline/profile.js';
import { stepFailure, unreadPage } from '../pipeline/report.js';
import { DocumentCache } from './document-cache.js';
import { Watchdog } from './watchdog.js';
import type { Pass, Task, WorkerProcess, WorkerSettings } from './worker-process.js';
import { Workers } from './workers.js';

export type { ExtractorDescription } from '../pipeline/jobs.js';

export interface PoolSettings extends WorkerSettings {
  readonly extractionWorkers: number;
  readonly extractionTimeoutMs: number;
}

type Attempt = { readonly outcome: unknown } | { readonly step: string; readonly reason: Diagnostic };

/** More workers than this outrun the one thread that stores their results. */
const MAX_DEFAULT_WORKERS = 8;
/** The site pass reads only summaries, so this many pages share one page's time limit. */
const SUMMARIES_PER_TIME_LIMIT = 100;
/** One page's summary may hold a list of thousands of things. Packed, this much is about a second's work. */
const SUMMARY_BYTES_PER_TIME_LIMIT = 50_000;
/** The pass over a larger site leaves a worker with a heap that it would keep, so a fresh one takes its place. */
const LARGE_SITE_PAGES = 1000;

/** Describing them loads them all, which takes a worker half a second. They are the same in every pool. */
let builtInExtractors: readonly ExtractorDescription[] | undefined;

export class ExtractionPool {
  /** How many jobs run at once. */
  readonly size: number;
  readonly #settings: PoolSettings;
  readonly #documents: DocumentCache;
  readonly #workers: Workers;
  #extractors: Promise<readonly ExtractorDescription[]> | undefined;

  constructor({ settings, loadDocument }: { settings: PoolSettings; loadDocument: LoadDocument }) {
    this.size = settings.extractionWorkers || Math.min(availableParallelism(), MAX_DEFAULT_WORKERS);
    this.#settings = settings;
    this.#documents = new DocumentCache(loadDocument);
    this.#workers = new Workers(settings, this.size);
  }

  /** The built-in extractors and the operator's own. */
  async extractors(): Promise<readonly ExtractorDescription[]> {
    if (this.#settings.extractorModules.length > 0) return this.#describe();
    return (builtInExtractors ??= await this.#describe());
  }

  #describe(): Promise<readonly ExtractorDescription[]> {
    this.#extractors ??= this.#workers
      .lend((worker) => worker.run({ pass: 'describe' }) as Promise<ExtractorDescription[]>)
      .catch((error: unknown) => {
        this.#extractors = undefined;
        throw error;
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
    const bytes = job.pages.reduce((sum, { summaries }) => sum + summaries.length, 0);
    return this.#run(
      { pass: 'site', job },
      profile,
      1 + job.pages.length / SUMMARIES_PER_TIME_LIMIT + bytes / SUMMARY_BYTES_PER_TIME_LIMIT,
      giveUp,
      signal,
    );
  }

  close(): Promise<void> {
    return this.#workers.close();
  }

  async #run<Outcome>(
    pass: Pass,
    profile: Profile,
    timeLimits: number,
    giveUp: (reason: Diagnostic) => Outcome,
    signal: AbortSignal | undefined,
  ): Promise<Outcome> {
    const limitMs = this.#settings.extractionTimeoutMs * Math.max(timeLimits, 1);
    const stopped: Record<string, Diagnostic> = {};
    const task = { ...pass, fingerprint: profile.fingerprint, stopped };
    for (;;) {
      const attempt = await this.#workers.lend((worker) =>
        this.#attempt(worker, task, profile, limitMs, signal),
      );
      if ('outcome' in attempt) return attempt.outcome as Outcome;
      if (attempt.step === OWN_FACTS || Object.hasOwn(stopped, attempt.step)) return giveUp(attempt.reason);
      stopped[attempt.step] = attempt.reason;
    }
  }

  async #attempt(
    worker: WorkerProcess,
    task: Task,
    profile: Profile,
    limitMs: number,
    signal: AbortSignal | undefined,
  ): Promise<Attempt> {
    signal?.throwIfAborted();
    const isOffline = task.pass === 'page' && task.job.isOffline;
    const loadDocument = isOffline ? refuseDocument : this.#documents.forOnePage();
    const stop = (): void => void worker.end();
    const watchdog = new Watchdog(limitMs, stop);
    signal?.addEventListener('abort', stop);
    try {
      const outcome = await worker.run(task, {
        begin: (step) => watchdog.begin(step),
        profile: () => profile,
        loadDocument: (url) => watchdog.waitFor(loadDocument(url)),
      });
      if (task.pass === 'site' && task.job.pages.length > LARGE_SITE_PAGES) await worker.end();
      return { outcome };
    } catch (error) {
      signal?.throwIfAborted();
      const { step } = watchdog;
      if (this.#workers.isClosed || step === undefined) throw error;
      return { step, reason: this.#reasonFor(error, step, watchdog.hasExpired) };
    } finally {
      watchdog.hold();
      signal?.removeEventListener('abort', stop);
    }
  }

  #reasonFor(error: unknown, step: string, isTimeout: boolean): Diagnostic {
    const { extractionTimeoutMs, extractionMemoryMb } = this.#settings;
    if (isTimeout) {
      const cause = `It passed the limit of ${extractionTimeoutMs} ms a page (extractionTimeoutMs).`;
      return stepFailure(step, 'extraction-timeout', cause);
    }
    if (error instanceof WorkerEnded && error.lackedMemory) {
      const cause = `It needed more than ${extractionMemoryMb} MB (extractionMemoryMb).`;
      return stepFailure(step, 'extraction-memory', cause);
    }
    return stepFailure(step, 'extractor-failed', messageOf(error));
  }
}

function refuseDocument(url: string): Promise<never> {
  return Promise.reject(new Error(`${url} is not fetched while the provider waits for approval.`));
}
