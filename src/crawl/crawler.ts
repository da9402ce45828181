export type CrawlTrigger = 'registration' | 'schedule' | 'request';

export class Crawler {
  constructor(_parts: object) {}

  /** Resumes interrupted crawls and follows the schedules (`providers.nextCrawlAt`). */
  async start(): Promise<void> {}

  /** Starts a crawl, or names the one under way. Works without `start`. */
  request(_providerId: string, _trigger: CrawlTrigger = 'request'): Promise<{ id: string }> {
    return Promise.resolve({ id: '' });
  }

  /** Cancels the provider's crawl, and resolves once it can write no more. */
  async stop(_providerId: string): Promise<void> {}

  /** Extracts the kept bodies again, without fetching, where the provider's profile has changed. */
  async refresh(_providerId: string): Promise<void> {}

  async close(): Promise<void> {}
}
