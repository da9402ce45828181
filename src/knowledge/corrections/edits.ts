/** Reads the differences between an export and its edited copy as corrections. */

import type { Correction } from '../../api/corrections.js';
import type { Iri, Term, Triple } from '../../rdf/term.js';
import { isBlankNode, isIri, isLiteral } from '../../rdf/term.js';
import { owl, rdf, rdfs } from '../../rdf/vocabulary.js';
import { isMined } from './checks.js';
import { correctionOf, factInWords } from './correction.js';
import { withEditableValue } from './owl-profile.js';
import { readReceipt, RECEIPT, stampOf } from './receipt.js';

export interface Edits {
  readonly corrections: Correction[];
  readonly skipped: string[];
}

const TYPE = rdf('type');
const SAME_AS = owl('sameAs');
const EQUIVALENCES = new Set<Term>([owl('equivalentClass'), owl('equivalentProperty')]);
const REPLACEMENTS = new Map<Term, 'rename' | 'move'>([
  [rdfs('label'), 'rename'],
  [rdfs('subClassOf'), 'move'],
]);

/** `current` are the facts as they stand now, which may differ from those that were exported. */
export function editsIn(file: readonly Triple[], current: readonly Triple[]): Edits {
  const exported = readReceipt(file);
  const ontologies = file.filter(([, predicate, object]) => predicate === TYPE && object === owl('Ontology'));
  const headings = new Set<Term>([RECEIPT, ...ontologies.map(([subject]) => subject)]);
  const edited = byStamp(file.filter(([subject]) => !headings.has(subject)));
  const present = byStamp(current);

  const removed = [...present].flatMap(([stamp, triple]) =>
    exported.has(stamp) && !edited.has(stamp) ? [triple] : [],
  );
  const fresh = [...edited].flatMap(([stamp, triple]) =>
    exported.has(stamp) || present.has(stamp) ? [] : [triple],
  );
  const added = fresh.filter((triple) => !triple.some(isBlankNode));

  const replaced = replacedIn(removed, added, [...edited.values()]);
  const known = new Set<Term>(current.map(([subject]) => subject));
  const kindOf = (triple: Triple): Correction['kind'] =>
    replaced.has(slotOf(triple)) ? REPLACEMENTS.get(triple[1])! : 'add';
  return {
    corrections: [
      ...removed
        .filter((triple) => !replaced.has(slotOf(triple)))
        .map((triple) => correctionOf('reject', triple)),
      ...added.map((triple) => identification(triple, known) ?? correctionOf(kindOf(triple), triple)),
    ],
    skipped: anonymousIn(fresh),
  };
}

function byStamp(triples: readonly Triple[]): Map<string, Triple> {
  return new Map(triples.map((triple) => [stampOf(withEditableValue(triple)), triple]));
}

function slotOf([subject, predicate]: Triple): string {
  return `${subject} ${predicate}`;
}

/** Where all labels, or all parents, gave way to a single new one. */
function replacedIn(
  removed: readonly Triple[],
  added: readonly Triple[],
  edited: readonly Triple[],
): Set<string> {
  // A menu's "Country" is a sentence's "country", and who edits the one means both.
  const spellingOf = (triple: Triple): string => `${slotOf(triple)} ${triple[2].toLowerCase()}`;
  const gone = new Set(removed.map(spellingOf));
  const isNew = new Set(added);
  const isLeft = (triple: Triple): boolean =>
    REPLACEMENTS.has(triple[1]) && (isNew.has(triple) || !gone.has(spellingOf(triple)));
  const counts = new Map<string, number>();
  for (const slot of edited.filter(isLeft).map(slotOf)) counts.set(slot, (counts.get(slot) ?? 0) + 1);
  const emptied = new Set(removed.map(slotOf));
  const fitting = added.filter(
    ([, predicate, object]) => isLiteral(object) === (predicate === rdfs('label')),
  );
  return new Set(fitting.map(slotOf).filter((slot) => emptied.has(slot) && counts.get(slot) === 1));
}

/** "Same individual as" merges, and "equivalent to" maps. A mined term gives way to any other. */
function identification(
  [subject, predicate, object]: Triple,
  known: ReadonlySet<Term>,
): Correction | undefined {
  if (!isIri(object) || (predicate !== SAME_AS && !EQUIVALENCES.has(predicate))) return undefined;
  const isSwapped = isMined(object) && (!isMined(subject) || !known.has(subject));
  const [term, target] = isSwapped ? [object, subject as Iri] : [subject, object];
  if (predicate === SAME_AS) return correctionOf('merge', [term, predicate, target]);
  return isMined(term) ? correctionOf('map', [term, predicate, target]) : undefined;
}

function anonymousIn(fresh: readonly Triple[]): string[] {
  const anonymous = fresh.filter((triple) => triple.some(isBlankNode));
  const inner = new Set<Term>(anonymous.map(([, , object]) => object));
  const outermost = new Map(
    anonymous
      .filter(([subject]) => isIri(subject) || !inner.has(subject))
      .map((triple) => [isIri(triple[0]) ? slotOf(triple) : triple[0], triple]),
  );
  return [...outermost.values()].map(
    (triple) =>
      `${factInWords(triple).replace(/_:\S+/g, '[…]')}: restrictions and other unnamed constructs are no corrections. Put them in an ontology.`,
  );
}
