import type { Registry } from 'prom-client';
import { Counter, Gauge } from 'prom-client';
import type { Tally } from '../store/crawls.js';

export class CrawlMetrics {
  readonly running: Gauge;
  readonly #crawls: Counter;
  readonly #pages: Counter;

  constructor(registry: Registry) {
    const registers = [registry];
    this.running = new Gauge({ name: 'ontoloom_crawls_running', help: 'Crawls under way.', registers });
    this.#crawls = new Counter({
      name: 'ontoloom_crawls_total',
      help: 'Crawls that have ended.',
      labelNames: ['status'],
      registers,
    });
    this.#pages = new Counter({
      name: 'ontoloom_crawled_pages_total',
      help: 'Pages of the crawls that have ended.',
      labelNames: ['outcome'],
      registers,
    });
  }

  count(status: string, { outcomes }: Tally): void {
    this.#crawls.inc({ status });
    for (const [outcome, count] of Object.entries(outcomes)) this.#pages.inc({ outcome }, count);
  }
}
