/** How long past their limit queries run that would never end, and whether others are answered meanwhile. */

import { setTimeout as sleep } from 'node:timers/promises';
import type { spawnServer } from '../../test/support/command.js';
import { ADMIN_TOKEN } from '../../test/support/server.js';

/** The server's `queryTimeoutMs`. */
export const LIMIT_MS = 1000;
const TRIES = 3;
const LOOKUP = 'SELECT * { <https://journal.example/article/1> ?p ?o }';
const LOOKUP_PAUSE_MS = 50;

const RUNAWAYS = {
  join: 'SELECT (COUNT(*) AS ?n) { ?a schema:wordCount ?x . ?b schema:wordCount ?y FILTER(?x * ?y = 7) }',
  path: 'SELECT (COUNT(*) AS ?n) { ?a (schema:isPartOf|^schema:isPartOf|schema:isBasedOn)+/schema:citation+ ?b }',
  REGEX: `ASK { FILTER(REGEX("${'a'.repeat(200)}", "${'.*'.repeat(20)}b")) }`,
};

export async function reportRunaways(server: Awaited<ReturnType<typeof spawnServer>>): Promise<void> {
  async function ask(query: string, headers = {}): Promise<{ text: string; ok: boolean; millis: number }> {
    const start = performance.now();
    const response = await fetch(`${server.url}/sparql?${new URLSearchParams({ query })}`, { headers });
    return { text: await response.text(), ok: response.ok, millis: performance.now() - start };
  }

  for (const [name, query] of Object.entries(RUNAWAYS)) {
    const overruns: number[] = [];
    const lookups: number[] = [];
    for (let attempt = 0; attempt < TRIES; attempt++) {
      // A thread that was ended has been replaced by then.
      await sleep(LIMIT_MS);
      const runaway = ask(query);
      while (!(await Promise.race([runaway, sleep(LOOKUP_PAUSE_MS)]))) {
        // As another client, since each client's queries run one at a time.
        const lookup = await ask(`${LOOKUP} # ${performance.now()}`, {
          authorization: `Bearer ${ADMIN_TOKEN}`,
        });
        if (!lookup.ok) throw new Error(`A lookup failed: ${lookup.text}`);
        lookups.push(lookup.millis);
      }
      const { text, millis } = await runaway;
      if (!text.includes('queryTimeoutMs')) throw new Error(`The ${name} was not stopped in time: ${text}`);
      overruns.push(millis - LIMIT_MS);
    }
    const [overrun, slowest] = [overruns, lookups].map((all) => Math.max(...all).toFixed(0));
    console.log(
      `  Runaway ${name}: at most ${overrun} ms over; ${lookups.length} lookups in at most ${slowest} ms`,
    );
  }
}
