import type { ProblemKind } from '../problems/problem.js';

export const STATUS_OF_PROBLEM: Readonly<Record<ProblemKind, number>> = {
  invalid: 400,
  unauthenticated: 401,
  forbidden: 403,
  'not-found': 404,
  'method-not-allowed': 405,
  'not-acceptable': 406,
  conflict: 409,
  'too-large': 413,
  'unsupported-media-type': 415,
  'over-limit': 422,
  'rate-limited': 429,
  'upstream-failed': 502,
  unavailable: 503,
  timeout: 504,
  'disk-full': 507,
};
