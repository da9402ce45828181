/** Runs a fetched page's scripts and styles in headless Chromium, and gives the HTML that results. */

import type { Browser, BrowserContext } from 'playwright-core';
import type { Diagnostic } from '../../problems/diagnostic.js';
import { messageOf, Problem } from '../../problems/problem.js';
import type { KeptBody } from '../../store/bodies.js';
import { textOf } from '../fetching/reply.js';
import type { BrowserSettings } from './browser.js';
import { launchBrowser } from './browser.js';
import type { FetchResource } from './requests.js';
import { PageRequests } from './requests.js';
import { snapshotOf } from './snapshot.js';

export interface RenderSettings extends BrowserSettings {
  readonly renderTimeoutMs: number;
  readonly maxPageBytes: number;
}

export interface RenderedPage {
  readonly body: Uint8Array;
  readonly contentType: string;
  readonly diagnostics: readonly Diagnostic[];
}

const VIEWPORT = { width: 1280, height: 900 };
/** The page's clock is run this far ahead, at once, stopping while it waits for the network. */
const SCRIPT_TIME_MS = 5000;
/** Keeps a script that is always busy from holding that clock still. */
const TASKS_PER_TICK = 100;
/** Each open page is a process of some hundred megabytes. */
const PAGES_AT_ONCE = 2;
const IDLE_MS = 30_000;

export class Renderer {
  #browser: Promise<Browser> | undefined;
  #idle: NodeJS.Timeout | undefined;
  #open = 0;
  readonly #waiting: (() => void)[] = [];

  constructor(private readonly settings: RenderSettings) {}

  /** Throws an `unavailable` problem if there is no browser, and another kind if the page is at fault. */
  async render(page: KeptBody, fetchResource: FetchResource, signal?: AbortSignal): Promise<RenderedPage> {
    clearTimeout(this.#idle);
    if (this.#open++ >= PAGES_AT_ONCE) await new Promise<void>((resolve) => this.#waiting.push(resolve));
    try {
      signal?.throwIfAborted();
      const browser = await this.#start();
      const context = await browser.newContext({
        viewport: VIEWPORT,
        serviceWorkers: 'block',
        acceptDownloads: false,
      });
      return await this.#renderInTime(context, page, fetchResource, signal).finally(() => context.close());
    } finally {
      this.#waiting.shift()?.();
      if (--this.#open === 0) this.#idle = setTimeout(() => void this.close(), IDLE_MS).unref();
    }
  }

  async close(): Promise<void> {
    const starting = this.#browser;
    this.#browser = undefined;
    clearTimeout(this.#idle);
    // Whoever asked for a browser that did not start has been told.
    const browser = await starting?.catch(() => undefined);
    await browser?.close();
  }

  /** A failure to start is remembered until the renderer has been idle, so a crawl tries only once. */
  #start(): Promise<Browser> {
    const starting: Promise<Browser> = (this.#browser ??= launchBrowser(this.settings).then((browser) =>
      browser.on('disconnected', () => {
        if (this.#browser === starting) this.#browser = undefined;
      }),
    ));
    return starting;
  }

  async #renderInTime(
    context: BrowserContext,
    page: KeptBody,
    fetchResource: FetchResource,
    signal: AbortSignal | undefined,
  ): Promise<RenderedPage> {
    const { renderTimeoutMs, maxPageBytes } = this.settings;
    const end = new AbortController();
    const stop = AbortSignal.any(signal ? [end.signal, signal] : [end.signal]);
    const tooSlow = new Problem('timeout', `Rendering took over ${renderTimeoutMs} ms (renderTimeoutMs).`);
    const timer = setTimeout(() => end.abort(tooSlow), renderTimeoutMs);
    const html = textOf(page.body, page.contentType);
    const requests = new PageRequests({ url: page.url, html }, fetchResource, stop);
    try {
      stop.throwIfAborted();
      const stopped = new Promise<never>((_, reject) =>
        stop.addEventListener('abort', () => reject(stop.reason as Error)),
      );
      const body = Buffer.from(await Promise.race([runPage(context, page.url, requests), stopped]));
      if (requests.outage) {
        throw new Problem('upstream-failed', `The page could not be rendered: ${requests.outage}`);
      }
      if (body.length > maxPageBytes) {
        throw new Problem(
          'too-large',
          `The rendered page is larger than ${maxPageBytes} bytes (maxPageBytes).`,
        );
      }
      return { body, contentType: 'text/html; charset=utf-8', diagnostics: requests.diagnostics };
    } catch (error) {
      if (error instanceof Problem || signal?.aborted) throw error;
      throw new Problem(
        'upstream-failed',
        `The page could not be rendered: ${messageOf(error).split('\n')[0]}`,
      );
    } finally {
      clearTimeout(timer);
      end.abort();
    }
  }
}

async function runPage(context: BrowserContext, url: string, requests: PageRequests): Promise<string> {
  const tab = await context.newPage();
  const session = await context.newCDPSession(tab);
  await requests.intercept(session);
  await tab.goto(url, { waitUntil: 'commit', timeout: 0 });
  const settled = new Promise((resolve) => session.once('Emulation.virtualTimeBudgetExpired', resolve));
  await session.send('Emulation.setVirtualTimePolicy', {
    policy: 'pauseIfNetworkFetchesPending',
    budget: SCRIPT_TIME_MS,
    maxVirtualTimeTaskStarvationCount: TASKS_PER_TICK,
  });
  await settled;
  return snapshotOf(session);
}
