/** Why a text cannot be read, in our words. A parser's own name its inner parts, and change with its version. */

import { messageOf } from './problem.js';

const LONGEST_EXCERPT = 30;

type Phrases = readonly (readonly [sign: RegExp, words: string])[];

const JSON_FAULTS: Phrases = [
  [/^Unexpected end|^Unterminated string/, 'it ends too early'],
  [/^Bad control character/, 'a text has a raw line break or tab in it'],
  [/^Bad (?:Unicode )?escape/, 'a backslash has no meaning where it stands'],
  [/property name/, 'a name in double quotes is missing, or a comma is one too many'],
  [/^Expected ':'/, 'a colon is missing'],
  [/^Expected ','/, 'a comma or a closing bracket is missing'],
  [/^Unexpected non-whitespace/, 'something follows its end'],
  [/number/, 'a number is misspelt'],
];

const YAML_FAULTS: Phrases = [
  [
    /^BAD_INDENT|^MULTILINE_IMPLICIT_KEY/,
    'it is not indented like the lines that it belongs with, or lacks a colon',
  ],
  [/^TAB_AS_INDENT/, 'it is indented with a tab; use spaces'],
  [/^DUPLICATE_KEY/, 'a name is given twice'],
  [/^MISSING_CHAR/, 'a closing quote, a bracket, a colon or a space is missing'],
  [/^BAD_DQ_ESCAPE/, 'a backslash has no meaning there; use single quotes'],
  [/^BLOCK_AS_IMPLICIT_KEY/, 'it is indented too far, or a value with a colon in it needs quotes'],
  [/^MULTIPLE_DOCS/, 'a second document starts here'],
];

const PATTERN_FAULTS: Phrases = [
  [/flags/, 'its flags are not known'],
  [/Unterminated|Unmatched|Lone quantifier|Incomplete/, 'a bracket has no partner'],
  [/Nothing to repeat/, 'a *, + or ? follows nothing that could repeat'],
  [/out of order/, 'a range runs backwards'],
  [/escape|at end of pattern/i, 'a backslash has no meaning where it stands'],
];

/** The words for the first sign that a parser's message or code has. */
export function phraseFor(message: string, phrases: Phrases): string | undefined {
  return phrases.find(([sign]) => sign.test(message))?.[1];
}

/** For an error of `JSON.parse`. */
export function jsonFault(error: unknown): { fault: string; offset: number | undefined } {
  const message = messageOf(error);
  // The rest of such a message quotes the text.
  const stray = /^Unexpected token '(.+?)', /su.exec(message)?.[1];
  const offset = /at position (\d+)/.exec(message)?.[1];
  return {
    fault: stray
      ? outOfPlace(stray)
      : (phraseFor(message, JSON_FAULTS) ?? 'a value is misspelt or lacks its quotes'),
    offset: offset === undefined ? undefined : Number(offset),
  };
}

export function yamlFault({ code }: { readonly code: string }): string {
  return (
    phraseFor(code, YAML_FAULTS) ?? 'a sign is out of place; put quotes round a value that has punctuation'
  );
}

/** Nothing if the regular expression is sound. */
export function patternFault(source: string, flags: string): string | undefined {
  try {
    RegExp(source, flags);
    return undefined;
  } catch (error) {
    return phraseFor(messageOf(error).split(': ').at(-1)!, PATTERN_FAULTS) ?? 'a sign is out of place';
  }
}

export function outOfPlace(text: string): string {
  return `${excerptOf(text)} is out of place`;
}

export function excerptOf(text: string): string {
  return `"${text.length > LONGEST_EXCERPT ? `${text.slice(0, LONGEST_EXCERPT)}…` : text}"`;
}

/** A fault as a sentence of its own. */
export function asSentence(fault: string): string {
  return `${fault.charAt(0).toUpperCase()}${fault.slice(1)}.`;
}
