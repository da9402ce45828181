/**
 * The trained model, which `bench/train/content.ts` builds, and how it scores a page's blocks. Linear models judge
 * each block's words and class names. Boosted trees score it from those cues, its links and its place, and a second
 * set of trees scores it again, knowing the first scores of its neighbours and ancestors.
 */

import { readFileSync } from 'node:fs';
import { packagePath } from '../../package/package-path.js';
import { linkDensityOf } from '../page-model/outline.js';
import { describeBlocks } from './block-features.js';
import { addContext } from './context-features.js';
import type { CueModels, CueScores } from './cues.js';
import type { Forest } from './forest.js';
import { runForest } from './forest.js';
import { blockPeers } from './peers.js';
import type { Survey } from './survey.js';

export interface ContentModel {
  /** The names of the columns that the trees read. */
  readonly features: readonly string[];
  readonly cues: CueModels;
  /** Scores each block by itself. */
  readonly first: Forest;
  /** Scores it again, knowing the first scores of all. */
  readonly second: Forest;
}

export const MODEL_FILE = 'data/models/content.json';

/** The second round is spared the many blocks that scored this low in the first. */
const HOPELESS = 0.02;

/** Scoring takes 2 kB of memory a block, and no page that the model learned from comes near this many. */
export const MOST_SCORED_BLOCKS = 50_000;
/** More links in one slot than a menu has. */
const LONG_LIST = 500;

let shipped: ContentModel | undefined;

export function shippedModel(): ContentModel {
  shipped ??= parseModel(readFileSync(packagePath(MODEL_FILE), 'utf8'));
  return shipped;
}

export function stringifyModel(model: ContentModel): string {
  return JSON.stringify(model, (_key, value: unknown) => (value instanceof Map ? [...value] : value));
}

function parseModel(text: string): ContentModel {
  type Stored = { words: [number, number][]; names: [number, [number, number, ...number[]]][] };
  const { cues, ...model } = JSON.parse(text) as Omit<ContentModel, 'cues'> & { cues: Stored };
  return { ...model, cues: { words: new Map(cues.words), names: new Map(cues.names) } };
}

/** The chance that each block is main content. */
export function scoreBlocks(survey: Survey, cues: CueScores, model: ContentModel): Float32Array {
  if (survey.blocks.length === 0) return new Float32Array(0);
  if (survey.blocks.length > MOST_SCORED_BLOCKS) return scoreByRule(survey);
  const table = describeBlocks(survey, cues);
  const first = runForest(model.first, table.columns, (row) => !survey.vetoes[row]);
  addContext(table, survey, first);
  if (table.names.length !== model.features.length) {
    throw new Error(`${MODEL_FILE} was trained on other features. Run bench/train/content.ts again.`);
  }
  return runForest(model.second, table.columns, (row) => first[row]! >= HOPELESS);
}

/** A huge page is nearly all content, such as one long table. Its menus are its short runs of links. */
function scoreByRule(survey: Survey): Float32Array {
  const peerCount = blockPeers(survey).sums(() => 1);
  return Float32Array.from(survey.blocks, (block, row) =>
    Number(!survey.vetoes[row] && (linkDensityOf(block) < 0.5 || peerCount(row) > LONG_LIST)),
  );
}
