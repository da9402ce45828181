import { expect, onTestFinished, test } from 'vitest';
import { serverOf, siteOf } from '../crawl/harvest.js';
import { startSmtp } from '../support/smtp.js';
import { newDatabase } from './services.js';

test('of two servers that see the same events and the same outbox, one sends each mail', async () => {
  const [smtp, site, databaseUrl] = await Promise.all([
    startSmtp(),
    siteOf({ '/index.txt': 500 }),
    newDatabase(),
  ]);
  onTestFinished(() => smtp.close());
  const options = { ...smtp.settings, databaseUrl };
  const servers = [await serverOf(options), await serverOf(options)];
  const names = ['a', 'b', 'c', 'd'];
  smtp.trouble.greeting = 'refused';
  for (const name of names) {
    const registration = { name, email: `${name}@example.org`, index: site.index };
    await servers[0]!.loom.providers.register(registration, 'provider');
    await Promise.all(servers.map(({ loom }) => loom.providers.change(name, { status: 'active' })));
    await Promise.all(servers.map((server) => server.crawl(name)));
  }
  smtp.trouble.greeting = 'given';
  await expect.poll(() => smtp.subjectsFor('d@example.org'), { timeout: 120_000 }).toHaveLength(2);
  expect(smtp.received.map(({ subject }) => subject)).toEqual(
    names.flatMap((name) => [`Ontoloom: ${name} is approved`, `Ontoloom: ${name} cannot be crawled`]),
  );
});
