/** The labelled sites of a wrapper data set: a folder for each, with `gold.jsonl` and `pages/`. */

import { existsSync, mkdtempSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { LearnRequest, Options, WrapperTrial } from 'ontoloom';
import { Ontoloom } from 'ontoloom';
import { decodeText } from '../../dist/text/decode-text.js';
import { readJsonLines } from '../data-sets.js';

export interface LabelledPage {
  readonly id: string;
  readonly url: string;
  readonly body: string;
}

export interface Site {
  readonly name: string;
  readonly pages: readonly LabelledPage[];
  /** The values of the first pages, as examples. No other answers are read. */
  readonly examples: (count: number) => NonNullable<LearnRequest['examples']>;
}

/** A value is a text, or an item of a list with fields of its own. */
export type Fields = WrapperTrial['pages'][number]['items'][number];

/** What a wrapper read from one page. */
export interface Reading {
  readonly site: string;
  readonly id: string;
  readonly fields: Fields;
}

export function* sitesIn(folder: string): Generator<Site> {
  for (const name of readdirSync(folder).sort()) {
    const gold = join(folder, name, 'gold.jsonl');
    if (!existsSync(gold)) continue;
    const lines = readJsonLines<{ id: string; url?: string; fields: Record<string, string[]> }>(gold);
    const pages = lines.map(({ id, url }) => ({
      id,
      url: new URL(url ?? id, 'https://example.org/').href,
      body: decodeText(readFileSync(join(folder, name, 'pages', `${id}.html`))),
    }));
    const examples = (count: number) =>
      lines.slice(0, count).map(({ fields }, index) => ({ url: pages[index]!.url, values: fields }));
    yield { name, pages, examples };
  }
}

/** Runs `work` on an empty knowledge base that is removed afterwards. */
export async function* withOntoloom<Item>(
  work: (loom: Ontoloom) => AsyncIterable<Item>,
  options: Options = {},
): AsyncGenerator<Item> {
  const data = mkdtempSync(join(tmpdir(), 'ontoloom-'));
  const loom = await Ontoloom.open({ data, offline: true, logLevel: 'error', ...options });
  try {
    yield* work(loom);
  } finally {
    await loom.close();
    rmSync(data, { recursive: true });
  }
}

/** Learns from each site's first pages, or drafts a wrapper if `count` is 0, and reads all its pages. */
export function learnAndRead(folder: string, count: number): AsyncGenerator<Reading> {
  return withOntoloom(async function* (loom) {
    for (const { name, pages, examples } of sitesIn(folder)) {
      const given = pages.map(({ url, body }) => ({ url, body }));
      const trial = await loom.wrappers
        .learn({ name: 'item', examples: examples(count), pages: given })
        .catch((error: Error) => {
          console.error(`${name}: ${error.message}`);
        });
      for (const [index, { id }] of pages.entries()) {
        yield { site: name, id, fields: trial?.pages[index]?.items[0] ?? {} };
      }
    }
  });
}
