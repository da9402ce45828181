/** The public sets of pages whose main content is labelled. */

import { isUtf8 } from 'node:buffer';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { PageInput } from '../../dist/extract/page.js';
import { readJsonLines } from '../data-sets.js';

export const CONTENT_SETS = ['aeb', 'trafilatura', 'wcxb'] as const;

/** A line of `gold.jsonl`. The answer is either the whole `text`, or snippets to keep and to drop. */
export interface GoldPage {
  readonly id: string;
  readonly url: string;
  readonly site: string;
  readonly type?: string;
  readonly text?: string;
  readonly with?: readonly string[];
  readonly without?: readonly string[];
}

export function readGold(folder: string): GoldPage[] {
  return readJsonLines<GoldPage>(join(folder, 'gold.jsonl'));
}

export function readPage(folder: string, { id, url }: Pick<GoldPage, 'id' | 'url'>): PageInput {
  const body = readFileSync(join(folder, 'pages', `${id}.html`));
  // Two of the sets were saved as UTF-8 whatever their pages declare.
  const contentType = isUtf8(body) ? 'text/html; charset=utf-8' : 'text/html';
  return { url: URL.canParse(url) ? url : `https://example.org/${id}`, body, contentType };
}
