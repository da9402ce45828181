import type { Job } from '../../dist/query/engine.js';
import { answerFrom } from '../../dist/query/external/answer.js';
import { RemoteStore } from '../../dist/query/external/remote-store.js';
import { loadSettings } from '../../dist/settings/settings.js';
import { TEST_SETTINGS } from '../support/server.js';
import { startWritableVirtuoso } from '../support/virtuoso.js';

/** Virtuoso with given lines of N-Quads and nothing else, asked as a replica's process asks it. */
export async function startBareVirtuoso() {
  const virtuoso = await startWritableVirtuoso();
  const settings = await loadSettings({ ...TEST_SETTINGS, sparqlEndpoint: virtuoso.endpoint });
  const store = new RemoteStore(virtuoso.endpoint);
  const { signal } = new AbortController();
  await store.mark(signal);
  let held: string[] = [];
  return {
    settings,
    async replace(lines: string[]) {
      await store.remove(held, signal);
      await store.add(lines, signal);
      held = lines;
    },
    answer: (job: Job, unsent?: { added: string[]; removed: string[] }) =>
      answerFrom({ settings, isVirtuoso: true, unsent }, job),
    close: () => virtuoso.close(),
  };
}
