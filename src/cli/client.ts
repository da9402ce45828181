/** Calls the HTTP API for a command, and turns its problems back into errors. */

import { STATUS_OF_PROBLEM } from '../api/problem-status.js';
import type { ProblemKind } from '../problems/problem.js';
import { messageOf, Problem } from '../problems/problem.js';

export interface RequestOptions {
  readonly query?: Readonly<Record<string, string | number | boolean | undefined>>;
  readonly json?: unknown;
  readonly body?: string | Uint8Array | URLSearchParams;
  readonly headers?: Readonly<Record<string, string>>;
}

export function providerPath(id: string): string {
  return `/api/providers/${encodeURIComponent(id)}`;
}

export class Client {
  constructor(
    readonly url: string,
    private readonly token: string | undefined,
  ) {}

  /** Gives a successful response, and throws for any other. */
  async send(
    method: string,
    path: string,
    { query = {}, json, body, headers }: RequestOptions = {},
  ): Promise<Response> {
    const url = new URL(this.url.replace(/\/+$/, '') + path);
    for (const [name, value] of Object.entries(query)) {
      if (value !== undefined) url.searchParams.set(name, String(value));
    }
    const response = await fetch(url, {
      method,
      body: json === undefined ? body : JSON.stringify(json),
      headers: {
        ...(this.token && { authorization: `Bearer ${this.token}` }),
        ...(json !== undefined && { 'content-type': 'application/json' }),
        ...headers,
      },
    }).catch((error: Error) => {
      throw new Problem(
        'unavailable',
        `Cannot reach the server at ${this.url}: ${messageOf(error.cause ?? error)}`,
      );
    });
    if (!response.ok) throw await problemOf(response);
    return response;
  }

  /** Gives nothing for a reply without content. */
  async json<Reply>(method: string, path: string, options?: RequestOptions): Promise<Reply> {
    const response = await this.send(method, path, options);
    return (response.status === 204 ? undefined : await response.json()) as Reply;
  }
}

async function problemOf(response: Response): Promise<Problem> {
  const kinds = Object.keys(STATUS_OF_PROBLEM) as ProblemKind[];
  const kind = kinds.find((candidate) => STATUS_OF_PROBLEM[candidate] === response.status) ?? 'unavailable';
  const isProblem = response.headers.get('content-type')?.startsWith('application/problem+json');
  const details = isProblem ? ((await response.json()) as { detail?: string }) : {};
  // Whoever typed the command wrote no request.
  const detail = details.detail?.replace(/^The (?:query string|request body)(?= is not valid)/, 'A value');
  return new Problem(kind, detail ?? `${response.url} answered ${response.status}.`, details);
}
