/** What the pool and an extraction worker say to each other. A worker has one task at a time. */

import type { Diagnostic } from '../../problems/diagnostic.js';
import type { ProblemKind } from '../../problems/problem.js';
import { messageOf, Problem } from '../../problems/problem.js';
import type { LearnJob, PageJob, SiteJob } from '../pipeline/jobs.js';
import type { PageLimits } from '../pipeline/pipeline.js';

export interface WorkerSettings extends PageLimits {
  readonly extractorModules: readonly string[];
  readonly extractionMemoryMb: number;
}

export type Pass =
  | { readonly pass: 'learn'; readonly job: LearnJob }
  | { readonly pass: 'page'; readonly job: PageJob }
  | { readonly pass: 'site'; readonly job: SiteJob };

/** Calls a function that one of the package's compiled modules exports. */
export interface Call {
  readonly pass: 'call';
  readonly module: string;
  readonly name: string;
  readonly input: unknown;
}

export type Task =
  | { readonly pass: 'describe' }
  | Call
  | (Pass & { readonly fingerprint: string; readonly stopped: Readonly<Record<string, Diagnostic>> });

export type ToWorker = Task | { readonly question: number; readonly answer: Reply };

/** A question asks for the document at `url`, or else for the task's profile. */
export type FromWorker =
  | { readonly step: string }
  | { readonly question: number; readonly url?: string }
  | { readonly result: Reply };

/** Errors lose their class between processes, so a failure travels as data. */
export type Reply =
  | { readonly value: unknown }
  | { readonly kind?: ProblemKind; readonly message: string; readonly details?: Problem['details'] };

export function replyFrom(work: Promise<unknown>): Promise<Reply> {
  return work.then(
    (value) => ({ value }),
    (error: unknown) => ({
      message: messageOf(error),
      ...(error instanceof Problem && { kind: error.kind, details: error.details }),
    }),
  );
}

export function valueIn(reply: Reply): unknown {
  if ('value' in reply) return reply.value;
  throw reply.kind ? new Problem(reply.kind, reply.message, reply.details) : new Error(reply.message);
}
