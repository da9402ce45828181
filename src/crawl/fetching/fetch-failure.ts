import type { Diagnostic } from '../../diagnostic.js';
import { Problem } from '../../problem.js';

export type FetchFailureCode =
  | 'address-refused'
  | 'unreachable'
  | 'fetch-timeout'
  | 'too-large'
  | 'bad-redirect'
  | 'http-error'
  | 'host-given-up'
  | 'robots-unreachable'
  | 'robots-disallowed';

/** Why a URL gave no document. */
export class FetchFailure extends Problem {
  constructor(
    readonly code: FetchFailureCode,
    message: string,
    readonly httpStatus?: number,
  ) {
    super(code === 'address-refused' ? 'forbidden' : 'upstream-failed', message, { code });
  }

  get diagnostic(): Diagnostic {
    return { severity: 'error', code: this.code, message: this.message };
  }
}
