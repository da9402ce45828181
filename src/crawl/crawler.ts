/** Starts, resumes and stops the crawls that run in this process. */

import { setMaxListeners } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Registry } from 'prom-client';
import type { Preview, PreviewRequest } from '../api/crawls.js';
import { isOutage } from '../problems/outage.js';
import { messageOf, Problem } from '../problems/problem.js';
import type { CrawlRow } from '../store/crawls.js';
import { findCrawl, openCrawl, openCrawls } from '../store/crawls.js';
import { diskFullProblem } from '../store/disk-full.js';
import type { Leases } from '../store/leases.js';
import { countPages } from '../store/pages.js';
import type { Provider } from '../store/providers.js';
import { findProvider, requireProvider } from '../store/providers.js';
import type { Hosts } from './fetching/hosts.js';
import { LocalHosts } from './fetching/hosts.js';
import { CrawlMetrics } from './metrics.js';
import { isOutdated, outdatedProviders } from './outdated-providers.js';
import type { PageQueue } from './pages/page-queue.js';
import { PageWorker } from './pages/page-worker.js';
import { preview } from './preview.js';
import { Renderer } from './render/renderer.js';
import type { RunParts } from './run-crawl.js';
import { endCrawl, runCrawl } from './run-crawl.js';
import { MINUTE } from './schedule.js';
import { openDueCrawls, pruneHistory, resumeSchedules } from './scheduler.js';
import { CANCELLED } from './verdict.js';
import { Writer } from './writer.js';

export type CrawlTrigger = CrawlRow['trigger'];

export interface CrawlerParts extends Omit<
  RunParts,
  'hosts' | 'queue' | 'renderer' | 'worker' | 'writer' | 'crawlMetrics'
> {
  readonly metrics: Registry;
  readonly leases: Leases;
  /** By default this process's own. */
  readonly hosts?: Hosts;
}

interface Run {
  readonly providerId: string;
  readonly stopper: AbortController;
  readonly ended: Promise<void>;
}

const TICK_MS = 1000;
const POLL_MS = 100;
const PRUNING_INTERVAL_MS = 60 * MINUTE;
/** Within the patience of an HTTP client, five minutes in Node. A larger site is finished in the background. */
const REFRESH_WAIT_MS = 4 * MINUTE;
/** A crawl that still has pages to fetch may take hours. */
const FETCHING_WAIT_MS = 30_000;

export class Crawler {
  #parts: RunParts & CrawlerParts;
  readonly #runs = new Map<string, Run>();
  readonly #unrecordedFailures = new Map<string, string>();
  readonly #closer = new AbortController();
  #clock: Promise<void> | undefined;

  constructor(parts: CrawlerParts) {
    setMaxListeners(0, this.#closer.signal);
    const shared = {
      ...parts,
      hosts: parts.hosts ?? new LocalHosts(),
      renderer: new Renderer(parts.settings),
      writer: new Writer(parts),
    };
    const worker = new PageWorker(shared);
    this.#parts = {
      ...shared,
      worker,
      queue: worker,
      crawlMetrics: new CrawlMetrics(parts.metrics),
    };
  }

  /** Does page tasks in this process. */
  get pageWorker(): PageQueue {
    return this.#parts.worker;
  }

  /**
   * Resumes interrupted crawls, follows the schedules, and extracts again when ontologies or extractors change.
   * From now on, pages go to the queue if there is one.
   */
  async start(queue = this.pageWorker): Promise<void> {
    this.#parts = { ...this.#parts, queue };
    await this.#runOpenCrawls();
    this.#clock ??= this.#keepTime();
  }

  /** Starts a crawl, or names the one under way. Works without `start`. */
  async request(providerId: string, trigger: CrawlTrigger = 'request'): Promise<{ id: string }> {
    const provider = await requireProvider(this.#parts.database, providerId);
    if (provider.status !== 'active' && trigger !== 'refresh') {
      throw new Problem(
        'conflict',
        `"${providerId}" is ${provider.status}. The operator must approve it first.`,
      );
    }
    const id = await openCrawl(this.#parts.database, providerId, trigger);
    this.#launch({ id, providerId });
    return { id };
  }

  /** Cancels the provider's crawl, and resolves once it can write no more. */
  async stop(providerId: string): Promise<void> {
    const { database, knowledge } = this.#parts;
    const crawls = await openCrawls(database, providerId);
    const runs = [...this.#runs.values()].filter((run) => run.providerId === providerId);
    for (const { stopper } of runs) stopper.abort();
    for (const crawl of crawls) {
      await endCrawl(this.#parts, crawl, { status: 'failed', error: CANCELLED });
    }
    await Promise.all(runs.map(({ ended }) => ended));
    await knowledge.catchUp();
  }

  /**
   * Extracts the kept bodies again, without fetching, where the profile has changed. A provider's status does not
   * matter. Gives the crawl's id if it is still at work.
   */
  async refresh(providerId: string): Promise<string | undefined> {
    const { database } = this.#parts;
    const isActive = (await findProvider(database, providerId))?.status === 'active';
    if (!isActive && (await countPages(database, { providerId })) === 0) return undefined;
    const { id } = await this.request(providerId, 'refresh');
    return (await this.settle(id)) ? undefined : id;
  }

  /** For a crawl that ended early: a change of the profile may have been left to it. */
  async makeUpFor(providerId: string): Promise<void> {
    const provider = await findProvider(this.#parts.database, providerId);
    if (provider && (await isOutdated(this.#parts, provider))) await this.refresh(providerId);
  }

  /** Waits for a crawl to end, for as long as a client can be kept waiting, and says whether it has. */
  async settle(crawlId: string): Promise<boolean> {
    const start = performance.now();
    await Promise.race([this.#runs.get(crawlId)?.ended, sleep(FETCHING_WAIT_MS, undefined, { ref: false })]);
    // Another server may be running it.
    while (!this.#closer.signal.aborted) {
      const crawl = await findCrawl(this.#parts.database, crawlId);
      if (crawl?.endedAt !== null) return true;
      const isFetching = crawl.trigger !== 'refresh' && ['index', 'pages', 'files'].includes(crawl.step);
      if (performance.now() - start > (isFetching ? FETCHING_WAIT_MS : REFRESH_WAIT_MS)) break;
      await sleep(POLL_MS);
    }
    return false;
  }

  /** Why a crawl stopped, while a full disk keeps that from being written down. */
  unrecordedFailureOf(crawlId: string): string | undefined {
    return this.#unrecordedFailures.get(crawlId);
  }

  /** Here, so that its fetch takes its turn at the host like those of the crawls. */
  preview(request: PreviewRequest, provider: Provider | undefined): Promise<Preview> {
    return preview({ ...this.#parts, signal: this.#closer.signal }, request, provider);
  }

  /** Crawls stay open in SQL, and go on after the next `start`. */
  async close(): Promise<void> {
    this.#closer.abort();
    for (const { stopper } of this.#runs.values()) stopper.abort();
    await Promise.all([this.#clock, ...Array.from(this.#runs.values(), ({ ended }) => ended)]);
    await this.#parts.renderer.close();
  }

  /** A duty that fails is tried again at the next tick, and holds up no other. */
  async #keepTime(): Promise<void> {
    const { database, logger, settings } = this.#parts;
    const { signal } = this.#closer;
    let checkedAt: number | undefined;
    let prunedAt = -Infinity;
    let resumedAt = -Infinity;
    const resume = async (): Promise<void> => {
      // By the wall clock, so that a jump either way is seen at once.
      if (Math.abs(Date.now() - resumedAt) < MINUTE) return;
      const now = new Date();
      await resumeSchedules(this.#parts, now);
      resumedAt = now.getTime();
    };
    const refreshOutdated = async (): Promise<void> => {
      const { head, providerIds } = await outdatedProviders(this.#parts, checkedAt);
      for (const providerId of providerIds) await openCrawl(database, providerId, 'refresh');
      checkedAt = head;
    };
    const prune = async (): Promise<void> => {
      if (performance.now() - prunedAt < PRUNING_INTERVAL_MS) return;
      prunedAt = performance.now();
      await pruneHistory(this.#parts, settings.historyDays);
    };
    const duties: (() => Promise<void>)[] = [
      resume,
      () => openDueCrawls(this.#parts),
      refreshOutdated,
      () => this.#runOpenCrawls(),
      prune,
    ];
    while (!signal.aborted) {
      const errors: unknown[] = [];
      for (const duty of duties) await duty().catch((error: unknown) => errors.push(error));
      if (errors.length > 0) {
        const err = diskFullProblem(errors[0]) ?? errors[0];
        logger.error({ err }, 'The schedules could not be followed. Trying again.');
      }
      await sleep(TICK_MS, undefined, { signal }).catch(() => 'closed');
    }
  }

  async #runOpenCrawls(): Promise<void> {
    for (const crawl of await openCrawls(this.#parts.database)) this.#launch(crawl);
  }

  #launch({ id, providerId }: Pick<CrawlRow, 'id' | 'providerId'>): void {
    if (this.#runs.has(id) || this.#closer.signal.aborted) return;
    const stopper = new AbortController();
    setMaxListeners(0, stopper.signal);
    const ended = this.#run(id, stopper.signal)
      .then(() => (stopper.signal.aborted ? undefined : this.#makeUpForFailure(id)))
      .finally(() => {
        this.#runs.delete(id);
        this.#parts.crawlMetrics.running.set(this.#runs.size);
      });
    this.#runs.set(id, { providerId, stopper, ended });
    this.#parts.crawlMetrics.running.set(this.#runs.size);
  }

  /** A refresh that failed is not tried again, or it might never end. */
  async #makeUpForFailure(id: string): Promise<void> {
    try {
      const crawl = await findCrawl(this.#parts.database, id);
      if (crawl?.status === 'failed' && crawl.trigger !== 'refresh') await this.makeUpFor(crawl.providerId);
    } catch (error) {
      this.#parts.logger.error({ err: error, crawlId: id }, 'The kept pages could not be extracted again.');
    }
  }

  /** Of several servers, one runs a crawl. The others try at each tick, and so take over when it dies. */
  async #run(id: string, signal: AbortSignal): Promise<void> {
    const { leases, logger } = this.#parts;
    while (!signal.aborted) {
      try {
        return await leases.hold(`crawl ${id}`, signal, (held) => this.#runHeld(id, held));
      } catch (error) {
        logger.warn({ crawlId: id }, `A crawl is waiting. ${messageOf(error)}`);
        await sleep(TICK_MS, undefined, { signal }).catch(() => 'stopped');
      }
    }
  }

  async #runHeld(id: string, signal: AbortSignal): Promise<void> {
    try {
      await runCrawl(this.#parts, id, signal);
    } catch (error) {
      if (signal.aborted) return;
      if (isOutage(error)) throw error;
      const cause = diskFullProblem(error) ?? error;
      if (!(error instanceof Problem)) {
        this.#parts.logger.error({ err: cause, crawlId: id }, 'A crawl broke off.');
      }
      await this.#recordFailure(id, messageOf(cause), signal);
    }
  }

  /** The store may be what failed, so this tries until it is back. */
  async #recordFailure(id: string, error: string, signal: AbortSignal): Promise<void> {
    const { database, knowledge } = this.#parts;
    while (!signal.aborted) {
      try {
        const crawl = await findCrawl(database, id);
        // The follower may be what failed, which must not keep the crawl from ending.
        await Promise.allSettled([knowledge.catchUp()]);
        if (crawl) await endCrawl(this.#parts, crawl, { status: 'failed', error });
        break;
      } catch {
        this.#unrecordedFailures.set(id, error);
        await sleep(TICK_MS, undefined, { signal }).catch(() => 'stopped');
      }
    }
    this.#unrecordedFailures.delete(id);
  }
}
