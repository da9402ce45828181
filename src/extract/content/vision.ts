/**
 * Reads a rendered page as a reader sees it. As in VIPS (Cai et al. 2003), the tree is divided from the
 * top down into visual blocks, along columns and changes of background or type size. The block with the
 * most conspicuous text is the content; the others are judged by where they lie from it. What is seen then
 * overrules the markup: a "sidebar" in the middle of the page loses that name.
 */

import type { Box } from '../page-model/boxes.js';
import { boxOf } from '../page-model/boxes.js';
import type { Region, TextBlock } from '../page-model/outline.js';
import { holds, isPartOfBlock, outermost } from '../page-model/outline.js';
import type { Naming } from './naming.js';
import { namingOfName, purposeBits } from './naming.js';

/** The block cannot be seen, floats over the page, or lies in a side column, top band or bottom band. */
export type VisualVeto = 'unseen' | 'floating' | 'margin';

interface View {
  readonly blocks: readonly TextBlock[];
  readonly regions: readonly Region[];
  readonly headline: number;
}

interface Sight {
  readonly namings: readonly Naming[];
  readonly vetoes: readonly (VisualVeto | undefined)[];
}

/** A side column is at most this wide, as a share of the content's width. Wider ones are its equals. */
const SIDE_WIDTH = 0.62;
/** As a share of its parent's width. */
const COLUMN_WIDTH = 0.8;
/** Type under this share of the content's size is small print. */
const SMALL_PRINT = 0.82;
/** How far in pixels a band may lie from the page's top or bottom, and how high it may be. */
const BAND = { gap: 60, height: 600 };
const PLACE_NAMES = purposeBits('navigation', 'header', 'footer', 'aside', 'advert', 'overlay', 'hidden');
/** Tabs and accordions hide content that is one click away. */
const FOLDING = /^details |accordion|collaps|tab-?(?:pane|content)/i;

/** `wordsAt` gives a block's words that could be content. Gives nothing for a page that was not rendered. */
export function sightOf(
  view: View,
  namings: readonly Naming[],
  wordsAt: (block: number) => number,
): Sight | undefined {
  const { blocks, regions, headline } = view;
  const page = regions[0] && boxOf(regions[0].element);
  if (typeof page !== 'object') return undefined;

  const vetoes = Array.from<VisualVeto | undefined>({ length: blocks.length });
  const boxes = regions.map((region) => boxOf(region.element));
  const veto = (reason: VisualVeto, some: readonly Region[]): void => {
    const whole = some.filter((region) => !isPartOfBlock(region, blocks));
    for (const { first, end } of outermost(whole)) vetoes.fill(reason, first, end);
  };
  const floats = (region: Region): boolean => {
    const box = boxes[region.index];
    // Some sites fix the whole page and scroll within it.
    return typeof box === 'object' && box.isFixed && !holds(region, headline) && !fills(box, page);
  };
  const isFolding = foldingRegions(regions);
  veto('floating', regions.filter(floats));
  veto(
    'unseen',
    regions.filter(({ index }) => boxes[index] === 'unseen' && !isFolding[index]),
  );
  // A page that waits for a blocked script to show itself is better read without its looks.
  if (vetoes.every(Boolean)) return undefined;

  const content = mostConspicuous(view, boxes, (block) => (vetoes[block] ? 0 : wordsAt(block)));
  if (!content) return { namings, vetoes };
  const bottom = blocks.reduce((lowest, { region }, row) => {
    const box = boxes[region.index];
    return typeof box === 'object' && !vetoes[row] ? Math.max(lowest, box.top + box.height) : lowest;
  }, 0);
  const seen = [...namings];
  const path = new Set<Region | undefined>();
  for (let region: Region | undefined = content.region; region; region = region.parent) {
    path.add(region);
    if (namings[region.index]!.purposes & PLACE_NAMES) seen[region.index] = namingOfName('<main>');
  }
  const isMargin = (region: Region): boolean => {
    const box = boxes[region.index];
    const isOutside = region.end <= content.region.first || region.first >= content.region.end;
    if (!isOutside || typeof box !== 'object' || !path.has(region.parent) || holds(region, headline)) {
      return false;
    }
    return !box.isFixed && (isBeside(box, content.box) || isBand(box, content.box, bottom));
  };
  veto('margin', regions.filter(isMargin));
  return { namings: seen, vetoes };
}

/** By region: whether it is, or lies in, a tab or an accordion. */
function foldingRegions(regions: readonly Region[]): boolean[] {
  const isFolding: boolean[] = [];
  for (const { element, parent } of regions) {
    const names = `${element.name} ${element.attribs.role} ${element.attribs.class}`;
    isFolding.push((!!parent && isFolding[parent.index]!) || FOLDING.test(names));
  }
  return isFolding;
}

/** The region whose own lines have the most text, counting for more the wider and larger it is set. */
function mostConspicuous(
  { blocks, regions }: View,
  boxes: readonly ReturnType<typeof boxOf>[],
  wordsAt: (block: number) => number,
): { region: Region; box: Box } | undefined {
  const weights = new Float64Array(regions.length);
  const sizes = new Float64Array(regions.length);
  const words = new Float64Array(regions.length);
  blocks.forEach((block, row) => {
    let holder = block.region;
    while (holder.parent && holder.end - holder.first === 1 && !isColumn(holder, boxes)) {
      holder = holder.parent;
    }
    const box = boxes[block.region.index];
    const around = boxes[holder.index];
    if (typeof box !== 'object' || typeof around !== 'object') return;
    weights[holder.index]! += wordsAt(row) * around.width * box.fontSize ** 2;
    sizes[holder.index]! += wordsAt(row) * box.fontSize;
    words[holder.index]! += wordsAt(row);
  });
  const best = weights.reduce((top, weight, index) => (weight > weights[top]! ? index : top), 0);
  if (weights[best] === 0) return undefined;
  return { region: regions[best]!, box: { ...(boxes[best] as Box), fontSize: sizes[best]! / words[best]! } };
}

/** A block that is much narrower than its parent, or set off by its background, stands by itself. */
function isColumn(region: Region, boxes: readonly ReturnType<typeof boxOf>[]): boolean {
  const box = boxes[region.index];
  const outer = boxes[region.parent!.index];
  if (typeof box !== 'object' || typeof outer !== 'object' || !box.isBlock) return false;
  return box.isPainted || box.width < outer.width * COLUMN_WIDTH;
}

function fills(box: Box, page: Box): boolean {
  return box.width * box.height > page.width * page.height * 0.5 && !box.isPainted;
}

function isBeside(box: Box, content: Box): boolean {
  const isApart = box.left >= content.left + content.width - 1 || box.left + box.width <= content.left + 1;
  return isApart && box.width <= content.width * SIDE_WIDTH;
}

function isBand(box: Box, content: Box, bottom: number): boolean {
  const isAtTop = box.top <= BAND.gap && box.top + box.height <= content.top;
  const isBelow = box.top >= content.top + content.height - 1;
  const isAtBottom = isBelow && box.top + box.height >= bottom - BAND.gap;
  const isSetOff = box.isPainted || box.fontSize < content.fontSize * SMALL_PRINT;
  return (isAtTop || isAtBottom) && isSetOff && box.height <= BAND.height && box.width >= content.width;
}
