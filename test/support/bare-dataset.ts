import { rmSync } from 'node:fs';
import type { Options } from 'ontoloom';
import { Ontoloom } from 'ontoloom';
import { listen } from 'ontoloom/server';
import { Registry } from 'prom-client';
import { Fetcher } from '../../dist/crawl/fetching/fetcher.js';
import { Sparql } from '../../dist/query/sparql.js';
import { apiAt, temporaryFolder, TEST_SETTINGS } from './server.js';

export const STATED = '<urn:ontoloom:layer:stated>';

/**
 * The real server and replicas over given lines of N-Quads and nothing else: no ontologies, provenance or
 * inferences. The default graph is what the lines put in the layers' graphs.
 */
export async function serveBareDataset(lines: Iterable<string> = [], options: Options = {}) {
  let held = new Set(lines);
  let version = 0;
  let subscriptions = 0;
  const textOf = (quads: Iterable<string>) => Array.from(quads, (line) => `${line}\n`).join('');
  const listeners = new Set<(message: object) => unknown>();
  const knowledge = {
    subscribe(listener) {
      listeners.add(listener);
      subscriptions++;
      listener({ type: 'snapshot', quads: textOf(held) });
      listener({ type: 'ready', version, quadCount: held.size });
      return () => void listeners.delete(listener);
    },
  };

  const data = temporaryFolder();
  const loom = await Ontoloom.open({ ...TEST_SETTINGS, ...options, data });
  const { settings, logger } = loom;
  const fetcher = new Fetcher(settings);
  const sparql = new Sparql({ settings, logger, metrics: new Registry(), knowledge, fetcher });
  const server = await listen(Object.assign(loom, { sparql }));

  return {
    ...apiAt(server.url),
    sparql,
    replicaCount: () => listeners.size,
    /** The replicas that have ever been started. */
    subscriptionCount: () => subscriptions,
    replace(newLines: Iterable<string>) {
      const old = held;
      held = new Set(newLines);
      const added = textOf([...held].filter((line) => !old.has(line)));
      const removed = textOf([...old].filter((line) => !held.has(line)));
      version++;
      for (const listener of listeners) listener({ type: 'changes', version, added, removed });
    },
    async close() {
      await sparql.close();
      await server.close();
      fetcher.close();
      await loom.close();
      rmSync(data, { recursive: true });
    },
  };
}

export type BareDataset = Awaited<ReturnType<typeof serveBareDataset>>;
