import { writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { loadSettings } from '../../src/settings/settings.js';
import { temporaryFolder } from '../support/server.js';

function fileWith(content: string | Uint8Array) {
  const file = join(temporaryFolder(), 'ontoloom.yaml');
  writeFileSync(file, content);
  return file;
}

test('the caller overrides the environment, which overrides the file, which overrides the defaults', async () => {
  const config = fileWith('port: 1\ncrawlDelayMs: 1\nqueryTimeoutMs: 1');
  const settings = await loadSettings(
    { config, port: 3 },
    { ONTOLOOM_PORT: '2', ONTOLOOM_CRAWL_DELAY_MS: '2' },
  );
  expect(settings).toMatchObject({ port: 3, crawlDelayMs: 2, queryTimeoutMs: 1, host: '127.0.0.1' });
});

test('the settings file in the data folder is read unasked, and its paths start from there', async () => {
  const data = dirname(fileWith('templatesFolder: queries'));
  expect((await loadSettings({ data }, {})).templatesFolder).toBe(join(data, 'queries'));
});

describe('a file as people save it gives the same settings', () => {
  const clean = 'crawlDelayMs: 250\noffline: true\nallowHosts: [a.test, b.test]\nadminToken: 007é\n';
  test.each([
    ['with CRLF and a byte order mark', `\uFEFF${clean.replaceAll('\n', '\r\n')}`],
    ['with CR alone', clean.replaceAll('\n', '\r')],
    ['in UTF-16', Buffer.from(`\uFEFF${clean}`, 'utf16le')],
    ['in windows-1252', Buffer.from(clean, 'latin1')],
    [
      'with other spellings',
      'Crawl_Delay_MS: "250"\nOFFLINE: Yes\nallow-hosts: a.test, b.test\nadmin token: 007é',
    ],
  ])('%s', async (_how, content) => {
    expect(await loadSettings({ config: fileWith(content) }, {})).toMatchObject({
      crawlDelayMs: 250,
      offline: true,
      allowHosts: ['a.test', 'b.test'],
      adminToken: '007é',
    });
  });
});

test.each([
  ['crawlDelay: 5', /crawlDelay in .* is not known. Did you mean crawlDelayMs\?/],
  ['crawlDelayMs: 1.000', /must be a whole number .* not "1.000"/],
  ['offline: maybe', /must be true or false/],
  ['publicUrl: example.org', /must be a URL that starts with http/],
  ['logLevel: verbose', /must be one of debug, info/],
  ['trustedProxies: proxy.example.org', /an IP address/],
  ['trustedProxies: 10.0.0.0/33', /an IP address/],
  ['port: 1\nPort: 2', /set twice/],
  ['port = 1', /key: value/],
  ['port: [1', /Cannot read the settings file/],
])('%j is refused with its cause', async (content, cause) => {
  await expect(loadSettings({ config: fileWith(content) }, {})).rejects.toThrow(cause);
});

test('a bad value in the environment is named by its variable', async () => {
  await expect(loadSettings({}, { ONTOLOOM_OFFLINE: 'ture' })).rejects.toThrow(
    'ONTOLOOM_OFFLINE must be true or false',
  );
});
