/**
 * Proposes lists of records. A record is one of several like siblings, or a run of siblings that repeats (the
 * generalised nodes of MDR, by Liu, Grossman and Zhai). Lists on the same tag path are also proposed as one
 * (after Miao and others), since a grid of tiles is often cut into rows.
 */

import { meanOf } from '../grids/grid.js';
import { drawnLists } from './boxes.js';
import type { Candidate, Part } from './parts.js';
import { classesOf } from './parts.js';

/** No record is made of more siblings. */
const MAX_RUN_LENGTH = 8;
/** Bounds the work on an element with very many class names. */
const MAX_KINDS = 12;
/** Pieces of text: in the element that holds a list, and in its records on average. */
const MIN_PIECES = { inList: 4, inRecord: 1.5 };
const MIN_RUNS = 3;
/** A leader counts as 1, and as 2 with followers. So at this mean, most have followers. */
const MIN_MEAN_RUN_LENGTH = 1.7;

export function candidatesIn(branches: readonly Part[]): Candidate[] {
  const candidates: Candidate[] = [];
  const cousins = new Map<string, Candidate[]>();
  for (const branch of branches) {
    // Prose with links in it is no list, and neither is one of single pieces of text.
    if (branch.pieces < MIN_PIECES.inList || branch.ownLength > branch.length / 2) continue;
    const children = branch.children.filter((child) => child.length > 0);
    const lists = new Map<string, Candidate>();
    for (const [kind, members] of kindsAmong(children)) {
      lists.set(
        kind,
        members.map((member) => [member]),
      );
      const runs = runsLedBy(members, children);
      if (runs) lists.set(`${kind} run`, runs);
    }
    for (const [kind, list] of lists) {
      if (meanOf(list, (run) => run[0]!.pieces + run.length - 1) < MIN_PIECES.inRecord) continue;
      candidates.push(list);
      // Two siblings that differ in class are more often the halves of one record.
      if (list.length === 2 && classesOf(list[0]![0]!.element)[0] !== classesOf(list[1]![0]!.element)[0]) {
        continue;
      }
      const key = `${branch.path} ${classesOf(branch.element)[0]} ${kind}`;
      if (cousins.has(key)) cousins.get(key)!.push(list);
      else cousins.set(key, [list]);
    }
    candidates.push(...drawnLists(children));
  }
  for (const lists of cousins.values()) if (lists.length > 1) candidates.push(lists.flat());
  return candidates;
}

/** The children of each tag, and of each tag and class name, where there are several. */
function kindsAmong(children: readonly Part[]): [string, Part[]][] {
  const kinds = new Map<string, Part[]>();
  const file = (kind: string, child: Part): void => {
    const members = kinds.get(kind);
    if (!members) kinds.set(kind, [child]);
    else if (members.at(-1) !== child) members.push(child);
  };
  for (const child of children) {
    const { name } = child.element;
    // Such cells are the fields of a row.
    if ((name === 'td' || name === 'th') && child.isOneLine) continue;
    const classes = classesOf(child.element);
    for (const className of classes) file(`${name}.${className}`, child);
    if (classes.length === 0) file(`${name}.`, child);
    file(name, child);
  }
  const seen = new Set<string>();
  return [...kinds]
    .filter(([, members]) => {
      if (members.length < 2) return false;
      const extent = `${members.length} ${members[0]!.start} ${members.at(-1)!.start}`;
      return !seen.has(extent) && seen.add(extent);
    })
    .sort(([, one], [, other]) => other.length - one.length)
    .slice(0, MAX_KINDS);
}

/** Each leader with the siblings up to the next, if the list starts with a leader and most have followers. */
function runsLedBy(leaders: readonly Part[], children: readonly Part[]): Candidate | undefined {
  if (leaders.length < MIN_RUNS || children.length < MIN_MEAN_RUN_LENGTH * leaders.length) return undefined;
  const runs: Part[][] = [];
  for (const child of children) {
    if (child === leaders[runs.length]) runs.push([child]);
    else runs.at(-1)?.push(child);
  }
  // A heading leads what follows it.
  if (
    /^(?:h[1-6]|dt)$/.test(runs[0]!.at(-1)!.element.name) &&
    runs[0]![0]!.length > runs[0]!.at(-1)!.length
  ) {
    return undefined;
  }
  const last = runs.pop()!;
  const longest = runs.reduce((most, run) => Math.max(most, run.length), 0);
  const isRegular =
    longest <= MAX_RUN_LENGTH && meanOf(runs, (run) => Math.min(2, run.length)) > MIN_MEAN_RUN_LENGTH;
  // A leader in the middle of its record leaves the last run short.
  if (!isRegular || last.length < runs.reduce((least, run) => Math.min(least, run.length), longest)) {
    return undefined;
  }
  return [...runs, last.slice(0, longest)];
}
