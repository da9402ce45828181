import { once } from 'node:events';
import type { AddressInfo } from 'node:net';
import { text } from 'node:stream/consumers';
import { SMTPServer } from 'smtp-server';

export const SMTP_PASSWORD = 'p@ss:word';

export interface Received {
  to: string[];
  headers: string;
  subject: string;
  body: string;
}

const refusal = (responseCode: number, message: string) =>
  Object.assign(new Error(message), { responseCode });

function partsOf(message: string) {
  const [, headers = '', body = ''] = /^(.*?)\r\n\r\n(.*)$/s.exec(message)!;
  const subject = /^Subject: (.*)/m.exec(headers)![1]!;
  return { headers, subject, body: body.replaceAll('=\r\n', '').replaceAll('=3D', '=') };
}

/** An SMTP server on loopback. Change `trouble` to make it misbehave. */
export async function startSmtp() {
  const received: Received[] = [];
  const recipientsTried: string[] = [];
  const trouble = {
    greeting: 'given' as 'given' | 'refused' | 'never',
    recipients: {} as Record<string, number>,
  };
  const state = { connections: 0 };
  const server = new SMTPServer({
    disabledCommands: ['STARTTLS'],
    allowInsecureAuth: true,
    disableReverseLookup: true,
    closeTimeout: 1,
    onConnect(_session, answer) {
      state.connections++;
      if (trouble.greeting !== 'never') {
        answer(trouble.greeting === 'refused' ? refusal(421, 'Down') : undefined);
      }
    },
    onAuth: ({ password }, _session, answer) =>
      password === SMTP_PASSWORD
        ? answer(null, { user: 'kb' })
        : answer(refusal(535, `${password} is wrong`)),
    onRcptTo({ address }, _session, answer) {
      recipientsTried.push(address);
      const code = trouble.recipients[address];
      answer(code ? refusal(code, 'Not this one') : undefined);
    },
    onData(stream, { envelope }, answer) {
      const to = envelope.rcptTo.map(({ address }) => address);
      text(stream)
        .then((message) => received.push({ to, ...partsOf(message) }))
        .then(() => answer(), answer);
    },
  });
  server.on('error', () => 'A client has hung up.');
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const { port } = server.server.address() as AddressInfo;
  const urlWith = (password: string) => `smtp://kb:${encodeURIComponent(password)}@127.0.0.1:${port}`;
  return {
    settings: { smtpUrl: urlWith(SMTP_PASSWORD), mailFrom: 'Knowledge base <kb@example.org>' },
    urlWith,
    received,
    recipientsTried,
    trouble,
    state,
    subjectsFor: (address: string) =>
      received.filter(({ to }) => to.includes(address)).map(({ subject }) => subject),
    close: () => new Promise<void>((resolve) => server.close(resolve)),
  };
}
