/** What headings, titles and folders say of the kind of the things under them. */

import type { Line, Outline } from './outline.js';
import { titlePartsOf } from './outline.js';
import { remembered } from './remembered.js';
import { hasWord, isListed, isUnspaced, listsWith, listsWithEnding, wordsOf } from './words.js';

/** The heading or folder right above the things names their kind. */
export const NEAR = 2;
/** One further up does, or the page's title. */
export const ABOVE = 1.5;
/** A word of the kind occurs somewhere around. */
export const FAR = 1;

/** The kind of what is no thing: news, tags, chapters of a manual. */
export const NONE = 'none';

/** Records and films are listed just as books are. */
export const OTHER_WORKS = 'recording';

export interface Phrase {
  /** The kinds of which it is a name, as "Our projects" is. */
  readonly names: readonly string[];
  /** The kinds that it only has a word of, as "Project structure" has. */
  readonly mentions: readonly string[];
  /** It only sorts what a higher heading names, as "2019" and "Featured" do. */
  readonly isNeutral: boolean;
}

const MOST_HEADING_WORDS = 4;
const LONGEST_PHRASE = 80;
const NO_PHRASE: Phrase = { names: [], mentions: [], isNeutral: false };
/** "Using the tools" is a chapter. */
const VERB_OPENING =
  /^(?:\p{L}{2,}ing (?:the|a|an|your|with|to)|how|why|where|when|what is|use|using|add|adding|create|creating)\b/iu;

const headings = remembered((text) => read(text, ['many']));
const folders = remembered((text) => read(text, ['many', 'one']));

export function phraseOf(heading: string): Phrase {
  return heading.length > LONGEST_PHRASE ? NO_PHRASE : headings(heading);
}

/** A folder may be named in the singular. */
export function folderPhraseOf(folder: string): Phrase {
  return folder.length > LONGEST_PHRASE ? NO_PHRASE : folders(folder);
}

function read(text: string, sections: readonly ('many' | 'one')[]): Phrase {
  const all = wordsOf(
    text
      .replace(/\(.*?\)/g, '')
      .replace('一覧', '')
      .replace(/['’]s\b/, 's'),
  );
  const words = all.filter((word) => !/^\d|^.$/.test(word) || isListed('linking', word));
  const kindsOf = (phrase: string): string[] =>
    sections.flatMap((section) => (phrase.includes(' ') ? listsWith : listsWithEnding)(section, phrase));
  const mentions = words.flatMap((word, index) => [
    ...kindsOf(word),
    ...kindsOf(`${word} ${words[index + 1]}`),
    ...listsWith('one', word),
    ...listsWith('about', word),
  ]);
  const first = words.findIndex((word) => !isListed('neutral', word));
  const core =
    first < 0 ? [] : words.slice(first, words.findLastIndex((word) => !isListed('neutral', word)) + 1);
  const opensWithKind =
    core.length > 1 &&
    listsWith('many', core[0]!).length > 0 &&
    core[1]!.endsWith('ed') &&
    !isListed('vague', core[0]!);
  if (opensWithKind) return { names: listsWith('many', core[0]!), mentions, isNeutral: false };
  const isShort = core.length <= MOST_HEADING_WORDS && !VERB_OPENING.test(text);
  const names = isShort
    ? ([words, core].map((each) => headOf(each, kindsOf)).findLast((kinds) => kinds.length > 0) ?? [])
    : [];
  return {
    names: [...new Set(names)],
    mentions: [...new Set(mentions)],
    isNeutral: first < 0 && names.length === 0,
  };
}

/** The noun that the others qualify: before "of" or "and", else the last, else the first in a Romance order. */
function headOf(words: readonly string[], kindsOf: (phrase: string) => string[]): string[] {
  const whole = kindsOf(words.join(' '));
  if (whole.length > 0 || words.length < 2) return whole;
  const linkAt = words.findIndex((word, index) => index > 0 && isListed('linking', word));
  if (linkAt > 0) {
    if (linkAt > 1 && !isListed('and', words[linkAt]!) && words.length > linkAt + 2) return [];
    const after =
      isListed('and', words[linkAt]!) && !isListed('vague', words.at(-1)!)
        ? headOf(words.slice(linkAt + 1), kindsOf)
        : [];
    const before = isListed('vague', words.slice(0, linkAt).join(' '))
      ? []
      : headOf(words.slice(0, linkAt), kindsOf);
    return [...before, ...after];
  }
  // "Input data" and "Sample program" are chapters.
  const last = [words.slice(-2).join(' '), words.at(-1)!]
    .filter((ending) => !isListed('vague', ending))
    .map(kindsOf)
    .find((kinds) => kinds.length > 0);
  return (
    last ??
    (/[aeio]s?$/.test(words[1]!) &&
    /(?:[aeo]s|[^s][ie])$/.test(words[0]!) &&
    words[0] !== 'software' &&
    !isUnspaced(words[0]!) &&
    !listsWith('one', words[0]!).length
      ? kindsOf(words[0]!)
      : [])
  );
}

/** How strongly the words around a group speak for each kind. */
export type Cues = Map<string, number>;

export function addCues(cues: Cues, kinds: readonly string[], strength: number): Cues {
  for (const kind of kinds) cues.set(kind, Math.max(cues.get(kind) ?? 0, strength));
  return cues;
}

export interface Setting {
  /** The kinds that the nearest telling heading names, and that heading. */
  readonly kinds: readonly string[];
  readonly strength: number;
  readonly heading: string;
  /** It is the page's name or address that does, which means nothing on a page about one thing. */
  readonly isOfPage: boolean;
  readonly isFormer: boolean;
  readonly mentions: readonly string[];
}

/** What a list stands under, from its own heading up to the page's title and folders. */
export function settingOf(
  heading: number | undefined,
  { lines, title, names }: Outline,
  path: readonly string[],
): Setting {
  const above: Line[] = [];
  for (let at = heading; at !== undefined; at = lines[at]!.parent) above.push(lines[at]!);
  const ownName = names.slice(0, 1).map(({ text }) => text);
  const steps = [
    ...above.map(({ text }) => ({ text, phrase: phraseOf(text), isOfPage: text === ownName[0] })),
    ...[...ownName, ...titlePartsOf(title).slice(0, 1)].map((text) => ({
      text,
      phrase: phraseOf(text),
      isOfPage: true,
    })),
    ...path.toReversed().map((text, index) => ({
      text,
      phrase: index === 0 && /[-_]/.test(text) ? phraseOf(text) : folderPhraseOf(text),
      isOfPage: true,
    })),
  ];
  const at = steps.findIndex(({ phrase }) => phrase.names.length > 0);
  const passed = at < 0 ? steps : steps.slice(0, at);
  const isDirect = passed.every(
    ({ phrase, isOfPage }) =>
      phrase.isNeutral || (isOfPage && at >= above.length + 2 && path.at(-1) === steps[at]!.text),
  );
  return {
    kinds: steps[at]?.phrase.names ?? [],
    strength: isDirect ? NEAR : ABOVE,
    heading: steps[at]?.text ?? '',
    isOfPage: steps[at]?.isOfPage ?? false,
    isFormer: steps.some(({ text, phrase }, index) => {
      // Further up, "Alumni" still speaks of a list of interns, but "Members and alumni" does not.
      const reaches = index <= at || (phrase.names.includes('person') && !/[&/]| and /.test(text));
      return reaches && text.length < LONGEST_PHRASE && hasWord('former', text);
    }),
    mentions: [
      ...new Set([
        ...steps.flatMap(({ phrase }) => phrase.mentions),
        ...titlePartsOf(title).flatMap((part) => phraseOf(part).mentions),
      ]),
    ],
  };
}
