/** Everything about a page that scoring needs and that no model has a say in. */

import { mix } from '../../text/hashing.js';
import type { Region, TextBlock } from '../page-model/outline.js';
import { isPartOfBlock, linkDensityOf, outlineOf, sizeOf } from '../page-model/outline.js';
import type { Page } from '../page.js';
import type { Declarations } from './declarations.js';
import { declarationsOf } from './declarations.js';
import { commentsOf, frameOf } from './landmarks.js';
import type { Naming } from './naming.js';
import { namingsOf } from './naming.js';
import { RangeSums } from './range-sums.js';
import type { Signs } from './signs.js';
import { signsOf } from './signs.js';
import type { SiteTemplate } from './template.js';
import { repeatsIn } from './template.js';
import type { VisualVeto } from './vision.js';
import { sightOf } from './vision.js';
import type { Wording } from './wording.js';
import { wordingOf } from './wording.js';

/** A block needs about this many words outside links before it reads as running text. */
const PROSE_WORDS = 8;
/** An `h1` passes the least score by its bonus alone. */
const HEADLINE = { leastScore: 0.7, h1Bonus: 0.75 };

/** The block repeats across the site, is marked as frame or comments, or is ruled out by its looks. */
export type Veto = 'template' | 'landmark' | VisualVeto;

export class Survey {
  readonly url: URL;
  readonly blocks: readonly TextBlock[];
  readonly regions: readonly Region[];
  readonly declarations: Declarations;
  readonly signs: Signs;
  /** By block. */
  readonly wordings: readonly Wording[];
  /** By region. */
  readonly namings: readonly Naming[];
  /** By region: a hash of the shapes from the root down, equal for regions in the same slot of a template. */
  readonly paths: Int32Array;
  /** By region: the nearest ancestor that has more blocks, or the root. */
  readonly groups: Region[] = [];
  /** By block: why it is noise whatever the model says. */
  readonly vetoes: readonly (Veto | undefined)[];
  readonly words: RangeSums;
  readonly linkWords: RangeSums;
  readonly prose: RangeSums;
  /** The block that is most likely the page's own heading, or -1. */
  readonly headline: number;

  constructor(page: Page, template?: SiteTemplate) {
    const { blocks, regions, descriptors } = outlineOf(page.root);
    this.url = new URL(page.url);
    this.blocks = blocks;
    this.regions = regions;
    this.declarations = declarationsOf(descriptors);
    this.signs = signsOf(this.url, this.declarations.types);
    this.wordings = blocks.map((block) => wordingOf(block.text));
    const namings = namingsOf(regions.map((region) => region.element));
    this.paths = new Int32Array(regions.length);
    for (const region of regions) {
      const { index, parent } = region;
      // The classes of `html` and `body` differ from page to page of one template.
      this.paths[index] = region.depth < 2 ? 0 : mix(this.paths[parent!.index]!, namings[index]!.shape);
      this.groups.push(
        parent && sizeOf(parent) === sizeOf(region) ? this.groups[parent.index]! : (parent ?? region),
      );
    }

    const wordsAt = (index: number): number => this.wordings[index]!.words;
    const linkWordsAt = (index: number): number => wordsAt(index) * linkDensityOf(blocks[index]!);
    this.words = this.sums(wordsAt);
    this.linkWords = this.sums(linkWordsAt);
    const repeats = template ? repeatsIn(this, template) : [];
    this.headline = this.#findHeadline(repeats);

    const ownWordsAt = (index: number): number => (repeats[index] ? 0 : wordsAt(index) - linkWordsAt(index));
    const proseAt = (index: number): number => Math.max(0, ownWordsAt(index) - PROSE_WORDS);
    const sight = sightOf(this, namings, ownWordsAt);
    this.namings = sight?.namings ?? namings;
    const vetoes = blocks.map((_, index): Veto | undefined =>
      repeats[index] ? 'template' : sight?.vetoes[index],
    );
    for (const region of [...frameOf(this, this.sums(proseAt)), ...commentsOf(this)]) {
      if (!isPartOfBlock(region, blocks)) vetoes.fill('landmark', region.first, region.end);
    }
    this.vetoes = vetoes;
    this.prose = this.sums((index) => (vetoes[index] ? 0 : proseAt(index)));
  }

  sums(valueAt: (block: number) => number): RangeSums {
    return new RangeSums(this.blocks.length, valueAt);
  }

  /** Hands a value down the tree: each region's follows from its parent's. */
  inherit(start: number, step: (inherited: number, region: Region) => number): Float32Array {
    const values = new Float32Array(this.regions.length);
    for (const region of this.regions) {
      values[region.index] = step(region.parent ? values[region.parent.index]! : start, region);
    }
    return values;
  }

  /** The heading that is most like the declared title. An `h1` wins where none is. */
  #findHeadline(repeats: readonly boolean[]): number {
    const titleWords = new Set(wordingOf(this.declarations.titles.join(' ')).opening);
    let headline = -1;
    let best = HEADLINE.leastScore;
    this.blocks.forEach(({ element, kind }, index) => {
      if (kind !== 'heading' || repeats[index]) return;
      const { opening } = this.wordings[index]!;
      const shared = opening.filter((word) => titleWords.has(word)).length;
      const score = shared / (opening.length + 1) + (element.name === 'h1' ? HEADLINE.h1Bonus : 0);
      if (score <= best) return;
      best = score;
      headline = index;
    });
    return headline;
  }
}
