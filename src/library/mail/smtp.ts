/** Hands one mail to the operator's SMTP server. The operator named that host, so it does not pass the guard. */

import { unescape } from 'node:querystring';
import type { NodemailerError } from 'nodemailer';
import { createTransport } from 'nodemailer';
import { messageOf } from '../../problems/problem.js';
import { LOOPBACK } from '../../settings/host-and-port.js';
import type { Settings } from '../../settings/settings.js';
import type { Mail } from '../../store/outbox.js';
import { letterOf } from './letters.js';

export interface Failure {
  /** `outage` holds for all mail. This one is `deferred` if it may be taken later, and `refused` if never. */
  readonly kind: 'outage' | 'deferred' | 'refused';
  readonly reason: string;
}

/** A server that is slow to accept may still deliver, so giving up early would send the mail twice. */
const TIMEOUTS = { connectionTimeout: 10_000, greetingTimeout: 30_000, socketTimeout: 120_000 };
/** "Log in first" and "relaying denied" (RFC 4954 and 3463) are for the operator to mend. */
const NOT_AUTHORISED = /^530|^\d{3}[ -]5\.7\./;

/** Gives nothing if the server has taken the mail. */
export async function send(
  mail: Mail,
  settings: Settings,
  signal: AbortSignal,
): Promise<Failure | undefined> {
  const { smtpUrl, mailFrom } = settings;
  const { hostname, password } = new URL(smtpUrl);
  try {
    const requireTLS = password !== '' && !LOOPBACK.test(hostname);
    await createTransport({ url: smtpUrl, ...TIMEOUTS, ...(requireTLS && { requireTLS }) }).sendMail({
      ...letterOf(mail, settings),
      from: mailFrom,
      // As text, it would be read as a list.
      to: { name: '', address: mail.address },
      // The same at each attempt, so that a mail program can tell a repeat.
      messageId: `<${mail.id}@${/@([^>]+)/.exec(mailFrom)![1]}>`,
      headers: { 'Auto-Submitted': 'auto-generated' },
      signal,
    });
    return undefined;
  } catch (error) {
    return { kind: kindOf(error as NodemailerError), reason: reasonOf(error as NodemailerError, password) };
  }
}

function kindOf({ code, command, permanent, response = '' }: NodemailerError): Failure['kind'] {
  if (code === 'EENVELOPE' && command === 'API') return 'refused';
  if (command !== 'RCPT TO' && command !== 'DATA') return 'outage';
  return permanent && !NOT_AUTHORISED.test(response) ? 'refused' : 'deferred';
}

/** A server's answer to a login may repeat the password, in any encoding. */
function reasonOf(error: NodemailerError, password: string): string {
  if (error.code === 'EAUTH') {
    return `The server refused the name and password (${error.responseCode ?? 'no reply'}).`;
  }
  return password ? messageOf(error).replaceAll(unescape(password), '…') : messageOf(error);
}
