/** The shipped model of page types, which `bench/train/page-types.ts` builds, and what it reads of a page. */

import { readFileSync } from 'node:fs';
import type { TopicModel } from '../../language/topics/classifier.js';
import { Classifier } from '../../language/topics/classifier.js';
import type { Document } from '../../language/topics/features.js';
import { packagePath } from '../../package/package-path.js';
import type { Content } from '../content/index.js';
import type { Page } from '../page.js';

export const PAGE_TYPES = 'page-types';
export const PAGE_TYPES_FILE = `data/models/${PAGE_TYPES}.json`;

/** The type of a page shows in its start. */
const TEXT_LENGTH = 3000;
/** Shares of the text are rounded up to fifths. */
const SHARE_STEPS = 5;
const PRICE_BLOCK_LENGTH = 40;
/** The parts of an address are counted up to these. */
const MOST_PARTS = { folders: 4, slug: 6 };

let shipped: Classifier | undefined;

export function pageTypeClassifier(): Classifier {
  shipped ??= new Classifier(JSON.parse(readFileSync(packagePath(PAGE_TYPES_FILE), 'utf8')) as TopicModel);
  return shipped;
}

/** A type shows in the markup, the address and the make-up of the content, more than in the words. */
export function pageTypeDocument(page: Page, content: Content): Document {
  const main = content.blocks.filter((block) => block.isMain);
  const length = content.text.length + 1;
  const shareOf = (test: (block: (typeof main)[number]) => boolean): number =>
    Math.ceil(
      (SHARE_STEPS * main.reduce((sum, block) => sum + (test(block) ? block.text.length : 0), 0)) / length,
    );
  const { host, pathname } = new URL(page.url);
  const wordsOf = (address: string): string[] => address.toLowerCase().match(/[a-z]+/g) ?? [];
  const shape = {
    length: Math.round(Math.log2(length)),
    blockLength: Math.round(2 * Math.log2(length / (main.length + 1))),
    links: shareOf((block) => block.linkDensity > 0.5),
    headings: shareOf((block) => block.kind === 'heading'),
    code: shareOf((block) => block.kind === 'code'),
    prices: shareOf((block) => block.text.length < PRICE_BLOCK_LENGTH && /\p{Sc}/u.test(block.text)),
    folders: Math.min(MOST_PARTS.folders, pathname.split('/').filter(Boolean).length),
    slug: Math.min(MOST_PARTS.slug, pathname.split('-').length),
    author: content.author !== undefined,
    date: content.date !== undefined,
  };
  return {
    text: `${content.title ?? ''}\n${content.text.slice(0, TEXT_LENGTH)}`,
    marks: [
      content.markupCues.map((cue) => cue.toString(36)),
      wordsOf(host + pathname),
      content.declaredTypes.map((type) => `@${type}`),
      Object.entries(shape).map(([name, value]) => `${name}=${value}`),
    ],
  };
}
