/** The pool's handle on one extraction worker, and what the two ask of each other. */

import type { Diagnostic } from '../../problems/diagnostic.js';
import { Child } from '../../workers/processes.js';
import type { ExportCall } from '../../workers/threads.js';
import type { LoadedDocument } from '../extractor.js';
import type { LearnJob, PageJob, Profile, SiteJob } from '../pipeline/jobs.js';
import type { PageLimits } from '../pipeline/pipeline.js';
import { V8_FLAGS } from './v8-flags.js';

export interface WorkerSettings extends PageLimits {
  readonly extractorModules: readonly string[];
  readonly extractionMemoryMb: number;
}

export type Pass =
  | { readonly pass: 'learn'; readonly job: LearnJob }
  | { readonly pass: 'page'; readonly job: PageJob }
  | { readonly pass: 'site'; readonly job: SiteJob };

export type Task =
  | { readonly pass: 'describe' }
  | ({ readonly pass: 'call' } & ExportCall)
  | (Pass & { readonly fingerprint: string; readonly stopped: Readonly<Record<string, Diagnostic>> });

export interface WorkerCalls {
  perform(task: Task): Promise<unknown>;
}

/** What a worker may ask during a pass. */
export interface PoolCalls {
  begin(step: string): void;
  profile(): Profile;
  loadDocument(url: string): Promise<LoadedDocument>;
}

/** Extractors walk deep trees by recursion. This is half of the stack that systems give a process. */
const STACK_KB = 4000;

export class WorkerProcess extends Child<WorkerCalls, PoolCalls> {
  #pool: PoolCalls | undefined;

  constructor({ extractorModules, extractionMemoryMb, maxPageNesting, maxPageTriples }: WorkerSettings) {
    const settings: WorkerSettings = { extractorModules, extractionMemoryMb, maxPageNesting, maxPageTriples };
    const nodeOptions = [
      `--max-old-space-size=${extractionMemoryMb}`,
      `--initial-old-space-size=${Math.round(extractionMemoryMb / 4)}`,
      `--stack-size=${STACK_KB}`,
      ...V8_FLAGS,
    ];
    super(
      'dist/extract/workers/worker.js',
      { args: [JSON.stringify(settings)], nodeOptions, mayPrint: true },
      {
        begin: (step) => this.#pool?.begin(step),
        profile: () => this.#pool!.profile(),
        // An extractor's stray timer may ask after its page is done. A failure would end the worker.
        loadDocument: (url) => this.#pool?.loadDocument(url) ?? new Promise(() => undefined),
      },
    );
  }

  async run(task: Task, pool?: PoolCalls): Promise<unknown> {
    this.#pool = pool;
    try {
      return await this.call('perform', task);
    } finally {
      this.#pool = undefined;
    }
  }
}
