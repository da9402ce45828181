/** Gathers what a group is judged by: the fields of its sample, and the cues in its folders, headings, links and markup. */

import { getOrInsert } from '../../collections/get-or-insert.js';
import { shareOf } from '../grids/grid.js';
import { isSortingFolder } from './addresses.js';
import type { Cues } from './cues.js';
import { ABOVE, addCues, FAR, folderPhraseOf, NEAR, NONE, phraseOf } from './cues.js';
import { fieldsOfItem, fieldsOfPage, PAGE_NAME } from './entries.js';
import type { Group, KnownPage, Member, Survey } from './groups.js';
import type { Evidence } from './judge.js';
import { kindsNamedBy } from './judge.js';
import { KIND_NAMES } from './kinds.js';
import { BOLD_LEVEL, titlePartsOf } from './outline.js';
import { MOST } from './shares.js';
import { declares } from './stated.js';
import { plainOf } from './words.js';

/** Markup on so many of a group's pages speaks for the others. */
const DECLARED_SHARE = 0.2;
/** A site declares itself and its authors on every page. */
const ALWAYS_DECLARED = new Set(['organization', 'person', 'place']);
/** An entry's link to its page is in its first lines. */
const LINK_LINES = 3;
/** No more pages than this share each name, on average. */
const MOST_NAMESAKES = 3;

/** Which of the outlines' `names` differs from page to page. Nothing if none does. */
export function nameRankOf({ sample }: Group): number | undefined {
  const rank = sample[0]!.outline.names.findIndex((_, index) => {
    const names = new Set(sample.map(({ outline }) => outline.names[index]?.text));
    return sample.length === 1 || names.size * Math.min(sample.length, MOST_NAMESAKES) > sample.length;
  });
  return rank < 0 ? undefined : rank;
}

export function evidenceOfPages(
  group: Group,
  nameRank: number,
  survey: Survey,
  fromLists: Cues | undefined,
): Evidence {
  const { sample, folders } = group;
  const entries = sample.flatMap(({ url, outline }) => {
    const name = outline.names[nameRank];
    return name ? { url, outline, fields: fieldsOfPage(outline, name, survey.isTemplate) } : [];
  });
  const cues: Cues = new Map();
  const phrases = folders.map(folderPhraseOf);
  const named = phrases.findLastIndex(({ names }) => names.length > 0);
  addCues(cues, phrases[named]?.names ?? [], folders.slice(named + 1).every(isSortingFolder) ? NEAR : ABOVE);
  for (const [kind, strength] of cues.get(NONE) === NEAR ? [] : (fromLists ?? [])) {
    if (named < 0 || kind !== NONE) addCues(cues, [kind], named < 0 ? strength : ABOVE);
  }
  const inTitles = sample.map(({ outline }) =>
    titlePartsOf(outline.title)
      .slice(1)
      .flatMap((part) => phraseOf(part).mentions),
  );
  for (const kind of KIND_NAMES) {
    const isInFolder = phrases.some(({ mentions }) => mentions.includes(kind));
    if (isInFolder || shareOf(inTitles, (kinds) => kinds.includes(kind)) >= MOST) addCues(cues, [kind], FAR);
    if (
      !ALWAYS_DECLARED.has(kind) &&
      shareOf(sample, ({ outline }) => declares(outline.stated, kind)) > DECLARED_SHARE
    ) {
      addCues(cues, [kind], NEAR);
    }
  }
  return { entries, cues, nameKey: PAGE_NAME, traits: ['page'] };
}

/** `pageKind` is that of the pages that hold the list, if they are things. Their folder then speaks of them alone. */
export function evidenceOfList({ sample }: Group, survey: Survey, pageKind: string | undefined): Evidence {
  const entries = sample
    .filter(({ outline, item }) => !survey.isTemplate(outline.lines[item!.start]!))
    .map(({ url, outline, item }) => ({ url, outline, fields: fieldsOfItem(outline, item!) }));
  const { kinds, strength, isOfPage } = sample[0]!.setting!;
  const cues = addCues(new Map(), isOfPage && pageKind ? [] : kinds, strength);
  const isAround = (kind: string): boolean =>
    shareOf(sample, ({ setting }) => setting!.mentions.includes(kind)) >= MOST;
  addCues(
    cues,
    KIND_NAMES.filter((kind) => kind !== pageKind && isAround(kind)),
    FAR,
  );
  const firstLabel = entries[0]?.fields.values().next().value?.[0]?.label;
  if (firstLabel !== undefined && entries.length > 1) addCues(cues, kindsNamedBy(firstLabel), ABOVE);
  const traits = shareOf(sample, ({ item }) => item!.hasImage) >= MOST ? ['image'] : [];
  // The sections of a post are its chapters.
  const mayHead = !pageKind && !isAround(NONE);
  if (
    mayHead &&
    shareOf(sample, ({ outline, item }) => outline.lines[item!.start]!.level! <= BOLD_LEVEL) >= MOST
  ) {
    traits.push('headed');
  }
  return { entries, cues, traits };
}

/** A list under "Our projects" says what the pages are that it leads to. By the key of their group. */
export function cuesFromLists(survey: Survey): Map<string, Cues> {
  const cues = new Map<string, Cues>();
  for (const { sample, size } of survey.groups.values()) {
    const { setting } = sample[0]!;
    if (!setting || setting.kinds.length === 0 || size < 2) continue;
    const targets = sample.map((member) => pageNamedIn(member, survey));
    const target = targets.find(Boolean)?.group;
    if (target === undefined || shareOf(targets, (page) => page?.group === target) < MOST) continue;
    const reached = (new Set(targets).size / sample.length) * size;
    if (new Set(targets).size < 2 || reached < MOST * survey.groups.get(target)!.size) continue;
    const known = getOrInsert(cues, target, () => new Map());
    addCues(known, setting.kinds, setting.strength);
  }
  return cues;
}

/** The other page that an entry links to by that page's name. */
function pageNamedIn(member: Member, survey: Survey): KnownPage | undefined {
  const { start, end } = member.item!;
  for (const { marks = [], text } of member.outline.lines.slice(start, Math.min(end, start + LINK_LINES))) {
    for (const mark of marks) {
      const page = survey.pageAt(mark.href, member);
      const written = page && page.url !== member.url ? plainOf(text.slice(mark.start, mark.end)) : undefined;
      if (written && page!.names.some((name) => plainOf(name) === written)) return page;
    }
  }
  return undefined;
}
