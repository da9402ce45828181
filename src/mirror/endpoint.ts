/** The SPARQL 1.1 Protocol, as a client. The operator names the endpoint, so it does not pass the address guard. */

import { RESULT_MEDIA_TYPES } from '../api/sparql.js';
import { outage } from '../problems/outage.js';
import { Problem } from '../problems/problem.js';

const SERVICE = 'The mirror (sparqlEndpoint)';

/** The protocol answers a request that cannot be carried out with 400 or 500, and a proxy a large one with 413. */
const REFUSING_STATUSES = new Set([400, 413, 500]);
/** Enough of a server's error to tell its cause. */
const QUOTED_LENGTH = 300;

/** The server is there, but will not do what was asked. */
export class Refusal extends Problem {
  constructor(readonly reason: string) {
    const advice = 'Its URL must have the name and password of an account that may write.';
    super('unavailable', `${SERVICE} refused a request: ${reason}. ${advice}`);
  }
}

export class Endpoint {
  readonly #url: URL;
  readonly #headers: Record<string, string> = { accept: RESULT_MEDIA_TYPES.json };

  constructor(
    address: string,
    private readonly signal: AbortSignal,
  ) {
    this.#url = new URL(address);
    const { username, password } = this.#url;
    const account = Buffer.from(decodeURIComponent(`${username}:${password}`));
    if (username) this.#headers.authorization = `Basic ${account.toString('base64')}`;
    this.#url.username = this.#url.password = '';
  }

  /** The values of a query's `?value`. */
  async values(query: string): Promise<string[]> {
    const text = await this.#post({ query });
    try {
      const { results } = JSON.parse(text) as { results: { bindings: { value: { value: string } }[] } };
      return results.bindings.map((row) => row.value.value);
    } catch {
      throw outage(SERVICE, 'it gives no SPARQL results');
    }
  }

  /** Several operations in one request. */
  async update(operations: readonly string[]): Promise<void> {
    if (operations.length > 0) await this.#post({ update: operations.join(' ;\n') });
  }

  async #post(form: Record<string, string>): Promise<string> {
    const { signal } = this;
    try {
      const body = new URLSearchParams(form);
      // A redirect would turn an update into a GET, whose 200 means nothing.
      const request = { method: 'POST', headers: this.#headers, body, signal, redirect: 'error' } as const;
      const response = await fetch(this.#url, request);
      const text = await response.text();
      if (response.ok) return text;
      const reason = `${response.status} ${text.split('\n', 1)[0]!.slice(0, QUOTED_LENGTH) || response.statusText}`;
      throw REFUSING_STATUSES.has(response.status) ? new Refusal(reason) : new Error(`it answered ${reason}`);
    } catch (error) {
      signal.throwIfAborted();
      throw error instanceof Refusal ? error : outage(SERVICE, (error as Error).cause ?? error);
    }
  }
}
