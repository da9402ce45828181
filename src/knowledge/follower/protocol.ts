/** What passes between the main thread and the follower's. */

import type { ProblemKind } from '../../problem.js';
import { messageOf, Problem } from '../../problem.js';
import type { FeedMessage } from './feed.js';
import type { Follower } from './follower.js';
import type { Counts } from './merged-graph.js';

export interface Request {
  readonly id: number;
  readonly method: keyof Follower;
  readonly values: readonly unknown[];
}

export type Report =
  | { readonly type: 'answer'; readonly id: number; readonly value?: unknown; readonly error?: PlainError }
  | { readonly type: 'changed'; readonly counts: Counts; readonly message?: FeedMessage }
  | { readonly type: 'failed'; readonly error: PlainError };

/** An error loses its class between threads. */
export interface PlainError {
  readonly message: string;
  readonly stack?: string;
  readonly kind?: ProblemKind;
  readonly details?: Problem['details'];
}

export function toPlainError(error: unknown): PlainError {
  const { stack, kind, details } = error as Partial<Problem>;
  return { message: messageOf(error), stack, details, kind: error instanceof Problem ? kind : undefined };
}

export function fromPlainError({ message, stack, kind, details }: PlainError): Error {
  return Object.assign(kind ? new Problem(kind, message, details) : new Error(message), { stack });
}
