/** Takes apart a line such as "Professor of Ecology, University of Ely (since 2019)". */

import { lookUp } from '../../language/models/lexicon.js';
import { readBiography } from './biography.js';
import { hasWord, isListed, wordsOf } from './words.js';

export interface Post {
  readonly role?: string | undefined;
  readonly employer?: string | undefined;
  /** Where a degree was taken. */
  readonly school?: string | undefined;
}

const JOINT =
  /, |(?<=\p{Ll}{4})\. | [-–—|] | \(|\)|(?<!Universit[^,]{0,40}) (?=at |@|bei |chez |since |from )/gu;
const AT = /^(?:at|bei|chez) (?:the )?(?=\p{Lu})|^@ ?/u;
/** "Ph.D., 2018" and "MSc in Physics, …" tell of the past. "PhD student" and "Dr. en Física" do not. */
const DEGREE_TAKEN = /^(?:Ph\.? ?D|[BM]\.?(?:Sc?|A|Eng|Pharm|Tech))\.?(?:,| in | \(?\d{4})/;
const ONLY_DEGREES = /^(?:[\p{L}-]{1,6}\. ?)+$/u;
const OPENS_WITH_DEGREE = /^(?:Dra?|Lic|Ing|Mag)\.(?: en |,)/;
const SPOKEN = /^(?:I|We|He|She)(?:['’]\p{Ll}+)? /u;
const LOOSE_END = /(?<=\p{L}{3}|\d)(?<!\b(?:Inc|Ltd|Corp|Prof|Univ|Dept|Dra|Ing))\.$| \($/u;
/** "moved in 2022 to Acme", and "2019-21 at Acme" */
const CAREER_NOTE = /^(?:\p{Ll}+ ){0,2}\d{4}(?! ?\p{Lu})/u;
const MOVE = /^(?:went on|moved|left) (?:to|for) /;
/** "NERC" and "IIT Delhi". Two capitals alone are more often a country, a degree or a post. */
const ACRONYM = /^(?:(?=[^ ]{3,10}(?: |$))\p{Lu}+(?:-\p{Lu}+)?(?: \p{Lu}|$)|(?:TU|UC|KU|UT) \p{Lu})/u;
const NO_EMPLOYER = /^(?:USA|UAE|PRC|PHD|MBA|MPH|FRS|[CMO]BE|C[FOT]O|CO-PI|TB[ACD]|EXT)\b/;
const YEAR = /\d{4}/;
const MOST_HEADING_WORDS = 4;

/** `whole` is what the line is taken for if it has no such parts. */
export function postIn(line: string, whole: 'role' | 'employer'): Post {
  const text = readBiography(line)?.post ?? line.replace(LOOSE_END, '');
  if (ONLY_DEGREES.test(text) || SPOKEN.test(text) || CAREER_NOTE.test(text)) return {};
  const parts = partsOf(text);
  const [first, ...others] = parts as [Part, ...Part[]];
  const organization =
    others.find((part) => AT.test(part.text)) ??
    others.find(
      (part) =>
        (hasWord('organization', part.text) || namesOrganization(part.text)) && !hasWord('role', part.text),
    );
  const name = organization?.text.replace(AT, '');
  if (MOVE.test(text)) return { employer: name };
  if (DEGREE_TAKEN.test(text)) {
    if (name) return { school: name };
    if (whole === 'employer') return {};
  }
  const [isRole, isEmployer] = [hasWord('role', first.text), hasWord('organization', first.text)];
  if (isEmployer && !isRole && others.length > 0) return { employer: text };
  if (whole === 'role') {
    const isCut = isRole
      ? name !== undefined || YEAR.test(text.slice(first.text.length))
      : organization === others[0] && AT.test(organization?.text ?? '');
    return isCut
      ? { role: first.text, employer: name }
      : { role: text.replace(/^[^\p{L}\d]+ | (?:at|bei|chez|@)$/gu, '') };
  }
  const isLed = OPENS_WITH_DEGREE.test(text) || (isRole && !isEmployer);
  if (!isLed || others.length === 0) return { employer: text };
  const rest = organization ?? others.at(-1)!;
  return {
    role: OPENS_WITH_DEGREE.test(text) ? undefined : first.text,
    employer: YEAR.test(rest.text)
      ? undefined
      : text
          .slice(rest.start)
          .replace(AT, '')
          .replace(/ \(.*|\)$/, ''),
  };
}

/** By a word such as "University", by its capitals, or because it starts with a well-known firm. */
export function namesOrganization(text: string): boolean {
  if (ACRONYM.test(text)) return !NO_EMPLOYER.test(text);
  if (!/^\p{Lu}/u.test(text)) return false;
  return (
    (text.includes(' ') && hasWord('organization', text)) ||
    lookUp(wordsOf(text)[0]!).category === 'Organization'
  );
}

/** What the people under a heading are: "PhD student" for "Current PhD students". Its last word must be in the list. */
export function roleUnder(heading: string, list: 'role' | 'standing'): string | undefined {
  const words = heading.replace(/ ?\(.*|:$/, '').split(' ');
  const core = words.slice(words.findIndex((word) => !isListed('neutral', word)));
  const isJoined = core.some((word) => isListed('linking', word) || /[,&/\d]/.test(word));
  if (isJoined || core.length > MOST_HEADING_WORDS) return undefined;
  const plural = core.join(' ');
  const singular = plural.replace(/s$/i, '');
  // "Staff" names a body of people, and nobody's post.
  if (singular === plural && isListed('members', plural)) return undefined;
  return [singular, plural].find((role) => {
    const last = wordsOf(role).slice(-2);
    return [last.join(''), last.join(' '), last.at(-1) ?? ''].some((end) => isListed(list, end));
  });
}

interface Part {
  readonly text: string;
  readonly start: number;
}

function partsOf(text: string): Part[] {
  const parts: Part[] = [];
  let start = 0;
  for (const { 0: joint, index } of text.matchAll(JOINT)) {
    parts.push({ text: text.slice(start, index), start });
    start = index + joint.length;
  }
  return [...parts, { text: text.slice(start), start }].filter(
    (part, place) => place === 0 || part.text !== '',
  );
}
