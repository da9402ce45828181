/**
 * The part of a recorded change that anybody may see: what its provider still says. Every IRI, label, class and value
 * is looked up in the provider's present facts, so nothing that was withdrawn or rejected comes from the history.
 */

import { getOrInsert } from '../../collections/get-or-insert.js';
import { LABEL_PROPERTIES, labelsIn } from '../../rdf/labels.js';
import type { Iri, Term } from '../../rdf/term.js';
import { isIri, isLiteral } from '../../rdf/term.js';
import { rdf } from '../../rdf/vocabulary.js';
import type { ChangedValue, RecordedChange } from '../../store/thing-changes.js';
import { shortened, shortenedText } from './bounds.js';
import type { ProviderFacts } from './provider-facts.js';
import { LIST_STEPS } from './site-version.js';

const TYPE = rdf('type');

/** Nothing if no part is public. */
export function publicPartOf(recorded: RecordedChange, facts: ProviderFacts): RecordedChange | undefined {
  const thing = formsOf(recorded.thing, facts).find((each) => facts.has(each)) as Iri | undefined;
  if (recorded.change === 'gone' || !thing) return undefined;

  const reached = new Map<string, Map<string, Term>>();
  const presentOf = ({ path, term, label }: ChangedValue): Term | undefined => {
    const forms = formsOf(term, facts);
    const direct = path.length === 1 && forms.find((each) => facts.has(thing, path[0], each));
    if (direct) return direct;
    const present = getOrInsert(reached, path.join(''), () => valuesAt(facts, thing, path));
    const keys = label === undefined ? forms : [...forms, keyOfLabel(label)];
    return keys.map((key) => present.get(key)).find(Boolean);
  };
  const values = recorded.added.values.flatMap((value): ChangedValue[] => {
    const term = presentOf(value);
    return term ? [{ ...value, term, label: value.label && labelOf(term as Iri, facts) }] : [];
  });
  const classes = recorded.classes.filter(({ type }) => facts.has(thing, TYPE, type));
  const label = labelOf(thing, facts);
  const isStillThere = recorded.classes.length > 0 ? classes.length > 0 : label !== undefined;
  if (values.length === 0 && (recorded.change === 'changed' || !isStillThere)) return undefined;
  const added = { values, isCut: recorded.added.isCut && values.length === recorded.added.values.length };
  return { ...recorded, thing, label, classes, added, removed: { values: [], isCut: false } };
}

/** A thing may have got another representative since. */
function formsOf(term: Term, facts: ProviderFacts): Term[] {
  return isIri(term) ? [facts.representativeOf(term), term] : [term];
}

function labelOf(thing: Iri, facts: ProviderFacts): string | undefined {
  const names = LABEL_PROPERTIES.flatMap((property) => [...facts.match(thing, property)]);
  const label = labelsIn(names).get(thing)?.[0];
  return label && shortenedText(label);
}

function keyOfLabel(label: string): string {
  return `label ${label}`;
}

/**
 * The values at the end of a path, by the terms that the history would keep. A list stands for its members.
 * A thing is also found by its label, since its IRI may have gone without a trace.
 */
function valuesAt(facts: ProviderFacts, thing: Iri, path: readonly Iri[]): Map<string, Term> {
  let level = new Set<Term>([thing]);
  for (const property of path) {
    const next = new Set<Term>();
    for (const subject of level) for (const [, , term] of facts.match(subject, property)) next.add(term);
    for (const cell of next) {
      for (const step of isLiteral(cell) ? [] : LIST_STEPS) {
        for (const [, , term] of facts.match(cell, step)) next.add(term);
      }
    }
    level = next;
  }
  const values = new Map<string, Term>();
  for (const term of Array.from(level, shortened)) {
    const label = isIri(term) && labelOf(term, facts);
    values.set(term, term);
    if (label) values.set(keyOfLabel(label), term);
  }
  return values;
}
