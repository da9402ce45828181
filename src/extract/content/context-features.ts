/**
 * Describes each block by the scores that the round before gave to the blocks around it: stacked
 * learning (Cohen and Carvalho 2005). Main content comes in one piece, so a doubtful line within it is
 * likely part of it, and a fine paragraph far from it is not.
 */

import type { Region } from '../page-model/outline.js';
import { sizeOf } from '../page-model/outline.js';
import { enclosingGroups } from './block-features.js';
import type { FeatureTable } from './feature-table.js';
import { blockPeers } from './peers.js';
import type { Survey } from './survey.js';

/** A block with no more words does not set the page's top score. */
const SHORT_BLOCK_WORDS = 5;
/** These keep divisors above 0. */
const LEAST_TOP_SCORE = 0.01;
const EXTRA_PEER_WORDS = 0.1;
/** In blocks, before and after. */
const PURITY_REACHES = [4, 15];

export function addContext(table: FeatureTable, survey: Survey, scores: Float32Array): void {
  const { blocks, wordings, words } = survey;
  const count = blocks.length;
  const massAt = (row: number): number => scores[row]! * wordings[row]!.words;
  const mass = survey.sums(massAt);
  const allMass = mass.total + 1;
  const purityBetween = (first: number, end: number): number =>
    mass.between(first, end) / (words.between(first, end) + 1);

  table.add('score', (row) => scores[row]!);
  const topScore = scores.reduce(
    (top, score, row) => (wordings[row]!.words > SHORT_BLOCK_WORDS ? Math.max(top, score) : top),
    LEAST_TOP_SCORE,
  );
  table.add('scoreRank', (row) => scores[row]! / topScore);
  for (const offset of [-2, -1, 1, 2]) table.addShifted(`score${offset}`, scores, offset);
  for (const reach of PURITY_REACHES) {
    table.add(`purity${reach}Before`, (row) => purityBetween(row - reach, row));
    table.add(`purity${reach}After`, (row) => purityBetween(row + 1, row + 1 + reach));
  }
  table.add('massBefore', (row) => mass.between(0, row) / allMass);
  table.add('massAfter', (row) => mass.between(row + 1, count) / allMass);
  table.add(
    'noiseFromHeadline',
    (row) => words.between(survey.headline, row) - mass.between(survey.headline, row),
  );
  table.addConstant('page.mass', mass.total);
  table.addConstant('page.certainty', survey.sums((row) => scores[row]! * massAt(row)).total / allMass);

  let headingScore = -1;
  table.add('headingScore', (row) => {
    const before = headingScore;
    if (blocks[row]!.kind === 'heading') headingScore = scores[row]!;
    return before;
  });

  enclosingGroups(survey).forEach((groups, level) => {
    table.addOf(`group${level}.massShare`, groups, (group) => mass.within(group) / allMass);
    table.addOf(`group${level}.purity`, groups, ({ first, end }) => purityBetween(first, end));
  });

  const peers = blockPeers(survey);
  const peerMass = peers.sums(massAt);
  const peerWords = peers.sums((row) => wordings[row]!.words);
  table.add('peers.purity', (row) => peerMass(row) / (peerWords(row) + EXTRA_PEER_WORDS));
  table.add('peers.massShare', (row) => peerMass(row) / allMass);

  // The core is the one region that would best stand for the main content. Its branches hang off its path.
  const fitOf = (region: Region): number => (2 * mass.within(region)) / (words.within(region) + allMass);
  const core = survey.regions.reduce((best, region) => (fitOf(region) >= fitOf(best) ? region : best));
  const holdsCore = (region: Region): boolean => region.first <= core.first && region.end >= core.end;
  const branches = survey.inherit(-1, (branch, region) =>
    branch < 0 && !holdsCore(region) ? region.index : branch,
  );
  const branchOf = blocks.map(({ region }) => {
    const index = branches[region.index]!;
    return index < 0 ? region : survey.regions[index]!;
  });
  table.addConstant('core.fit', fitOf(core));
  table.add('core.distance', (row) =>
    row < core.first ? row - core.first : Math.max(0, row + 1 - core.end),
  );
  table.add('core.isInside', (row) => +(row >= core.first && row < core.end));
  table.add('core.blocksToEnd', (row) => Math.abs(core.end - row));
  table.addOf('core.stepsUp', branchOf, (branch) => core.depth - branch.depth);
  table.add('core.stepsDown', (row) => blocks[row]!.region.depth - branchOf[row]!.depth);
  table.addOf('branch.blocks', branchOf, sizeOf);
  table.addOf('branch.purity', branchOf, ({ first, end }) => purityBetween(first, end));
  table.addOf('branch.massShare', branchOf, (branch) => mass.within(branch) / allMass);
}
