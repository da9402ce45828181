/** The names of things, and of the classes that schema.org lacks. */

import { readPersonName } from '../../language/people/index.js';
import { shareOf } from '../grids/grid.js';
import { tidyTitle } from './citation.js';
import { folderPhraseOf, NONE, phraseOf } from './cues.js';
import { isSentence } from './fields.js';
import type { Group } from './groups.js';
import type { Finding } from './judge.js';
import { likenessToPerson, readAuthors } from './people.js';
import { isOnlyDate } from './shapes.js';
import { SOME } from './shares.js';
import { hasWord, isListed, meaningsOf, wordsOf } from './words.js';

const LONGEST_NAME = 300;
const PERMALINK = /\s*[¶#§🔗]$/u;
/** So many entries with so many labels in common are of one kind, whatever it is. */
const FEWEST_OF_CLASS = 5;
const FEWEST_LABELS = 3;
/** Of a class's entries, so many have each of its labels, and a name of their own. */
const CLASS_SHARE = 0.7;
const MOST_CLASS_WORDS = 3;
/** A longer word is taken for a name, even if it names a kind. */
const LONGEST_KIND_WORD = 13;
/** "Lightning talks" may be one event and "Crime data" one data set, but "Student projects" is no project. */
const NEVER_IN_PLURAL: ReadonlySet<string> = new Set(['publication', 'project', 'job']);
const STEP = /^(?:step|part|phase) \d+[:.] /i;
const OF_ANY_POST = /^(?:author|published|modified|keywords)$/;

/** The name that a text gives a thing of a kind. Nothing if it is rather a heading, a button or a gap in a programme. */
export function nameFrom(written: string, kind: string): string | undefined {
  let text = written.replace(PERMALINK, '').replace(/^\d{1,3}[.)] (?=\p{L})/u, kind === 'event' ? '$&' : '');
  const [lead, word] = /^(\p{L}+) ?: /u.exec(text) ?? [];
  const leadKinds = lead ? folderPhraseOf(word!).names : [];
  if (leadKinds.includes(kind)) text = text.slice(lead!.length);
  if (text.length > LONGEST_NAME || !/[\p{L}\d]/u.test(text) || isListed('generic', text)) return undefined;
  if (kind === 'person') return personNameIn(text);
  if (kind === 'event' && isListed('pause', text)) return undefined;
  if (kind === 'project' && (STEP.test(text) || (text.endsWith('.') && isSentence(text)))) return undefined;
  if (kind === 'publication' && text.includes(' ') && isOnlyDate(text)) return undefined;
  if (kind === 'publication' || kind === 'book') text = tidyTitle(text);
  return isHeading(text, kind) ? undefined : text;
}

/** "Past projects" and "2019" head things, and name none. */
function isHeading(text: string, kind: string): boolean {
  const words = wordsOf(text).filter((word) => !isListed('neutral', word) && !/^\d+$/.test(word));
  if (words.length === 0) return kind !== 'software' && kind !== 'book';
  const { names } = phraseOf(text);
  const [first, second = ''] = wordsOf(text);
  const opensWithKind = isListed('linking', second) && phraseOf(first!).names.includes(kind);
  if (NEVER_IN_PLURAL.has(kind) && (names.includes(kind) || opensWithKind)) return true;
  return (
    words.length === 1 &&
    (names.includes(kind) || names.includes(NONE)) &&
    words[0]!.length <= LONGEST_KIND_WORD &&
    kind !== 'book'
  );
}

function personNameIn(text: string): string | undefined {
  const whole = readPersonName(text);
  // The group is known to hold people, so only a word of another sense speaks against a name.
  const isOther = (): boolean =>
    hasWord('role', whole!.name) ||
    hasWord('organization', text) ||
    phraseOf(text).names.length > 0 ||
    !whole!.name.includes(' ');
  if (whole && (likenessToPerson(text) !== 'unlikely' || !isOther())) return whole.name;
  const run = readAuthors(text);
  return run?.authors.length === 1 && /^\s?[,(（|–—-]/.test(text.slice(run.end))
    ? run.authors[0]!.name
    : undefined;
}

/** Like labels show a kind. Its name is the word that the things' names end in, or else their pages' folder. */
export function ownClassOf({ fields, name }: Finding, { size, folders, pages }: Group): string | undefined {
  const labels = fields.filter(
    ({ label, coverage, cells: [first] }) =>
      label !== undefined &&
      coverage >= CLASS_SHARE &&
      // The columns of a table describe its rows.
      first!.source.outline.lines[first!.line]!.label === undefined &&
      !meaningsOf(label).some((each) => OF_ANY_POST.test(each)),
  );
  const differ = labels.some(({ variety }) => variety >= SOME) && name.variety >= CLASS_SHARE;
  if (size < FEWEST_OF_CLASS || labels.length < FEWEST_LABELS || !differ) return undefined;
  const lastWords = name.cells.map(({ text }) =>
    /\S \p{Lu}\p{L}{2,}$/u.exec(text.replace(PERMALINK, ''))?.[0].slice(2),
  );
  const last = lastWords.find((word) => word && shareOf(lastWords, (other) => other === word) >= CLASS_SHARE);
  if (last) return last;
  const folder = pages === undefined ? folders.findLast((each) => /\p{L}{3}/u.test(each)) : undefined;
  if (!folder || wordsOf(folder).length > MOST_CLASS_WORDS || isListed('generic', folder)) return undefined;
  const { names, isNeutral } = folderPhraseOf(folder);
  return names.length > 0 || isNeutral
    ? undefined
    : folder[0]!.toUpperCase() + folder.slice(1).replace(/[-_]/g, ' ');
}
