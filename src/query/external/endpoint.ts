/** The SPARQL 1.1 Protocol, as a client. The operator names the endpoint, so it does not pass the address guard. */

import { RESULT_MEDIA_TYPES } from '../../api/sparql.js';
import { outage } from '../../outage.js';
import type { Term } from '../../rdf/term.js';
import { valueOf } from '../../rdf/term.js';

export const SERVICE = 'The SPARQL server (sparqlEndpoint)';

export interface EndpointReply {
  readonly status: number;
  readonly headers: Headers;
  readonly text: string;
  /** The server's first line, if it refused. */
  readonly refusal: string | undefined;
}

/** Sends parameters as a form, and a `Blob` as it is. Answers are asked for as TSV, which Virtuoso writes fastest. */
export async function post(
  endpoint: string,
  content: Record<string, string> | Blob,
  signal?: AbortSignal,
): Promise<EndpointReply> {
  const url = new URL(endpoint);
  const account = Buffer.from(decodeURIComponent(`${url.username}:${url.password}`)).toString('base64');
  const login = url.username && { authorization: `Basic ${account}` };
  url.username = url.password = '';
  try {
    const response = await fetch(url, {
      method: 'POST',
      headers: { accept: RESULT_MEDIA_TYPES.tsv, ...login },
      body: content instanceof Blob ? content : new URLSearchParams(content),
      signal,
    });
    const { ok, status, headers } = response;
    const text = await response.text();
    // The protocol refuses a request with 4xx or 500. Any other failure is no fault of the request.
    if (status > 500) throw new Error(`it answered ${status}`);
    const refusal = ok ? undefined : `${status} ${text.split('\n', 1)[0]!.slice(0, 300)}`;
    return { status, headers, text, refusal };
  } catch (error) {
    signal?.throwIfAborted();
    throw outage(SERVICE, (error as Error).cause ?? error);
  }
}

/** One for each row of an answer. */
export function linesOf({ headers, text, refusal }: EndpointReply): string[] {
  if (refusal !== undefined) throw outage(SERVICE, `it answered ${refusal}`);
  if (!headers.get('content-type')?.startsWith(RESULT_MEDIA_TYPES.tsv)) {
    throw outage(SERVICE, 'it gives no SPARQL results');
  }
  return text.split('\n').slice(1, -1);
}

/** Each is an IRI's address or a literal's text, and empty where nothing is bound. */
export function cellsOf(line: string): string[] {
  return line.split('\t').map((cell) => {
    if (cell[0] === '"') return valueOf(cell as Term);
    // Virtuoso escapes an apostrophe in an IRI.
    return cell[0] === '<' ? valueOf(`"${cell.slice(1, -1)}"`) : cell;
  });
}
