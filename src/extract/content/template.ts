/**
 * Learns a site's template: pages are grouped by their structure, and text that stands in the same place
 * on most pages of a group is noise (after Yi, Liu and Li's site style tree, 2003).
 */

import { mix } from '../../text/hashing.js';
import type { Region, TextBlock } from '../page-model/outline.js';
import { linkDensityOf } from '../page-model/outline.js';
import { groupByStructure } from '../page-model/templates.js';
import type { Wording } from './wording.js';

/** Hashes of a place and a text, in rising order. */
export type SiteTemplate = readonly number[];

/** The part of a survey that templates read. */
interface Layout {
  readonly blocks: readonly TextBlock[];
  readonly regions: readonly Region[];
  readonly wordings: readonly Wording[];
  readonly paths: Int32Array;
}

/** The frame of a page lies this near the root; deeper down, structure follows the content. */
const FRAME_DEPTH = 4;
/** Pages that share this much of their frames are of one group. */
const SAME_GROUP = 0.25;
/** Two pages may be two versions of one text. */
const LEAST_PAGES = 3;
const LEAST_SHARE = 0.6;
/** Shorter text that repeats is often a label within the content, such as "Price" or "See also". */
const LABEL_WORDS = 6;

export function learnTemplate(sample: readonly Layout[]): SiteTemplate | undefined {
  const noise = groupByStructure(withoutCopies(sample), frameOf, SAME_GROUP).flatMap((group) => {
    const counts = new Map<number, number>();
    for (const page of group) {
      for (const key of new Set(keysOf(page))) if (key) counts.set(key, (counts.get(key) ?? 0) + 1);
    }
    const least = Math.max(LEAST_PAGES, group.length * LEAST_SHARE);
    return [...counts].filter(([, count]) => count >= least).map(([key]) => key);
  });
  return noise.length > 0 ? [...new Set(noise)].sort((one, other) => one - other) : undefined;
}

const lookups = new WeakMap<SiteTemplate, ReadonlySet<number>>();

/** Which of a page's blocks belong to the template. None do, if the page has nothing else to say. */
export function repeatsIn(page: Layout, template: SiteTemplate): boolean[] {
  const noise = lookups.get(template) ?? new Set(template);
  lookups.set(template, noise);
  const repeats = keysOf(page).map((key) => noise.has(key));
  return repeats.every(Boolean) ? [] : repeats;
}

/** A key for each block, or 0 for one that may repeat and still be content. */
function keysOf({ blocks, wordings, paths }: Layout): number[] {
  return blocks.map((block, row) => {
    const { words, hash } = wordings[row]!;
    const isLabel = words < LABEL_WORDS && linkDensityOf(block) < 0.5;
    const isData = block.kind === 'code' || (isLabel && block.element.name !== 'h1');
    return isData ? 0 : mix(paths[block.region.index]!, hash);
  });
}

/** One page under several addresses must not make its own text look like a template. */
function withoutCopies(sample: readonly Layout[]): Layout[] {
  const digestOf = (page: Layout): number => page.wordings.reduce((digest, { hash }) => mix(digest, hash), 0);
  return [...new Map(sample.map((page) => [digestOf(page), page])).values()];
}

function frameOf({ regions, paths }: Layout): Set<number> {
  return new Set(regions.filter(({ depth }) => depth <= FRAME_DEPTH).map(({ index }) => paths[index]!));
}
