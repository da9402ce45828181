/**
 * Parents from links alone, by a random walk with restart (Weninger, Zhai and Han, 2012): a reader starts
 * at the home page, follows links at random, and now and then starts again. A page's parent is the page
 * from which the reader most often reaches it.
 */

import type { SitePages } from './site-pages.js';
import type { Vote, Votes } from './votes.js';

/** High, so that the walk stays near the top, and a page's children send little back to it. */
const RESTART = 0.5;
/** What is left to spread halves at each round. */
const ROUNDS = 20;
/** Below any list or folder: it decides only where they are silent, or tie. */
const WALK_VOTE: Vote = { kind: 'walk', weight: 0.05 };

export function castWalkVotes({ all, root }: SitePages, votes: Votes): void {
  const links = all.map((page) => [...page.links.keys()]);
  for (const { page, parent, named } of votes.all) {
    if (named.some((vote) => vote.isMenu) && !parent.links.has(page.index)) {
      links[parent.index]!.push(page.index);
    }
  }
  const visits = visitsFrom(root.index, links);
  const bestFlows = new Float64Array(all.length);
  const bestSources = new Int32Array(all.length);
  for (const [from, targets] of links.entries()) {
    const flow = visits[from]! / targets.length;
    for (const to of targets) {
      if (flow <= bestFlows[to]!) continue;
      bestFlows[to] = flow;
      bestSources[to] = from;
    }
  }
  for (const page of all) {
    if (bestFlows[page.index]! > 0) votes.cast(page, all[bestSources[page.index]!]!, WALK_VOTE);
  }
}

/** Pages are known by their indexes. */
function visitsFrom(root: number, links: readonly (readonly number[])[]): Float64Array {
  let visits = new Float64Array(links.length);
  for (let round = 0; round < ROUNDS; round++) {
    const next = new Float64Array(links.length);
    next[root] = RESTART;
    for (let from = 0; from < links.length; from++) {
      const flow = ((1 - RESTART) * visits[from]!) / links[from]!.length;
      if (flow > 0) for (const to of links[from]!) next[to]! += flow;
    }
    visits = next;
  }
  return visits;
}
