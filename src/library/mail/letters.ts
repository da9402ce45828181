/** What a provider is told. All is plain text, and the subject has nothing that a provider or its site wrote. */

import type { Settings } from '../../settings/settings.js';
import type { Mail } from '../../store/outbox.js';

export interface Letter {
  readonly subject: string;
  readonly text: string;
}

const WORDING: Record<Mail['event'], { subject: string; news: string; advice: string }> = {
  approved: {
    subject: 'is approved',
    news: 'The operator has approved your site, and its crawls have begun.',
    advice: 'With the token that you got when you registered, you can see what each page gives.',
  },
  'provider-failing': {
    subject: 'cannot be crawled',
    news: 'A crawl of your site has failed.',
    advice:
      'Its facts stay, and it will be tried again. You get no more mail about this until a crawl has succeeded.',
  },
  'removal-held': {
    subject: 'has a removal to confirm',
    news: 'Much of your site seems to be gone.',
    advice: 'If you do nothing, the facts are removed once the hold has run out.',
  },
};

export function letterOf(
  mail: Mail,
  { publicUrl, contact }: Pick<Settings, 'publicUrl' | 'contact'>,
): Letter {
  const { providerId, event, detail, createdAt, name, index } = mail;
  const { subject, news, advice } = WORDING[event];
  const paragraphs = [
    news,
    `Site: ${name}\nIndex: ${index}\nTime: ${new Date(createdAt).toUTCString()}`,
    // It may quote the site, which must not be able to add paragraphs.
    detail.replace(/[\s\p{Cc}]+/gu, ' '),
    advice,
    publicUrl && `${publicUrl.replace(/\/+$/, '')}/app/provider?id=${providerId}`,
    contact && `The operator: ${contact}`,
  ];
  return {
    subject: `Ontoloom: ${providerId} ${subject}`,
    text: `${paragraphs.filter(Boolean).join('\n\n')}\n`,
  };
}
