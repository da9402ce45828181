/** Runs page tasks in this process. */

import type { Profile } from '../../extract/pipeline/jobs.js';
import type { Settings } from '../../settings/settings.js';
import type { CrawlRow } from '../../store/crawls.js';
import { findCrawl } from '../../store/crawls.js';
import type { Database } from '../../store/database.js';
import { findPage } from '../../store/pages.js';
import type { Provider } from '../../store/providers.js';
import { findProvider } from '../../store/providers.js';
import type { Fetcher } from '../fetching/fetcher.js';
import type { Hosts } from '../fetching/hosts.js';
import { PoliteFetcher } from '../fetching/polite-fetcher.js';
import type { EndTurn } from '../gate.js';
import { Gate } from '../gate.js';
import type { ProfileParts } from '../profile.js';
import { profileOf } from '../profile.js';
import type { Renderer } from '../render/renderer.js';
import type { Writer } from '../writer.js';
import type { PageQueue, PageTask } from './page-queue.js';
import { Visit } from './visit.js';

export interface WorkerParts extends ProfileParts {
  readonly settings: Settings;
  readonly database: Database;
  readonly fetcher: Fetcher;
  readonly hosts: Hosts;
  readonly renderer: Renderer;
  readonly writer: Writer;
}

/** What the tasks of one crawl share. */
interface Session {
  readonly polite: PoliteFetcher;
  briefing?: { readonly key: string; readonly read: Promise<[CrawlRow, Provider, Profile] | undefined> };
}

export class PageWorker implements PageQueue {
  readonly #sessions = new WeakMap<AbortSignal, Session>();
  readonly #memory = new Gate();

  constructor(private readonly parts: WorkerParts) {}

  /** A crawl is known by its signal: pass the same one with all its tasks, and robots.txt is fetched once. */
  politeFetcherFor(signal: AbortSignal): PoliteFetcher {
    return this.#sessionOf(signal).polite;
  }

  async run(task: PageTask, signal: AbortSignal): Promise<void> {
    signal.throwIfAborted();
    const session = this.#sessionOf(signal);
    const key = `${task.kind === 'extract'} ${task.profile}`;
    if (session.briefing?.key !== key) session.briefing = { key, read: this.#brief(task) };
    const briefing = await session.briefing.read.catch((error: unknown) => {
      session.briefing = undefined;
      throw error;
    });
    const page = await findPage(this.parts.database, task);
    if (!briefing || !page) return;

    const [crawl, provider, profile] = briefing;
    let endTurn: EndTurn | undefined;
    const room = {
      take: async (): Promise<void> => {
        endTurn ??= await this.#memory.turn(
          { width: this.parts.settings.crawlConcurrency, delayMs: 0 },
          signal,
        );
      },
      leave(): void {
        endTurn?.();
        endTurn = undefined;
      },
    };
    try {
      const context = { ...this.parts, crawl, provider, profile, polite: session.polite, room, signal };
      await new Visit(context, page)[task.kind]();
    } finally {
      room.leave();
    }
  }

  #sessionOf(signal: AbortSignal): Session {
    const session = this.#sessions.get(signal) ?? { polite: new PoliteFetcher(this.parts, signal) };
    this.#sessions.set(signal, session);
    return session;
  }

  async #brief({ crawlId, providerId }: PageTask): Promise<[CrawlRow, Provider, Profile] | undefined> {
    const crawl = await findCrawl(this.parts.database, crawlId);
    const provider = await findProvider(this.parts.database, providerId);
    return crawl && provider && [crawl, provider, await profileOf(this.parts, provider)];
  }
}
