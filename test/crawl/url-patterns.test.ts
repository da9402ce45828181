import fc from 'fast-check';
import { expect, test } from 'vitest';
import { urlMatcher } from '../../src/text/url-pattern.js';
import { runCommand } from '../support/command.js';
import { ADMIN_TOKEN } from '../support/server.js';
import { harvest, pathsAskedOf, people, person, redirect, sharedServer, sitemap, siteOf } from './harvest.js';

const server = sharedServer();

test.each([
  ['/people/*', '/people/ann?print=1', true],
  ['/people/*', '/old/people/ann', false],
  ['/people/', '/people/ann', false],
  ['*?print=*', '/ann?print=1', true],
  ['*.pdf', '/apdf', false],
  ['/café/*', '/caf%c3%a9/menu', true],
  ['https://example.org/*', '/ann', true],
  ['http://example.org/*', '/ann', false],
])('%s and %s: %s', (pattern, path, fits) => {
  expect(urlMatcher(pattern)(new URL(path, 'https://example.org'))).toBe(fits);
});

test('a pattern fits what the like regular expression does', () => {
  const pathOf = (...characters: string[]) =>
    fc.string({ unit: fc.constantFrom(...characters), maxLength: 8 }).map((text) => `/${text}`);
  const agrees = (pattern: string, path: string) =>
    urlMatcher(pattern)(new URL(`https://example.org${path}`)) ===
    new RegExp(`^${pattern.replaceAll('*', '.*')}$`).test(path);
  expect(
    fc.check(fc.property(pathOf('a', 'b', '*'), pathOf('a', 'b'), agrees), { seed: 1, numRuns: 2000 })
      .counterexample,
  ).toBeNull();
});

test('what is left out is not fetched, and is counted', async () => {
  const site = await siteOf(people('staff/Ann', 'staff/old/Bob', 'guests/Cy'));
  const provider = await harvest(server, site.index, {
    include: ['/staff/*'],
    exclude: ['*/old/*', '/drafts/'],
  });
  expect(provider.first).toMatchObject({ status: 'done', listed: 1, leftOut: 2 });
  expect(provider.first.diagnostics).toMatchObject([
    { code: 'pattern-unused', message: expect.stringContaining('/drafts/') },
  ]);
  expect(pathsAskedOf(site)).toEqual(['/index.txt', '/staff/Ann']);
});

test('pages lose their facts as soon as they are left out, however many, even while the site is down', async () => {
  const site = await siteOf(people('Ann', 'Bob', 'Bea', 'Ben'));
  const provider = await harvest(server, site.index);
  site.pages['/index.txt'] = 500;
  await server.loom.providers.change(provider.id, { exclude: ['/B*'] }, 'provider');
  expect(await provider.names()).toEqual(['Ann']);

  delete site.pages['/index.txt'];
  await server.loom.providers.change(provider.id, { exclude: ['*'] });
  expect(await provider.crawl()).toMatchObject({ leftOut: 4, error: expect.stringContaining('patterns') });
  await server.loom.providers.change(provider.id, { exclude: [] });
  expect(await provider.crawl()).toMatchObject({ status: 'done', pages: 4, leftOut: 0 });
});

test('an exclusion also holds for redirects and linked files, which need not be included', async () => {
  const link = (name: string) => `<link rel="describedby" href="/${name}.ttl">`;
  const site = await siteOf({
    '/index.txt': '/staff/Ann\n/staff/Bob',
    '/staff/Ann': person('Ann', link('open') + link('private/a')),
    '/staff/Bob': redirect('/private/Bob'),
    '/private/Bob': person('Bob'),
    '/open.ttl': '<urn:a> <https://schema.org/name> "Looms" .',
    '/private/a.ttl': '<urn:b> <https://schema.org/name> "Wool" .',
  });
  const provider = await harvest(server, site.index, { include: ['/staff/*'] });
  expect(await provider.names()).toEqual(['Ann', 'Bob', 'Looms', 'Wool']);
  await server.loom.providers.change(provider.id, { exclude: ['/private/*'] });
  expect(await provider.names()).toEqual(['Ann', 'Looms']);
  expect(await provider.crawl()).toMatchObject({ factsAdded: 0 });
  expect(await provider.codesOf('/staff/Bob')).toEqual(['left-out']);
});

test('discovery follows only the links that fit, from a start page that need not', async () => {
  const links = '<a href="/staff/Ann">Ann</a> <a href="/Bob">Bob</a> <a href="/">Home</a>';
  const site = await siteOf({ '/': links, '/staff/Ann': person('Ann', links), ...people('Bob') });
  const provider = await harvest(server, `${site.origin}/`, { discover: true, include: ['/staff/*'] });
  expect(provider.first).toMatchObject({ status: 'done', pages: 2, leftOut: 1, diagnostics: [] });

  Object.assign(site.pages, {
    '/robots.txt': 'Sitemap: /map.xml',
    '/map.xml': sitemap(['/', '/staff/Ann', '/Bob']),
  });
  expect(await provider.crawl()).toMatchObject({ status: 'done', pages: 1, leftOut: 2 });
  expect(await provider.names()).toEqual(['Ann']);
});

test('a pattern that could fit nothing is refused, and strangers see none', async () => {
  const site = await siteOf(people('Ann'));
  await expect(harvest(server, site.index, { exclude: ['drafts/*'] })).rejects.toThrow('must start with');
  await harvest(server, site.index, { exclude: ['/secret/*'] });
  const list = await (await fetch(`${server.url}/api/providers`)).text();
  expect([list.includes(site.index), list.includes('secret')]).toEqual([true, false]);
});

test('the commands set patterns, show the count, and clear a list', async () => {
  const site = await siteOf(people('Ann', 'Bob', 'Cy'));
  const run = (...words: string[]) =>
    runCommand(['--server', server.url, ...words], { env: { ONTOLOOM_TOKEN: ADMIN_TOKEN } });
  const { stdout } = await run(
    'crawl',
    site.index,
    '--name',
    'typed',
    '--include',
    '/*',
    '--exclude',
    '/B*',
    '--exclude',
    '/C*',
  );
  expect(stdout).toContain("Left out by the provider's patterns: 2.");
  await run('provider', 'change', 'typed', '--exclude', '');
  expect(await server.loom.providers.get('typed')).toMatchObject({ include: ['/*'], exclude: [] });

  const removal = /The new settings added 0 facts and removed [1-9]/;
  expect((await run('crawl', site.index)).stderr).not.toContain('new settings');
  expect((await run('crawl', site.index, '--exclude', '/B*')).stderr).toMatch(removal);
  expect((await run('provider', 'change', 'typed', '--include', '/Ann')).stderr).toMatch(removal);
  expect((await run('provider', 'change', 'typed', '--name', 'Typed')).stderr).toBe('');
});

test('a pattern that fits only a linked file is not called unused', async () => {
  const site = await siteOf({ '/Ann': person('Ann', '<a href="papers.bib">BibTeX</a>') });
  const { first } = await harvest(server, site.index, { exclude: ['*.bib', '*.ris'] });
  expect(first.diagnostics).toMatchObject([
    { code: 'pattern-unused', message: expect.stringContaining('*.ris') },
  ]);
  expect(pathsAskedOf(site)).not.toContain('/papers.bib');
});
