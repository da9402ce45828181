/** Compares a block with its peers: the blocks and regions that fill the same slot of the page's template. */

import { sizeOf } from '../page-model/outline.js';
import type { FeatureTable } from './feature-table.js';
import type { Survey } from './survey.js';

/** Keeps a rank from being divided by 0. */
const LEAST_TOP_SHARE = 0.001;

/** Sums quantities over the items that share a key. */
export class Peers {
  readonly #setOf: Int32Array;
  readonly #sets: number;

  constructor(keys: readonly number[] | Int32Array) {
    const sets = new Map<number, number>();
    this.#setOf = new Int32Array(keys.length);
    keys.forEach((key, item) => {
      if (!sets.has(key)) sets.set(key, sets.size);
      this.#setOf[item] = sets.get(key)!;
    });
    this.#sets = sets.size;
  }

  /** Gives, for an item, the sum over it and its peers. */
  sums(valueAt: (item: number) => number): (item: number) => number {
    const setOf = this.#setOf;
    const sums = new Float64Array(this.#sets);
    for (let item = 0; item < setOf.length; item++) sums[setOf[item]!]! += valueAt(item);
    return (item) => sums[setOf[item]!]!;
  }
}

export function blockPeers({ blocks, paths }: Survey): Peers {
  return new Peers(blocks.map((block) => paths[block.region.index]!));
}

export function addPeerFeatures(table: FeatureTable, survey: Survey): void {
  const { blocks, regions, prose, words, linkWords } = survey;
  const peers = blockPeers(survey);
  const count = peers.sums(() => 1);
  const peerWords = peers.sums((row) => words.between(row, row + 1));
  const peerLinkWords = peers.sums((row) => linkWords.between(row, row + 1));
  const peerProse = peers.sums((row) => prose.between(row, row + 1));
  table.add('peers', count);
  table.add('peers.words', (row) => peerWords(row) / count(row));
  table.add('peers.linkDensity', (row) => peerLinkWords(row) / (peerWords(row) + 1));
  const wordShare = table.add('peers.wordShare', (row) => peerWords(row) / (words.total + 1));
  const proseShare = table.add('peers.proseShare', (row) => peerProse(row) / (prose.total + 1));
  const mostProse = proseShare.reduce((most, share) => Math.max(most, share), LEAST_TOP_SHARE);
  const mostWords = wordShare.reduce((most, share) => Math.max(most, share), LEAST_TOP_SHARE);
  table.add('peers.proseRank', (row) => proseShare[row]! / mostProse);
  table.add('peers.wordRank', (row) => wordShare[row]! / mostWords);
  table.addConstant('page.topPeersShare', mostProse);

  // A record is a region of several blocks that has two or more peers: a post, a product's card, a teaser.
  const regionPeers = new Peers(survey.paths);
  const records = regionPeers.sums((index) => +(sizeOf(regions[index]!) > 1));
  const recordWords = regionPeers.sums((index) => words.within(regions[index]!));
  const recordProse = regionPeers.sums((index) => prose.within(regions[index]!));
  const nearest = survey.inherit(0, (outer, region) =>
    sizeOf(region) > 1 && records(region.index) > 2 ? region.index : outer,
  );
  const recordOf = blocks.map(({ region }) => nearest[region.index]!);
  const addOfRecord = (name: string, valueOf: (record: number) => number): void =>
    table.addOf(`records.${name}`, recordOf, (record) => (record === 0 ? -1 : valueOf(record)));
  addOfRecord('count', records);
  addOfRecord('words', (record) => recordWords(record) / records(record));
  addOfRecord('wordShare', (record) => recordWords(record) / (words.total + 1));
  addOfRecord('proseShare', (record) => recordProse(record) / (prose.total + 1));
}
