/** Node reads extra authorities only as it starts, so these tests fetch from a process of their own. */

import { execFile } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { createServer } from 'node:https';
import { join } from 'node:path';
import type { TLSSocket } from 'node:tls';
import { promisify } from 'node:util';
import { generate } from 'selfsigned';
import { expect, test } from 'vitest';
import { runCommand } from '../support/command.js';
import { folderOf, harvest, people, person, serverOf, siteOf } from './harvest.js';
import { portOf, startProxy } from './proxy.js';

const KEYS = { keyType: 'ec', algorithm: 'sha256' } as const;
const authority = await generate([{ name: 'commonName', value: 'Test authority' }], {
  ...KEYS,
  extensions: [{ name: 'basicConstraints', cA: true }],
});

function trustingAuthority() {
  const file = join(folderOf(), 'authority.pem');
  writeFileSync(file, authority.cert);
  return { NODE_EXTRA_CA_CERTS: file };
}

/** A site of one page, with a certificate for one name. It notes the name that each client asks for. */
async function secureSite(name: 'localhost' | '127.0.0.1', options = {}) {
  const altNames = [
    name === 'localhost' ? { type: 2 as const, value: name } : { type: 7 as const, ip: name },
  ];
  const { cert, private: key } = await generate([{ name: 'commonName', value: 'Test site' }], {
    ...KEYS,
    ca: { cert: authority.cert, key: authority.private },
    extensions: [{ name: 'subjectAltName', altNames }],
    ...options,
  });
  const serverNames = new Set<unknown>();
  const server = createServer({ cert, key }, (request, response) => {
    serverNames.add((request.socket as TLSSocket).servername);
    if (request.url === '/robots.txt') response.writeHead(404).end();
    else response.end(request.url === '/index.txt' ? '/Ann' : person('Ann'));
  });
  const port = await portOf(server);
  return { port, origin: `https://${name}:${port}`, serverNames };
}

/** With `loopbackIsPublic`, requests take the way that those to real sites take. */
const FETCH_ALL = `
  import ipaddr from 'ipaddr.js';
  import { Fetcher } from './dist/crawl/fetching/fetcher.js';
  const { urls, loopbackIsPublic, settings } = JSON.parse(process.argv[1]);
  for (const { prototype } of loopbackIsPublic ? [ipaddr.IPv4, ipaddr.IPv6] : []) {
    Object.assign(prototype, { range: () => 'unicast', match: () => true });
  }
  const limits = { fetchTimeoutMs: 20000, maxPageBytes: 10000 };
  const fetcher = new Fetcher({ contact: '', publicUrl: '', ...limits, ...settings });
  const outcomeOf = (url) => fetcher.get(url).then(({ status }) => status, (error) => error.diagnostic);
  console.log(JSON.stringify(await Promise.all(urls.map(outcomeOf))));
  fetcher.close();`;

test.each([
  ['an allowed host directly', false, false],
  ['a public host directly', true, false],
  ['an allowed host through the proxy', false, true],
  ['a public host through the proxy', true, true],
])('HTTPS reaches %s, and only with a good certificate', async (_way, loopbackIsPublic, isProxied) => {
  const past = { notBeforeDate: new Date('2020-01-01'), notAfterDate: new Date('2020-02-01') };
  const [named, numbered, expired, selfSigned, plain, proxy] = await Promise.all([
    secureSite('localhost'),
    secureSite('127.0.0.1'),
    secureSite('localhost', past),
    secureSite('localhost', { ca: undefined }),
    siteOf(),
    startProxy(),
  ]);
  const untrusted = (reason: RegExp) => ({ code: 'bad-certificate', message: expect.stringMatching(reason) });
  const expected = {
    [named.origin]: 200,
    [numbered.origin]: 200,
    [`https://127.0.0.1:${named.port}`]: untrusted(/does not match/),
    [`https://localhost:${numbered.port}`]: untrusted(/does not match/),
    [expired.origin]: untrusted(/has expired/),
    [selfSigned.origin]: untrusted(/self.signed.*NODE_EXTRA_CA_CERTS/),
    [`https://${plain.host}`]: { code: 'unreachable', message: expect.stringMatching(/does not speak TLS/) },
  };
  const settings = {
    allowHosts: loopbackIsPublic ? [] : ['localhost', '127.0.0.1'],
    proxy: isProxied ? proxy.url : '',
  };
  const job = JSON.stringify({ urls: Object.keys(expected), loopbackIsPublic, settings });
  const { stdout } = await promisify(execFile)(
    process.execPath,
    ['--input-type=module', '-e', FETCH_ALL, job],
    {
      env: trustingAuthority(),
    },
  );

  expect(JSON.parse(stdout)).toMatchObject(Object.values(expected));
  expect([...named.serverNames]).toEqual(['localhost']);
  expect(proxy.tunnels).toHaveLength(isProxied ? Object.keys(expected).length : 0);
  if (loopbackIsPublic) expect(proxy.tunnels.join()).not.toContain('localhost');
});

test('a site is harvested over HTTPS', async () => {
  const { origin } = await secureSite('localhost');
  const data = ['--data', folderOf()];
  const crawl = await runCommand(['crawl', `${origin}/index.txt`, '--extractors', 'embedded', ...data], {
    env: trustingAuthority(),
  });
  expect(crawl.code).toBe(0);
  expect((await runCommand(['export', ...data])).stdout).toContain(`<${origin}/Ann>`);
});

test("a page's diagnostic names a bad certificate, and not the robots.txt that met it first", async () => {
  const { origin } = await secureSite('127.0.0.1', { ca: undefined });
  const site = await siteOf({ '/index.txt': `${origin}/Ann` });
  const provider = await harvest(await serverOf(), site.index);
  expect(await provider.codesOf(`${origin}/Ann`)).toEqual(['bad-certificate']);
});

test("a proxy's refusal is not taken for the site's answer", async () => {
  const [site, proxy] = [await siteOf(people('Ann')), await startProxy()];
  const provider = await harvest(await serverOf({ proxy: proxy.url }), site.index);
  proxy.refusal = 404;
  expect(await provider.crawl()).toMatchObject({
    status: 'failed',
    error: expect.stringMatching(/proxy gave no tunnel \(it answered 404\)/),
  });
  expect(await provider.names()).toEqual(['Ann']);
});
