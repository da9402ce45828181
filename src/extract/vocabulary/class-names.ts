/** Which headings name a class, and which class of schema.org that sits under. Most headings name a topic or a thing. */

import { titleCased } from '../../language/labels.js';
import { singularOf } from '../../language/lemmas.js';
import { lookUp } from '../../language/models/lexicon.js';
import { likenessToPerson } from '../../language/people/index.js';

const MOST_WORDS = 5;
const MOST_FOREIGN_WORDS = 3;
const LEAD_IN = /^(?:(?:meet|our|the|all|list of) )+/i;
/** Two kinds, a sentence, a year or a title with its parts. */
const NOT_ONE_KIND = /[,&/|:?!]|\.$| and | [-–—] |\d{4}|#\d| for \p{Lu}/u;
/** A heading over some of the aspects of a thing. */
const NO_KIND =
  /^(?:detail|note|hour|time|specification|spec|highlight|content|link|other|basic|fact|thank)$/i;
/** The header of a key column that could stand over any kind of thing. */
const ANY_KEY = /^(?:name|title|description|date|time|hour|item|value|type|detail|subject|text|label)$/i;
/** Words for a body of people, and what one of them is called. */
const COLLECTIVES = [
  [/\bpeople$/i, 'Person'],
  [/\b(?:staff|faculty|personnel)$/i, '$&'],
  [/\b(?:team|board|committee|crew|council|leadership)$/i, '$& Member'],
] as const;

const HUMAN_ROLE =
  /(?:ist|ician|man|professor|lecturer|student|researcher|postdoc|fellow|graduate|engineer|teacher|director|president|writer|poet|actor|actress|singer|officer)$/i;

/** Only nouns that seldom mean anything else: a manual's "Mouse Event" and a cron "Job" are not schema.org's. */
const SCHEMA_CLASSES = Object.entries({
  Organization:
    /\b(?:organi[sz]ation|university|college|institute|institution|company|department|laboratory|research group|agency|charity)$/i,
  Place: /\b(?:place|country|city|town|village|island|province|county|venue|museum|airport)$/i,
  Event:
    /^(?:(?:upcoming|past|special|public|regular) )*event$|\b(?:conference|seminar|concert|exhibition|webinar)$/i,
  Book: /\b(?:book|novel)$/i,
  Movie: /\bmovie$|^film$/i,
  Course: /^(?!golf|main|first)(?:.* )?course$/i,
  Dataset: /\bdata ?set$/i,
  Product: /^(?:(?:new|featured) )?product$/i,
  Recipe: /^recipe$/i,
  CreativeWork:
    /\b(?:publication|thesis|preprint)$|^(?:(?:journal|conference|research|news) )?(?:article|paper)$/i,
});

/**
 * What a heading calls one of the things under it: "Research Groups" gives "Research Group". People need a word for
 * people. A heading in another language is taken as it is, if it is one word or looks like a short plural.
 */
export function classNamedBy(heading: string, arePeople: boolean): string | undefined {
  const label = heading.replace(/^\/(.+)\/$/, '$1').replace(LEAD_IN, '');
  const words = label.split(' ');
  if (words.length > MOST_WORDS || NOT_ONE_KIND.test(label)) return undefined;
  const collective = arePeople ? collectiveMemberOf(label) : undefined;
  if (collective) return titleCased(collective);
  const singular = singularOf(label);
  const head = headOf(singular);
  if (!isEnglish(head)) {
    const isPlainWord =
      /^\p{LC}{4,}$/u.test(label) || (words[0]!.endsWith('s') && words.length <= MOST_FOREIGN_WORDS);
    const isAcronym = /^\p{Lu}{2,}$/u.test(head) && singular !== label;
    if (isAcronym) return titleCased(singular);
    return isPlainWord && !isName(label) && likenessToPerson(label) !== 'likely' ? label : undefined;
  }
  const fits = singular !== label && !NO_KIND.test(singular) && !/^hour$/i.test(head);
  return fits && (!arePeople || namesPeople(singular)) ? titleCased(singular) : undefined;
}

/** The class that the header of a table's key column names: "Country", or "Course title". */
export function classOfColumn(header: string): string | undefined {
  const label = singularOf(header.replace(/ (?:name|title)$/i, ''));
  const isNoun =
    /^\p{L}+(?: \p{L}+)?$/u.test(label) && isEnglish(headOf(label)) && !ANY_KEY.test(headOf(label));
  return isNoun ? titleCased(label) : undefined;
}

/** "Board Member" for "Board". */
export function collectiveMemberOf(label: string): string | undefined {
  const collective = COLLECTIVES.find(([word]) => word.test(label));
  return collective && label.replace(collective[0], collective[1]);
}

/** The name of the class of schema.org that a class's label plainly falls under. People are known by their names. */
export function schemaClassOf(label: string): string | undefined {
  const kind = withoutComplement(label);
  return SCHEMA_CLASSES.find(([, nouns]) => nouns.test(kind))?.[0];
}

export function namesPeople(label: string): boolean {
  const head = headOf(label).toLowerCase();
  const { nounField, category } = lookUp(head);
  return (
    nounField === 'person' ||
    category === 'Actor' ||
    /^(?:person|postdoc|staff|faculty|personnel)$/.test(head)
  );
}

/** Not so for "leader" or "author", which a sentence says of a firm or a program as well. */
export function namesOnlyPeople(label: string): boolean {
  return namesPeople(label) && HUMAN_ROLE.test(headOf(label));
}

/** "Member" in "Senior Member of Staff". */
export function headOf(label: string): string {
  return withoutComplement(label).split(' ').at(-1)!;
}

function withoutComplement(label: string): string {
  return label.split(/ (?:of|in|for|at|on|by|from|with) /i)[0]!;
}

function isEnglish(word: string): boolean {
  const { baseForms, lowerCaseTags } = lookUp(word.toLowerCase().split('-').at(-1)!);
  return baseForms !== '' || /^(?!FW|NNP)./.test(lowerCaseTags);
}

function isName(label: string): boolean {
  const { nameField, nameLists } = lookUp(label.toLowerCase());
  return nameField !== '' || /[123c]/.test(nameLists);
}
