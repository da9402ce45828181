/**
 * Parents from links alone, by a random walk with restart (Weninger, Zhai and Han, 2012): a reader starts
 * at the home page, follows links at random, and now and then starts again. A page's parent is the page
 * from which the reader most often reaches it.
 */
import type { SitePage, SitePages } from './site-pages.js';
import type { Votes } from './votes.js';

/** High, so that the walk stays near the top, and a page's children send little back to it. */
const RESTART = 0.5;
/** What is left to spread halves at each round. */
const ROUNDS = 20;
/** Below any list or folder: it decides only where they are silent, or tie. */
const WALK_WEIGHT = 0.05;

export function castWalkVotes(pages: SitePages, votes: Votes): void {
  const targets = pages.all.map((page) => [...page.links.keys()]);
  for (const { page, parent, named } of votes.all) {
    if (named.some((vote) => vote.isMenu) && !parent.links.has(page)) targets[parent.index]!.push(page);
  }
  const visits = visitsFrom(pages.root, targets);
  const best = new Map<SitePage, { from: SitePage; flow: number }>();
  for (const from of pages.all) {
    const flow = visits[from.index]! / targets[from.index]!.length;
    for (const page of targets[from.index]!) {
      if (flow > (best.get(page)?.flow ?? 0)) best.set(page, { from, flow });
    }
  }
  for (const [page, { from }] of best) votes.cast(page, from, { kind: 'walk', weight: WALK_WEIGHT });
}

function visitsFrom(root: SitePage, targets: readonly (readonly SitePage[])[]): Float64Array {
  const links = targets.map((pages) => Int32Array.from(pages, (page) => page.index));
  let visits = new Float64Array(links.length);
  for (let round = 0; round < ROUNDS; round++) {
    const next = new Float64Array(links.length);
    next[root.index] = RESTART;
    for (const [from, own] of links.entries()) {
      const flow = ((1 - RESTART) * visits[from]!) / own.length;
      if (flow > 0) for (const to of own) next[to]! += flow;
    }
    visits = next;
  }
  return visits;
}
