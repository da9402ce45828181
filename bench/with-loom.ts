import { rmSync } from 'node:fs';
import { Ontoloom } from 'ontoloom';
import { temporaryFolder, TEST_SETTINGS } from '../test/support/server.js';
import type { Answer } from '../test/support/site.js';
import { startSite } from '../test/support/site.js';

export async function withLoom<Result>(work: (loom: Ontoloom) => Promise<Result>): Promise<Result> {
  const data = temporaryFolder();
  const loom = await Ontoloom.open({
    ...TEST_SETTINGS,
    data,
    maxPendingProviders: 1e6,
    maxPendingPerAddress: 1e6,
  });
  try {
    return await work(loom);
  } finally {
    await loom.close();
    rmSync(data, { recursive: true });
  }
}

/** Serves the pages on loopback for one crawl. */
export async function harvest(
  loom: Ontoloom,
  name: string,
  pagesAt: (origin: string) => Record<string, Answer>,
): Promise<void> {
  const site = await startSite();
  try {
    Object.assign(site.pages, pagesAt(site.origin));
    const { id } = await loom.providers.register({ name, email: 'owner@example.org', index: site.index });
    await loom.crawls.run(id);
  } finally {
    await site.close();
  }
}
