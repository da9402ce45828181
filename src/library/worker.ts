/** A process that fetches and extracts pages for the servers, and holds no state of its own. */

import { Problem } from '../problems/problem.js';
import type { Options } from '../settings/settings.js';
import { loadSettings } from '../settings/settings.js';
import { holdsSqlite } from '../store/sqlite-file.js';
import { closeParts, openParts } from './parts.js';

export interface RunningWorker {
  /** Gives its jobs back to the queue. */
  close(): Promise<void>;
}

export async function startWorker(options: Options = {}): Promise<RunningWorker> {
  const settings = await loadSettings(options);
  if (!settings.queueUrl) {
    throw new Problem('invalid', "A worker needs a queue. Set queueUrl to the server's.");
  }
  if (!settings.databaseUrl && !holdsSqlite(settings.data)) {
    const advice = "Set databaseUrl to the server's, or name the server's folder with --data.";
    throw new Problem('not-found', `${settings.data} holds no knowledge base. ${advice}`);
  }
  const parts = await openParts(settings, 'worker');
  try {
    await parts.extraction.extractors();
  } catch (error) {
    await closeParts(parts);
    throw error;
  }
  parts.queueLink!.takeJobs({ ...parts, pages: parts.crawler.pageWorker });
  return {
    async close() {
      await parts.queueLink!.close();
      await closeParts({ ...parts, queueLink: undefined });
    },
  };
}
