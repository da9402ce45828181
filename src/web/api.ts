/** The public HTTP API, which is all that the web app speaks. Paths are relative to the page's base. */

import { signOut, storedToken } from './session.js';

export type Parameters = Readonly<Record<string, string | number | readonly string[] | undefined>>;

export interface RequestOptions {
  readonly query?: Parameters;
  readonly json?: unknown;
  readonly body?: BodyInit;
  readonly headers?: Readonly<Record<string, string>>;
  readonly signal?: AbortSignal;
}

export interface Position {
  readonly line?: number;
  readonly column?: number;
}

export interface Fault {
  readonly field: string;
  readonly message: string;
}

export class ApiError extends Error {
  constructor(
    message: string,
    readonly position: Position = {},
    /** What is wrong with each member of the request. */
    readonly faults: readonly Fault[] = [],
  ) {
    super(message);
  }
}

export function withQuery(path: string, query: Parameters = {}): string {
  const pairs = Object.entries(query).flatMap(([name, values]) =>
    [values ?? []].flat().map((value) => [name, String(value)]),
  );
  const search = new URLSearchParams(pairs.filter(([, value]) => value !== '')).toString();
  return search ? `${path}?${search}` : path;
}

export async function send(
  method: string,
  path: string,
  { query, json, body, headers, signal }: RequestOptions = {},
): Promise<Response> {
  const token = storedToken();
  const response = await fetch(withQuery(path, query), {
    method,
    signal,
    body: json === undefined ? body : JSON.stringify(json),
    headers: {
      ...(token && { authorization: `Bearer ${token}` }),
      ...(json !== undefined && { 'content-type': 'application/json' }),
      ...headers,
    },
  }).catch(() => {
    throw new ApiError('The server cannot be reached. Check the connection and try again.');
  });
  if (response.ok) return response;

  if (response.status === 401 && token && token === storedToken() && !headers?.authorization) signOut();
  const problem = (await response.json().catch(() => ({}))) as Position & {
    detail?: string;
    errors?: Fault[];
  };
  throw new ApiError(problem.detail ?? `The server answered ${response.status}.`, problem, problem.errors);
}

export async function call<Reply>(method: string, path: string, options?: RequestOptions): Promise<Reply> {
  return (await (await send(method, path, options)).json()) as Reply;
}

export function get<Reply>(path: string, query?: Parameters, signal?: AbortSignal): Promise<Reply> {
  return call('GET', path, { query, signal });
}

/** A name as part of a path. Its slashes stay. */
export function inPath(name: string): string {
  return name.split('/').map(encodeURIComponent).join('/');
}
