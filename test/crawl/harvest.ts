import { rmSync } from 'node:fs';
import type { Options } from 'ontoloom';
import { afterAll, beforeAll, expect, onTestFinished, vi } from 'vitest';
import type { TestServer } from '../support/server.js';
import { startServer, temporaryFolder } from '../support/server.js';
import type { Answer, Site } from '../support/site.js';
import { startSite } from '../support/site.js';

export const NOTICE = '<title>Back soon</title><p>We are down for maintenance.';

/** A page that states three facts of one person. */
export function person(name: string, more = '') {
  const data = {
    '@context': 'https://schema.org',
    '@id': `urn:person:${name}`,
    '@type': 'Person',
    name,
    jobTitle: 'Weaver',
  };
  return `<title>Staff</title><script type="application/ld+json">${JSON.stringify(data)}</script>${more}`;
}

/** `/Ann` is the page of Ann. */
export function people(...names: string[]): Record<string, Answer> {
  return Object.fromEntries(names.map((name) => [`/${name}`, person(name)]));
}

export function answer(
  status: number,
  headers: Record<string, string> = {},
  body: string | Uint8Array = '',
): Answer {
  return (_request, response) => response.writeHead(status, headers).end(body);
}

export const redirect = (location: string) => answer(302, { location });

export function sitemap(urls: string[], root = 'urlset', entry = 'url') {
  return `<${root}>${urls.map((url) => `<${entry}><loc>${url}</loc></${entry}>`).join('')}</${root}>`;
}

/** A site that is closed when the test ends. */
export async function siteOf(pages: Record<string, Answer> = {}) {
  const site = await startSite(pages);
  onTestFinished(() => site.close());
  return site;
}

/** What a site was asked for, but for robots.txt, which each process of a cluster reads for itself. */
export const pathsAskedOf = ({ requests }: Site) => requests.filter((path) => path !== '/robots.txt');

export async function serverOf(options: Options = {}) {
  const server = await startServer(options);
  onTestFinished(() => server.close());
  return server;
}

/** One server for a whole file, whose tests each register a provider of their own. */
export function sharedServer(options: Options = {}) {
  const server = {} as TestServer;
  beforeAll(async () => void Object.assign(server, await startServer(options)));
  afterAll(() => server.close());
  return server;
}

export async function exportOf(loom: TestServer['loom'], providerId?: string) {
  let text = '';
  for await (const piece of await loom.export({ providerId })) text += piece;
  return text;
}

/** Registers an index, and waits for its first crawl. */
export async function harvest({ loom }: Pick<TestServer, 'loom'>, index: string, choices: object = {}) {
  const registration = {
    name: 'Site',
    email: 'owner@example.org',
    index,
    extractors: ['embedded'],
    ...choices,
  };
  const { id, token } = await loom.providers.register(registration);
  const crawl = () => loom.crawls.run(id);
  return {
    id,
    token,
    first: await crawl(),
    crawl,
    confirm: () => loom.crawls.confirmRemoval(id),
    page: (url: string) => loom.crawls.page(id, new URL(url, index).href),
    async codesOf(url: string) {
      return (await this.page(url)).diagnostics.map(({ code }) => code);
    },
    /** The people whom the provider's graphs name. */
    async names() {
      const matches = (await exportOf(loom, id)).matchAll(/<https:\/\/schema.org\/name> "([^"]*)"/g);
      return [...new Set(Array.from(matches, ([, name]) => name))].sort();
    },
  };
}

/** A sitemap of paths with their `lastmod`. */
export function datedSitemap(lastmods: Record<string, string>) {
  const entries = Object.entries(lastmods).map(
    ([path, date]) => `<url><loc>${path}</loc><lastmod>${date}</lastmod></url>`,
  );
  return `<urlset>${entries.join('')}</urlset>`;
}

/** Moves the clock for the rest of the test. */
export function travel(days: number) {
  const now = Date.now() + days * 86_400_000;
  vi.useFakeTimers({ toFake: ['Date'], now, shouldAdvanceTime: true });
  onTestFinished(() => void vi.useRealTimers());
}

/** Moves the clock to the provider's next crawl or further, and waits for that crawl's end. */
export async function scheduledCrawl({ loom }: Pick<TestServer, 'loom'>, id: string, days = 1.01) {
  const last = async () => (await loom.crawls.status(id)).lastCrawl!;
  const before = await last();
  travel(days);
  await expect.poll(last, { timeout: 120_000 }).toMatchObject({
    id: expect.not.stringMatching(before.id),
    trigger: 'schedule',
    endedAt: expect.any(String),
  });
  return last();
}

export function folderOf() {
  const folder = temporaryFolder();
  onTestFinished(() => rmSync(folder, { recursive: true }));
  return folder;
}
