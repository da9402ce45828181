/** What passes between the main thread and the follower's. */

import type { ProblemKind } from '../../problems/problem.js';
import { messageOf, Problem } from '../../problems/problem.js';
import type { Edition, Touched } from '../edition.js';
import type { Follower } from './follower.js';

export interface Request {
  readonly id: number;
  readonly method: keyof Follower;
  readonly values: readonly unknown[];
}

export type Report =
  | { readonly type: 'answer'; readonly id: number; readonly value?: unknown; readonly error?: PlainError }
  | { readonly type: 'published'; readonly edition: Edition; readonly touched: Touched | undefined }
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
