/**
 * Describes each block for the first round of scoring. The signals are the literature's: link and text
 * density with those of the neighbours (Kohlschütter et al. 2010), text-to-tag ratio (Weninger et al.
 * 2010), density summed up the tree (Sun et al. 2011), position, and semantic tags and names.
 */

import type { BlockKind, Region } from '../page-model/outline.js';
import { holds, isPartOfBlock, linkDensityOf, sizeOf } from '../page-model/outline.js';
import type { CueScores } from './cues.js';
import { GENRES } from './cues.js';
import { FeatureTable } from './feature-table.js';
import { PURPOSES } from './naming.js';
import { addPeerFeatures } from './peers.js';
import type { Survey } from './survey.js';
import { wordingOf } from './wording.js';

const KINDS: readonly BlockKind[] = ['heading', 'list-item', 'cell', 'code'];
/** Passing over smaller changes keeps a deep nest of one name from being filled at every level. */
const NARROWNESS_STEP = 0.01;
const COPYRIGHT = /©|[Cc]opyright|ights [Rr]eserved/;
const COPYRIGHT_LINE_WORDS = 40;
/** How many blocks on either side are nearby. */
const ECHO_REACH = 5;
/** Keeps the narrowness of a region with all of the page's text above 0. */
const FULL_NARROWNESS = 1.01;
/** A region's purity counts in full from a narrowness of one third on. */
const NARROWNESS_GAIN = 3;
/** What is left of a region's purity one level further in. */
const PURITY_DECAY = 0.7;
/** A block is in a comment or review if a region named as one is narrower than this. */
const NAMED_NARROWNESS = 0.3;
/** Stands in for a genre's score in all other blocks. */
const EXTREME_GENRE_SCORE = 10;

export function describeBlocks(survey: Survey, cues: CueScores): FeatureTable {
  const table = new FeatureTable(survey.blocks.length);
  addText(table, survey, cues);
  addEchoes(table, survey);
  addPosition(table, survey);
  addNames(table, survey, cues);
  addGroups(table, survey, cues);
  addPeerFeatures(table, survey);
  addPage(table, survey);
  addGenres(table, cues);
  return table;
}

function addText(table: FeatureTable, survey: Survey, cues: CueScores): void {
  const { blocks, wordings } = survey;
  const withNeighbours = {
    words: table.add('words', (row) => wordings[row]!.words),
    linkDensity: table.add('linkDensity', (row) => linkDensityOf(blocks[row]!)),
    wordCues: table.add('wordCues', (row) => cues.words[row]!),
    ending: table.add('ending', (row) => wordings[row]!.ending),
    tags: table.add('tags', (row) => blocks[row]!.tags),
    images: table.add('images', (row) => blocks[row]!.images),
  };
  for (const [name, column] of Object.entries(withNeighbours)) {
    table.addShifted(`previous.${name}`, column, -1);
    table.addShifted(`next.${name}`, column, 1);
  }
  for (const count of ['capitals', 'digits', 'commas', 'stops', 'prices', 'symbols'] as const) {
    table.add(count, (row) => wordings[row]![count] / blocks[row]!.text.length);
  }
  for (const kind of KINDS) table.add(kind, (row) => +(blocks[row]!.kind === kind));
  table.add(
    'copyright',
    (row) => +(wordings[row]!.words < COPYRIGHT_LINE_WORDS && COPYRIGHT.test(blocks[row]!.text)),
  );
  table.add('isParagraph', (row) => +(blocks[row]!.element.name === 'p'));
  table.add('emphasis', (row) => blocks[row]!.emphasisLength / blocks[row]!.text.length);
  table.add('links', (row) => blocks[row]!.links);
  table.add('linkReach', (row) => reachOf(blocks[row]!.href, survey.url.host));
  table.add('textPerTag', (row) => wordings[row]!.words / (blocks[row]!.tags + 1));

  let headingCues = 0;
  table.add('headingCues', (row) => {
    if (blocks[row]!.kind === 'heading') headingCues = cues.words[row]!;
    return headingCues;
  });
}

/** From no link, over one within the page and one within the site, to one that leaves it. */
function reachOf(href: string | undefined, host: string): number {
  if (href === undefined) return 0;
  if (href.startsWith('#') || href.startsWith('javascript:')) return 1;
  return href.includes('//') && !href.includes(host) ? 3 : 2;
}

/** How a block repeats the title, the description and other blocks. */
function addEchoes(table: FeatureTable, survey: Survey): void {
  const { wordings, declarations } = survey;
  const description = declarations.meta.get('description') ?? declarations.meta.get('og:description');
  for (const [name, text = ''] of Object.entries({ title: declarations.titles[0], description })) {
    const words = new Set(wordingOf(text).opening);
    const echo = table.add(`${name}Echo`, (row) => {
      const { opening } = wordings[row]!;
      let shared = 0;
      for (const word of opening) if (words.has(word)) shared++;
      return shared / (opening.length + 2);
    });
    const echoes = survey.sums((row) => echo[row]!);
    table.add(`${name}EchoNearby`, (row) => echoes.between(row - ECHO_REACH, row + ECHO_REACH + 1));
  }
  const copies = new Map<number, number>();
  table.add('earlierCopies', (row) => {
    const earlier = copies.get(wordings[row]!.hash) ?? 0;
    copies.set(wordings[row]!.hash, earlier + 1);
    return earlier;
  });
  table.add('copies', (row) => copies.get(wordings[row]!.hash)!);
}

function addPosition(table: FeatureTable, { blocks, prose, words, linkWords, headline }: Survey): void {
  const allProse = prose.total + 1;
  table.add('position', (row) => row / blocks.length);
  table.add('proseBefore', (row) => prose.between(0, row) / allProse);
  table.add('proseAfter', (row) => prose.between(row + 1, blocks.length) / allProse);
  table.add('blocksFromHeadline', (row) => (headline < 0 ? -1000 : row - headline));
  table.add('proseFromHeadline', (row) => prose.between(headline, row));
  table.add('linksFromHeadline', (row) => linkWords.between(headline, row));
  for (const reach of [3, 10]) {
    table.add(`prose${reach}Before`, (row) => prose.between(row - reach, row));
    table.add(`prose${reach}After`, (row) => prose.between(row + 1, row + 1 + reach));
    table.add(
      `links${reach}Around`,
      (row) =>
        linkWords.between(row - reach, row + reach + 1) / (words.between(row - reach, row + reach + 1) + 1),
    );
  }
}

function addNames(table: FeatureTable, survey: Survey, cues: CueScores): void {
  const { blocks, namings, prose, words, headline } = survey;
  const addInherited = (
    name: string,
    start: number,
    step: (inherited: number, region: Region) => number,
  ): void => {
    const values = survey.inherit(start, step);
    table.add(name, (row) => values[blocks[row]!.region.index]!);
  };
  // A name on a wrapper of the whole page, such as `has-sidebar`, says little about the text in it.
  const narrowness = survey.inherit(0, (_, region) => {
    if (region.depth < 2) return 0;
    const rest =
      FULL_NARROWNESS - (prose.within(region) + words.within(region)) / (prose.total + words.total + 1);
    return headline < 0 || holds(region, headline) ? rest : 0.5 + rest / 2;
  });
  const columns = PURPOSES.map((purpose) => table.addConstant(purpose, 0));
  for (const region of survey.regions) {
    if (isPartOfBlock(region, blocks)) continue;
    const { index, first, end } = region;
    for (let bits = namings[index]!.purposes; bits !== 0; bits &= bits - 1) {
      const column = columns[31 - Math.clz32(bits & -bits)]!;
      if (narrowness[index]! > column[first]! + NARROWNESS_STEP) column.fill(narrowness[index]!, first, end);
    }
  }

  const purityOf = ({ index }: Region): number =>
    cues.purity[index]! * Math.min(1, NARROWNESS_GAIN * narrowness[index]!);
  table.add('purity', (row) => cues.purity[blocks[row]!.region.index]!);
  addInherited('worstPurity', 0, (worst, region) => Math.min(worst, purityOf(region)));
  addInherited('bestPurity', 0, (best, region) => Math.max(best, purityOf(region)));
  addInherited('summedPurity', 0, (sum, region) => sum + purityOf(region));
  addInherited('nearPurity', 0, (sum, region) => PURITY_DECAY * sum + purityOf(region));
  const fitOf = (region: Region): number =>
    cues.fit[region.index]! + Math.log((prose.within(region) + 1) / (prose.total + 1));
  const bestFit = survey.regions.reduce((best, region) => Math.max(best, fitOf(region)), -10);
  addInherited('fit', -10, (best, region) => Math.max(best, fitOf(region)));
  addInherited('fitBehindBest', -10, (best, region) => Math.max(best, fitOf(region) - bestFit));
  addInherited('sharedWithHeadline', 0, (share, region) =>
    holds(region, headline) ? narrowness[region.index]! : share,
  );
  addInherited('stepsFromHeadline', 0, (steps, region) =>
    holds(region, headline) ? 0 : steps + +(sizeOf(region) < sizeOf(region.parent ?? region)),
  );
}

/** For each block, its three nearest enclosing regions that each add more blocks. */
export function enclosingGroups({ blocks, groups }: Survey): Region[][] {
  const first = blocks.map(({ region }) => (sizeOf(region) > 1 ? region : groups[region.index]!));
  const second = first.map((region) => groups[region.index]!);
  return [first, second, second.map((region) => groups[region.index]!)];
}

function addGroups(table: FeatureTable, survey: Survey, cues: CueScores): void {
  const { blocks, wordings, words, linkWords, prose } = survey;
  const tags = survey.sums((row) => blocks[row]!.tags);
  const images = survey.sums((row) => blocks[row]!.images);
  const fields = survey.sums((row) => blocks[row]!.fields);
  const wordCues = survey.sums((row) => cues.words[row]!);
  const prices = survey.sums((row) => Math.min(1, wordings[row]!.prices));
  enclosingGroups(survey).forEach((groups, level) => {
    const add = (name: string, valueOf: (group: Region) => number): void =>
      table.addOf(`group${level}.${name}`, groups, valueOf);
    add('blocks', sizeOf);
    add('proseShare', (group) => prose.within(group) / (prose.total + 1));
    add('wordShare', (group) => words.within(group) / (words.total + 1));
    add('wordsPerBlock', (group) => words.within(group) / sizeOf(group));
    add('linkDensity', (group) => linkWords.within(group) / (words.within(group) + 1));
    add('textPerTag', (group) => words.within(group) / (tags.within(group) + 1));
    add('images', (group) => images.within(group) / sizeOf(group));
    add('fields', (group) => fields.within(group) / sizeOf(group));
    add('prices', (group) => prices.within(group) / sizeOf(group));
    add('wordCues', (group) => wordCues.within(group) / sizeOf(group));
    add('firstWordCues', (group) => cues.words[group.first]!);
    table.add(`group${level}.position`, (row) => (row - groups[row]!.first + 0.5) / sizeOf(groups[row]!));
  });
  table.addConstant('page.prices', prices.total);
}

function addGenres(table: FeatureTable, { genres }: CueScores): void {
  for (const genre of GENRES) table.addConstant(`genre.${genre}`, genres[genre]);
  // Comments are the content of a forum and noise elsewhere. Shallow trees need that spelt out.
  const comment = table.column('comment');
  const review = table.column('review');
  table.add('commentOnForum', (row) =>
    comment[row]! > NAMED_NARROWNESS ? genres.forum : EXTREME_GENRE_SCORE,
  );
  table.add('reviewOnProduct', (row) =>
    review[row]! > NAMED_NARROWNESS ? genres.product : -EXTREME_GENRE_SCORE,
  );
}

function addPage(table: FeatureTable, { signs, prose, words }: Survey): void {
  for (const [sign, isGiven] of Object.entries(signs)) table.addConstant(sign, +isGiven);
  table.addConstant('page.prose', prose.total);
  table.addConstant('page.proseShare', prose.total / (words.total + 1));
}
