/** The SPARQL 1.1 Protocol, as a client. The operator names the endpoint, so it does not pass the address guard. */
import { RESULT_MEDIA_TYPES } from '../../api/sparql.js';
import { outage } from '../../outage.js';

export const SERVICE = 'The SPARQL server (sparqlEndpoint)';

/** The statuses with which the protocol refuses a request. Any other failure is no fault of the request. */
const REFUSALS = new Set([400, 500]);

export interface EndpointReply {
  readonly status: number;
  readonly headers: Headers;
  readonly text: string;
  /** The server's first line, if it refused. */
  readonly refusal: string | undefined;
}

export async function post(
  endpoint: string,
  parameters: Record<string, string>,
  { accept = RESULT_MEDIA_TYPES.json, signal }: { accept?: string; signal: AbortSignal },
): Promise<EndpointReply> {
  const url = new URL(endpoint);
  const account = Buffer.from(decodeURIComponent(`${url.username}:${url.password}`)).toString('base64');
  const login = url.username && { authorization: `Basic ${account}` };
  url.username = url.password = '';
  try {
    const body = new URLSearchParams(parameters);
    const response = await fetch(url, { method: 'POST', headers: { accept, ...login }, body, signal });
    const { ok, status, headers } = response;
    const text = await response.text();
    if (!ok && !REFUSALS.has(status)) throw new Error(`it answered ${status}`);
    return { status, headers, text, refusal: ok ? undefined : text.split('\n', 1)[0]!.slice(0, 300) };
  } catch (error) {
    signal.throwIfAborted();
    throw outage(SERVICE, (error as Error).cause ?? error);
  }
}
