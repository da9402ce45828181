import type { Emptiness } from '../api/sparql.js';
import { Problem } from '../problems/problem.js';
import type { Client } from './client.js';

/** Why a query has no answer. The answer stands without a reason, so a refusal to give one is no failure. */
export function whyEmpty(client: Client, query: string, layers?: string): Promise<Emptiness | undefined> {
  return client
    .json<Emptiness>('GET', '/api/why-empty', { query: { query, layers } })
    .catch((error: unknown) => {
      if (error instanceof Problem) return undefined;
      throw error;
    });
}
