/** A long list of authors may end in "and 3 more", and keep those names in an attribute until someone clicks. */

import type { Element } from 'domhandler';
import { isText } from 'domhandler';
import { readPersonName } from '../../language/people/index.js';
import { isListed } from './words.js';

const COUNT = /^\s*\+? ?(\d{1,4})(?:\s\p{L}+){0,2}\s*$/u;
const LAST_JOINT = /(?:,? (\p{L}{1,3}|&)|,) ?$/u;
const LONGEST_JOINT = ', and '.length;
/** Those around a script's string, and not the one in "O'Neill". */
const QUOTES = /(?<!\p{L})['"]|['"](?!\p{L})/u;
const TAGS = /<sup\b[^<>]*>[^<]*|<[^<>]*>/g;

/** The line so far with the names that an element at its end stands for. Nothing if it stands for none. */
export function withFoldedNames(line: string, { attribs, children }: Element): string | undefined {
  const [only] = children;
  const count = children.length === 1 && isText(only!) && COUNT.exec(only.data)?.[1];
  const [joint, word] = (count && LAST_JOINT.exec(line.slice(-LONGEST_JOINT))) || [];
  if (!joint || (word !== undefined && word !== '&' && !isListed('and', word))) return undefined;
  const names = Object.values(attribs)
    .flatMap((value) => value.replace(TAGS, '').split(QUOTES))
    .map((text) => text.trim().split(/\s*[,;]\s+(?:and )?| and /))
    .find((list) => list.length === Number(count) && list.every(isFullName));
  return names && [line.slice(0, -joint.length), ...names].join(', ');
}

function isFullName(text: string): boolean {
  return text.includes(' ') && readPersonName(text) !== undefined;
}
