/** Finds a class or a property by what the web app calls it, which may not be its label: "Publication", "Part of". */

import { PLAINLY_NAMED, pluralOf } from '../../rdf/plain-words.js';
import type { Iri } from '../../rdf/term.js';
import { isIri, localNameOf } from '../../rdf/term.js';
import { withVocabulary } from '../browse/vocabulary.js';
import type { QueryOptions, Sparql } from '../sparql.js';

const IN_USE = {
  class: 'SELECT DISTINCT ?term { ?thing a ?term } ORDER BY ?term',
  property: 'SELECT DISTINCT ?term { ?thing ?term ?value } ORDER BY ?term',
};

/** Those in use come first. Of namesakes such as `ka:Person` and `schema:Person`, the widest is meant. */
export async function termsCalled(
  sparql: Sparql,
  name: string,
  role: keyof typeof IN_USE,
  options: QueryOptions = {},
): Promise<Iri[]> {
  const { rows } = await sparql.select(IN_USE[role], options);
  const inUse = rows.map((row) => row.term!).filter(isIri);
  const others = PLAINLY_NAMED.filter((term) => /^[A-Z]/.test(localNameOf(term)) === (role === 'class'));
  return withVocabulary(sparql, options, (vocabulary) => {
    const isCalled = (term: Iri): boolean => {
      const label = vocabulary.labelOf(term).toLowerCase();
      return [label, pluralOf(label)].includes(name.toLowerCase());
    };
    const called = (inUse.some(isCalled) ? inUse : others).filter(isCalled);
    return called.filter((term) => !vocabulary.hasWiderNamesake(term, called));
  });
}
