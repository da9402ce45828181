/** Reads an index file by what it holds, whatever its name or media type says. */

import { promisify } from 'node:util';
import { gunzip } from 'node:zlib';
import type { Diagnostic } from '../../diagnostic.js';
import { messageOf, Problem } from '../../problem.js';
import type { Settings } from '../../settings/settings.js';
import type { ListedUrl } from '../../store/pages.js';
import { tooLarge } from '../fetching/fetch-failure.js';
import type { Reply } from '../fetching/reply.js';
import { textOf } from '../fetching/reply.js';
import { Entries } from './entries.js';

export interface IndexFile {
  readonly format: 'list' | 'xml';
  readonly pages: readonly ListedUrl[];
  /** Further index files, as a sitemap index names them. */
  readonly parts: readonly ListedUrl[];
  readonly diagnostics: readonly Diagnostic[];
}

/** Markup, but not a URL in angle brackets. */
const MARKUP = /^\s*<(?!https?:)/i;

/** Throws a `Problem` for a file that is cut off or is no index, since that must not look like an empty one. */
export async function readIndex(
  reply: Omit<Reply, 'status'>,
  limits: Pick<Settings, 'maxIndexBytes' | 'maxProviderUrls'>,
): Promise<IndexFile> {
  const text = textOf(await unpack(reply, limits.maxIndexBytes), reply.headers['content-type']);
  const entries = new Entries(reply.url, limits.maxProviderUrls);
  const format = MARKUP.test(text) ? 'xml' : 'list';
  if (format === 'xml') await (await import('./read-xml.js')).readXml(text, entries);
  else await (await import('./read-list.js')).readList(text, entries);
  return { format, ...entries.finish() };
}

async function unpack({ url, body }: Pick<Reply, 'url' | 'body'>, maxBytes: number): Promise<Buffer> {
  if (body[0] !== 0x1f || body[1] !== 0x8b) return body;
  try {
    return await promisify(gunzip)(body, { maxOutputLength: maxBytes });
  } catch (error) {
    if (error instanceof RangeError) throw tooLarge(url, maxBytes, 'maxIndexBytes');
    throw new Problem('invalid', `${url} is a damaged or cut-off gzip file: ${messageOf(error)}.`);
  }
}
