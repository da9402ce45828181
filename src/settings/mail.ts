import type { Setting } from './setting.js';
import { text, url } from './setting.js';

const MAILBOX = /^(?:[^\s<>@]+@[^\s<>@,;]+|[^<>@\r\n]*<[^\s<>@]+@[^\s<>@,;]+>|)$/;

function mailbox(description: string): Setting<string> {
  return {
    ...text('', description),
    expects: 'an e-mail address, alone or as in "Ontoloom <kb@example.org>"',
    read: (written) => MAILBOX.exec(String(written).trim())?.[0],
  };
}

export const MAIL_SETTINGS = {
  smtpUrl: url(
    'The SMTP server through which providers get [mail](mail.md), with a name and password if it needs them.',
    ['smtp', 'smtps'],
  ),
  mailFrom: mailbox('The sender of that mail. It must be set with `smtpUrl`.'),
};
