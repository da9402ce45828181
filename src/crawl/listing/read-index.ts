/** Reads an index file by what it holds, whatever its name or media type says. */

import { promisify } from 'node:util';
import { gunzip } from 'node:zlib';
import { Problem } from '../../problems/problem.js';
import type { Settings } from '../../settings/settings.js';
import type { KeptBody } from '../../store/bodies.js';
import { tooLarge } from '../fetching/fetch-failure.js';
import { rdfTypeIn } from '../fetching/rdf-content.js';
import type { Reply } from '../fetching/reply.js';
import { textOf } from '../fetching/reply.js';
import type { Findings } from './entries.js';
import { Entries } from './entries.js';

export interface IndexFile extends Findings {
  /** A feed shows only the newest of its pages. */
  readonly isFeed: boolean;
  /** RDF is left to the extraction workers, so there are no findings yet. */
  readonly catalogue?: KeptBody;
}

/** Markup, but not a URL in angle brackets. */
const MARKUP = /^\s*<(?!https?:)/i;

/**
 * Throws a `Problem` for a file that is cut off or is no index, since that must not look like an empty one.
 * A provider's `own` file may be written by hand, while one that another file names is a `part`, and a sitemap.
 */
export async function readIndex(
  reply: Pick<Reply, 'url' | 'headers' | 'body'>,
  limits: Pick<Settings, 'maxIndexBytes' | 'maxProviderUrls'>,
  role: 'own' | 'part' = 'own',
): Promise<IndexFile> {
  const { url, headers } = reply;
  const text = textOf(await unpack(reply, limits.maxIndexBytes), headers['content-type']);
  const entries = new Entries(url, limits.maxProviderUrls);
  const rdfType = rdfTypeIn(text);
  if (rdfType) {
    const catalogue = { url, body: Buffer.from(text), contentType: `${rdfType}; charset=utf-8` };
    return { isFeed: false, catalogue, ...entries.finish() };
  }
  if (MARKUP.test(text)) {
    const { isFeed } = await (await import('./read-xml.js')).readXml(text, entries);
    return { isFeed, ...entries.finish() };
  }
  const { readList, requirePlainList } = await import('./read-list.js');
  if (role === 'part') requirePlainList(text, entries);
  await readList(text, entries);
  return { isFeed: false, ...entries.finish() };
}

async function unpack({ url, body }: Pick<Reply, 'url' | 'body'>, maxBytes: number): Promise<Buffer> {
  if (body[0] !== 0x1f || body[1] !== 0x8b) return body;
  try {
    return await promisify(gunzip)(body, { maxOutputLength: maxBytes });
  } catch (error) {
    if (error instanceof RangeError) throw tooLarge(url, maxBytes, 'maxIndexBytes');
    throw new Problem('invalid', `${url} is a damaged or cut-off gzip file.`);
  }
}
