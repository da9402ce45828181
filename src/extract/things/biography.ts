/** Reads the opening of a biography, such as "Ann Weaver is a PhD student at the University of Ely, where she …". */

import { likenessToPerson } from './people.js';
import { hasWord, isListed } from './words.js';

export interface Biography {
  /** A name, a part of one, or a pronoun. */
  readonly subject: string;
  /** The subject, if it is a whole name. */
  readonly name: string | undefined;
  /** As a card would give it: "PhD student at University of Ely". */
  readonly post: string | undefined;
}

const SUBJECT =
  /^(\p{Lu}[\p{L}.'’-]*?(?: \p{Lu}[\p{L}.'’-]*){0,4})(?: \([^()]{1,30}\))?(?= (?:is|am|was|has|serves|works|joined|received|studies) |['’]m )/u;
const BEFORE_POST = /^(?: (?:is|am|has been|serves as|works as)|['’]m) (?:currently |now )?(?:an?|the) /;
const SENTENCE_END = /(?<=\p{Ll}{3}|\p{Lu}{2}|\))\.(?: |$)/u;
const CLAUSE_END = /[,;(]/;
/** "a third-year visiting research student" */
const MOST_ROLE_WORDS = 6;
const CAPITALISED = String.raw`\p{Lu}[\p{L}\d&.'’-]*`;
const PROPER_NAME = String.raw`${CAPITALISED}(?:(?: (?:of|for|and|&|the)){0,2} ${CAPITALISED})*`;
const SUBJECT_TAUGHT = new RegExp(`^ of ${PROPER_NAME}`, 'u');
const EMPLOYER = new RegExp(` at (?:the )?(${PROPER_NAME})`, 'u');

export function readBiography(text: string): Biography | undefined {
  const [opening, subject] = SUBJECT.exec(text) ?? [];
  if (!opening || !subject) return undefined;
  const name = likenessToPerson(subject) === 'unlikely' ? undefined : subject;
  const lead = BEFORE_POST.exec(text.slice(opening.length))?.[0];
  const post = lead && postAtStartOf(text.slice(opening.length + lead.length).split(SENTENCE_END, 1)[0]!);
  return { subject, name, post };
}

function postAtStartOf(sentence: string): string | undefined {
  const words = sentence.split(CLAUSE_END, 1)[0]!.split(' ', MOST_ROLE_WORDS);
  const linkAt = words.findIndex((word) => isListed('linking', word) || /^(?:who|that|which)$/.test(word));
  const end = words.slice(0, linkAt < 0 ? undefined : linkAt).findLastIndex((word) => hasWord('role', word));
  if (end < 0) return undefined;
  const role = words.slice(0, end + 1).join(' ');
  const rest = sentence.slice(role.length);
  const employer = EMPLOYER.exec(rest)?.[1];
  return `${role}${SUBJECT_TAUGHT.exec(rest)?.[0] ?? ''}${employer ? ` at ${employer}` : ''}`;
}
