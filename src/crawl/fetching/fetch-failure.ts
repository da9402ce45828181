import type { Diagnostic } from '../../problems/diagnostic.js';
import { messageOf, Problem } from '../../problems/problem.js';
import { phraseFor } from '../../problems/syntax-faults.js';

export type FetchFailureCode =
  | 'address-refused'
  | 'unreachable'
  | 'bad-certificate'
  | 'fetch-timeout'
  | 'too-large'
  | 'bad-redirect'
  | 'http-error'
  | 'context-unavailable'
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

export function tooLarge(url: string, maxBytes: number, setting: string): FetchFailure {
  return new FetchFailure('too-large', `${url} is larger than ${maxBytes} bytes when unpacked (${setting}).`);
}

/** Node's codes for a certificate that fails a check. */
const CERTIFICATE_CODE =
  /CERT|^UNABLE_TO_VERIFY_LEAF_SIGNATURE$|^INVALID_(?:CA|PURPOSE)$|^PATH_LENGTH_EXCEEDED$/;
const HANDSHAKE_CODE = /^(?:EPROTO$|ERR_SSL_)/;

/** By Node's code. */
const NETWORK_FAULTS = [
  [/^ECONNREFUSED$/, 'its server refused the connection'],
  [/^(?:ECONNRESET|EPIPE)$/, 'its server broke off the connection'],
  [/^(?:ENOTFOUND|EAI_AGAIN)$/, 'no server of that name was found'],
  [/^E(?:HOST|NET)UNREACH$/, 'there is no route to its server'],
  [/^HPE_/, 'its answer is not valid HTTP'],
  [/^Z_|^ERR__ERROR_/, 'its compressed answer is damaged'],
] as const;

/** Reads an error of the HTTP client. */
export function failureOf(url: string, error: unknown): FetchFailure {
  const { cause, code = '' } = error as NodeJS.ErrnoException;
  const known = [error, cause].find((candidate) => candidate instanceof FetchFailure);
  if (known) return known;
  if (CERTIFICATE_CODE.test(code)) {
    const remedy =
      'The site must send a current certificate for its name, with the intermediate ones. The operator can trust a private authority with NODE_EXTRA_CA_CERTS.';
    const message = `The certificate of ${new URL(url).host} is not trusted: ${causeOf(error)}. ${remedy}`;
    return new FetchFailure('bad-certificate', message);
  }
  const reason = HANDSHAKE_CODE.test(code) ? 'it does not speak TLS 1.2 or later' : causeOf(error);
  return new FetchFailure('unreachable', `${url} could not be fetched: ${reason}.`);
}

/** A failure to connect to any of several addresses has a code, but no message. */
export function causeOf(error: unknown): string {
  const { code = '' } = error as NodeJS.ErrnoException;
  return phraseFor(code, NETWORK_FAULTS) ?? (messageOf(error) || code);
}
