/** Tells things that only share a name from one thing that is listed twice, by the pages that they link to. */

import { lookUp } from '../../language/models/lexicon.js';
import { keyOf, stemOf } from './paths.js';

/** An entry of a list, and the path of its own page, with any query and fragment. */
export interface Listed {
  readonly name: string;
  readonly path: string;
}

/** One Korea has a page on its visas and another on its rents. */
const PLACE = /Country|Region|City/;

/** A key for the IRI of each entry that has a namesake. */
export function namesakesIn<Entry extends Listed>(lists: readonly (readonly Entry[])[]): Map<Entry, string> {
  const entries = lists.flat();
  const namesByFile = variedIn(entries, fileOf, nameOf);
  // A query tells pages apart only where one file serves many things. Elsewhere it tracks the reader.
  const pageOf = (entry: Listed): string =>
    namesByFile.has(fileOf(entry)) ? keyOf(entry.path) : fileOf(entry);
  const doubled = variedIn(entries, nameOf, pageOf);
  const isDoubled = (entry: Listed): boolean => doubled.has(nameOf(entry));

  // Namesakes are rare. Where most of a list's names have a second page, they are the same things seen again.
  const seenAgain = lists.filter((list) => {
    const names = new Set(list.filter(isDoubled).map(nameOf));
    return names.size > 1 && 2 * names.size > list.length;
  });
  for (const entry of seenAgain.flat()) doubled.delete(nameOf(entry));
  const namesakes = entries.filter(
    (entry) => isDoubled(entry) && !PLACE.test(lookUp(nameOf(entry)).category),
  );
  return new Map(namesakes.map((entry) => [entry, `${entry.name}--${pageOf(entry)}`]));
}

function nameOf({ name }: Listed): string {
  return name.toLowerCase();
}

function fileOf({ path }: Listed): string {
  return stemOf(keyOf(path.replace(/[?#].*/, '')));
}

/** The groups whose entries have more than one value. */
function variedIn(
  entries: readonly Listed[],
  groupOf: (entry: Listed) => string,
  valueOf: (entry: Listed) => string,
): Set<string> {
  const values = new Map<string, string>();
  const varied = new Set<string>();
  for (const entry of entries) {
    const [group, value] = [groupOf(entry), valueOf(entry)];
    if ((values.get(group) ?? value) !== value) varied.add(group);
    values.set(group, value);
  }
  return varied;
}
