import { gzipSync } from 'node:zlib';
import { describe, expect, onTestFinished, test } from 'vitest';
import { Fetcher } from '../../src/crawl/fetching/fetcher.js';
import { Guard, isPublicAddress } from '../../src/crawl/fetching/guard.js';
import { loadSettings } from '../../src/settings/settings.js';
import { answer, harvest, people, person, redirect, serverOf, sharedServer, siteOf } from './harvest.js';
import { startProxy } from './proxy.js';

const server = sharedServer({ contact: 'operator@example.org' });

async function fetcherOf(options: object) {
  const fetcher = new Fetcher(await loadSettings({ data: '/nonexistent', offline: false, ...options }));
  onTestFinished(() => fetcher.close());
  return fetcher;
}

describe('the address guard', () => {
  const IPV4 = '0.0.0.0 10.1.2.3 100.64.0.1 127.0.0.2 169.254.1.1 172.16.0.1 192.168.1.1 224.0.0.1';
  const IPV6 = ':: ::1 fe80::1 fd00::1 ::ffff:10.0.0.1 ::10.0.0.1 64:ff9b::a00:1 2002:a00:1:: 2001:db8::1';

  test.each(`${IPV4} ${IPV6}`.split(' '))('%s is not public', (address) =>
    expect(isPublicAddress(address)).toBe(false),
  );

  test.each(['93.184.215.14', '2606:2800:21f::1'])('%s is public', (address) => {
    expect(isPublicAddress(address)).toBe(true);
  });

  test('a host is allowed on every port, and a host with a port on that one alone', () => {
    const guard = new Guard({ offline: true, allowHosts: ['Intranet.Example', 'wiki.example:80', '::1'] });
    for (const url of ['https://intranet.example:8443/', 'http://wiki.example/', 'http://[::1]:81/']) {
      expect(guard.check(new URL(url))).toBe('allowed');
    }
    expect(() => guard.check(new URL('https://wiki.example/'))).toThrow(/offline/);
    expect(() => guard.check(new URL('file:///pages.txt'))).toThrow(/Only http and https/);
    expect(() => new Guard({ offline: true, allowHosts: ['http://wiki.example/'] })).toThrow(/HOST:PORT/);
  });

  test.each(['127.0.0.1', 'localhost', '2130706433', '0x7f.1', '[::ffff:127.0.0.1]'])(
    'a loopback server named as %s gets no request',
    async (name) => {
      const inner = await siteOf({ '/': 'secret' });
      const fetcher = await fetcherOf({});
      await expect(fetcher.get(inner.origin.replace('127.0.0.1', name))).rejects.toThrow(/--allow-host/);
      expect(inner.requests).toEqual([]);
    },
  );

  test('a redirect, a context, a sitemap and an entry that point at a server not allowed cause no request', async () => {
    const inner = await siteOf(people('Secret'));
    const target = `${inner.origin}/Secret`;
    const site = await siteOf({
      '/all.xml': `<sitemapindex><sitemap><loc>/index.txt</loc></sitemap><sitemap><loc>${target}</loc></sitemap></sitemapindex>`,
      '/index.txt': `/Ann\n/moved\n/context\n${target}`,
      ...people('Ann'),
      '/moved': redirect(target.replace('127.0.0.1', 'localhost')),
      '/context': `<script type="application/ld+json">{"@context":"${target}","name":"x"}</script>`,
    });
    const provider = await harvest(
      await serverOf({ offline: false, allowHosts: [site.host] }),
      `${site.origin}/all.xml`,
    );
    expect(inner.requests).toEqual([]);
    expect(await provider.names()).toEqual(['Ann']);
    expect(await provider.codesOf('/moved')).toEqual(['address-refused']);
    expect(await provider.codesOf(target)).toEqual(['address-refused']);
  });

  test('holds behind a proxy', async () => {
    const [site, inner] = [await siteOf({ '/': 'hello' }), await siteOf({ '/': 'secret' })];
    const { url: proxy, tunnels } = await startProxy();
    const fetcher = await fetcherOf({ allowHosts: [site.host], proxy });

    expect(await (await fetcher.fetch(site.origin)).text()).toBe('hello');
    await expect(fetcher.get(inner.origin)).rejects.toThrow(/not public/);
    await expect(fetcher.get(inner.origin.replace('127.0.0.1', 'localhost'))).rejects.toThrow(/not public/);
    expect(tunnels).toEqual([site.host]);
  });
});

describe('politeness', () => {
  test('robots.txt is obeyed by the group for our name, and the user agent names the operator', async () => {
    const agents: unknown[] = [];
    const site = await siteOf({
      '/robots.txt': '\uFEFFUser-agent: ontoloom\nDisallow: /B*\nAllow: /Bea$\n\nUser-agent: *\nDisallow: /',
      ...people('Bea', 'Bob'),
      '/agent': (request, response) => response.end(String(agents.push(request.headers['user-agent']))),
    });
    const provider = await harvest(server, site.index);
    expect(site.requests).not.toContain('/Bob');
    expect(site.requests.filter((path) => path === '/robots.txt')).toHaveLength(1);
    expect(await provider.page('/Bob')).toMatchObject({
      outcome: 'skipped',
      diagnostics: [{ message: expect.stringMatching(/Line 2/) }],
    });
    expect(await provider.names()).toEqual(['Bea']);
    expect(agents).toEqual([expect.stringMatching(/^Ontoloom\/[\d.]+ \(\+operator@example.org\)$/)]);
  });

  test('a host whose robots.txt answers 503 is not fetched from, while one that answers 404 is', async () => {
    const closed = await siteOf({ '/robots.txt': 503, ...people('Bob') });
    const site = await siteOf({ '/index.txt': `/Ann\n${closed.origin}/Bob`, ...people('Ann') });
    const provider = await harvest(server, site.index);
    expect(provider.first).toMatchObject({ status: 'partial', outcomes: { added: 1, failed: 1 } });
    expect(new Set(closed.requests)).toEqual(new Set(['/robots.txt']));
  });

  test("a redirect to another host is followed under that host's robots.txt and delay", async () => {
    const times: number[] = [];
    const timed = (body) => (_request, response) => {
      times.push(performance.now());
      response.end(body);
    };
    const relative =
      '<script type="application/ld+json">{"@context":"https://schema.org","@id":"#it","name":"Ann"}</script>';
    const other = await siteOf({
      '/robots.txt': timed('User-agent: *\nDisallow: /no\nCrawl-delay: 0.2'),
      '/yes': timed(relative),
    });
    const site = await siteOf({
      '/1': redirect(`${other.origin}/yes`),
      '/2': redirect(`${other.origin}/no`),
    });
    const provider = await harvest(server, site.index);

    expect(other.requests).toEqual(['/robots.txt', '/yes']);
    expect(times[1] - times[0]).toBeGreaterThanOrEqual(200);
    const page = await provider.page('/1');
    expect(page.finalUrl).toBe(`${other.origin}/yes`);
    expect(page.graphs.flatMap(({ triples }) => triples.flat())).toEqual(
      expect.arrayContaining([`<${other.origin}/yes#it>`, `<${site.origin}/1>`]),
    );
  });

  test('a host that answers 429 is left for as long as it asks, and retries are bounded', async () => {
    const times: number[] = [];
    const site = await siteOf({
      '/Ann': (_request, response) =>
        times.push(performance.now()) === 1
          ? response.writeHead(429, { 'retry-after': '1' }).end()
          : response.end(person('Ann')),
      '/never': answer(429, { 'retry-after': '0' }),
    });
    const provider = await harvest(server, site.index);
    expect(times[1] - times[0]).toBeGreaterThanOrEqual(1000);
    expect(await provider.names()).toEqual(['Ann']);
    expect(site.requests.filter((path) => path === '/never')).toHaveLength(3);
  });

  test('a host that asks for a pause of a day is left until the next crawl', async () => {
    const busy = answer(503, { 'retry-after': '86400' });
    const site = await siteOf(
      Object.fromEntries(Array.from({ length: 40 }, (_, page) => [`/${page}`, busy])),
    );
    expect((await harvest(server, site.index)).first).toMatchObject({
      status: 'failed',
      outcomes: { failed: 40 },
    });
    expect(site.requests.length).toBeLessThan(10);
  });

  test('a host that does not answer holds up no other host and no other provider', async () => {
    const stuck = await siteOf(
      Object.fromEntries(Array.from({ length: 100 }, (_, page) => [`/${page}`, () => {}])),
    );
    const urls = Object.keys(stuck.pages).map((path) => stuck.origin + path);
    const site = await siteOf({ '/index.txt': [...urls, '/Ann'].join('\n'), ...people('Ann') });
    const { id } = await server.loom.providers.register({
      name: 'Slow',
      email: 'a@example.org',
      index: site.index,
    });

    await expect
      .poll(async () => (await server.loom.crawls.status(id)).outcomes.added, { timeout: 25_000 })
      .toBe(1);
    expect((await harvest(server, (await siteOf(people('Bob'))).index)).first.status).toBe('done');
    const { id: crawlId } = await server.loom.crawls.request(id);
    expect(await server.admin('POST', `/api/crawls/${crawlId}/cancel`)).toMatchObject({
      status: 'failed',
      pages: 1,
    });
  });
});

describe('recrawls', () => {
  test.each([
    ['etag', 'if-none-match', '"v1"'],
    ['last-modified', 'if-modified-since', 'Mon, 01 Jan 2024 00:00:00 GMT'],
  ])('ask with the %s, and write nothing for an unchanged page', async (header, condition, value) => {
    const site = await siteOf({
      '/Ann': (request, response) =>
        response
          .writeHead(request.headers[condition] === value ? 304 : 200, { [header]: value })
          .end(person('Ann')),
      ...people('Bob'),
    });
    const provider = await harvest(server, site.index);
    expect(await provider.crawl()).toMatchObject({
      outcomes: { unchanged: 2 },
      factsAdded: 0,
      factsRemoved: 0,
    });
    expect(await provider.page('/Ann')).toMatchObject({ httpStatus: 304 });
  });

  test('find an edit made within the second of the last fetch', async () => {
    const now = new Date().toUTCString();
    const dated = (name) => (request, response) =>
      response
        .writeHead(request.headers['if-modified-since'] ? 304 : 200, { date: now, 'last-modified': now })
        .end(person(name));
    const site = await siteOf({ '/a': dated('Ann') });
    const provider = await harvest(server, site.index);
    site.pages['/a'] = dated('Anna');
    await provider.crawl();
    expect(await provider.names()).toEqual(['Anna']);
  });
});

describe('what is fetched', () => {
  test('is decoded by the charset in its meta tag, or despite a misspelt one in its header', async () => {
    const site = await siteOf({
      '/old': Buffer.from(
        `<meta charset=windows-1252>${person('é\u0080').replace(/urn:person:[^"]*/, 'urn:a')}`,
        'latin1',
      ),
      '/new': answer(200, { 'content-type': 'text/html; charset=uft-8' }, person('€é')),
    });
    expect(await (await harvest(server, site.index)).names()).toEqual(['é€', '€é']);
  });

  test('gets a diagnostic if it is an archive, an image, or empty but for scripts', async () => {
    const site = await siteOf({
      '/paper': answer(200, { 'content-type': 'application/zip' }, 'PK'),
      '/photo': answer(200, { 'content-type': 'image/png' }, 'PNG'),
      '/app': '<div id=app></div><script src=app.js></script>',
      '/others': answer(200, { 'x-robots-tag': 'otherbot: noindex, nofollow' }, person('Ann')),
    });
    const provider = await harvest(server, site.index);
    expect(provider.first).toMatchObject({ status: 'done', outcomes: { skipped: 2, added: 2 } });
    expect(await provider.codesOf('/paper')).toEqual(['not-a-page']);
    expect(await provider.codesOf('/app')).toContain('needs-rendering');
  });

  test('fails if its compressed body is cut off', async () => {
    const whole = gzipSync(person('Ann', Array.from({ length: 500 }, (_, index) => index).join()));
    const site = await siteOf({ '/a': answer(200, { 'content-encoding': 'gzip' }, whole.subarray(0, -200)) });
    expect(await (await harvest(server, site.index)).page('/a')).toMatchObject({ outcome: 'failed' });
  });
});
