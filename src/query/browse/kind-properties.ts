/** What the things of a kind are like: their properties, how many have each, and some values. */

import type { KindProperty } from '../../api/browse.js';
import { shortForm } from '../../rdf/short-form.js';
import type { Iri, Term } from '../../rdf/term.js';
import { isIri } from '../../rdf/term.js';
import { rdf } from '../../rdf/vocabulary.js';
import { valueFor } from '../search/description.js';
import { readLabels } from '../search/labels.js';
import { kindsOf } from './profile.js';
import { valuesOf } from './rows.js';
import type { Select, Usage } from './survey.js';
import { surveyOf } from './survey.js';
import { propertyOf } from './view.js';
import type { Vocabulary } from './vocabulary.js';
import { isIncidental } from './vocabulary.js';

const EXAMPLES = 3;
/** The examples are the commonest values of so many facts. */
const FACTS_READ = 1000;
const EXAMPLE_LENGTH = 100;
const MAX_CLASSES = 50;

export async function propertiesOf(
  kind: Iri,
  most: number,
  { select, vocabulary }: { select: Select; vocabulary: Vocabulary },
): Promise<{ properties: KindProperty[]; propertyCount: number }> {
  const members = `?thing a ${shortForm(kind)} .`;
  const { usages } = await surveyOf(select, members, vocabulary);
  const all = withoutRestated(usages, vocabulary).sort(
    (one, other) => Number(isIncidental(one.property)) - Number(isIncidental(other.property)),
  );
  const shown = all.slice(0, most);
  const rows = shown.length > 0 ? await select(examplesQuery(members, shown)) : [];
  const linked = rows.map((row) => row.value!).filter(isIri);
  const labels = readLabels(vocabulary.snapshot, linked, vocabulary.marks);
  const properties = shown.map((usage): KindProperty => {
    const values = rows.filter((row) => row.property === usage.property).map((row) => row.value!);
    return {
      ...propertyOf(usage, vocabulary),
      examples: values.map((value) => shortened(valueFor(value, labels))),
      linksTo: usage.holds === 'things' ? sharedKind(values, vocabulary) : undefined,
    };
  });
  return { properties, propertyCount: all.length };
}

/** An ontology repeats a property's facts under others. Of those with the very same facts, schema.org's is kept. */
function withoutRestated(usages: readonly Usage[], vocabulary: Vocabulary): Usage[] {
  const isCommon = ({ property }: Usage): number => Number(shortForm(property).startsWith('schema:'));
  const kept = new Set<Usage>();
  for (const usage of usages.toSorted((one, other) => isCommon(other) - isCommon(one))) {
    const restates = ({ property, uses }: Usage): boolean =>
      uses === usage.uses && vocabulary.overlap(property, usage.property);
    if (![...kept].some(restates)) kept.add(usage);
  }
  return usages.filter((usage) => kept.has(usage));
}

function examplesQuery(members: string, usages: readonly Usage[]): string {
  const parts = usages.map(
    ({ property }) => `{
      SELECT (${property} AS ?property) ?value (COUNT(*) AS ?count)
      { { SELECT ?value { ${members} ?thing ${property} ?value } LIMIT ${FACTS_READ} } }
      GROUP BY ?value ORDER BY DESC(?count) ?value LIMIT ${EXAMPLES}
    }`,
  );
  return `SELECT ?property ?value { ${parts.join(' UNION ')} } ORDER BY DESC(?count) ?value`;
}

function shortened(example: KindProperty['examples'][number]): KindProperty['examples'][number] {
  const cut = (text: string): string =>
    text.length > EXAMPLE_LENGTH ? `${text.slice(0, EXAMPLE_LENGTH).toWellFormed()}…` : text;
  const { type, value, label } = example;
  return { ...example, value: type === 'literal' ? cut(value) : value, label: label && cut(label) };
}

/** The narrowest that all of them are of. */
function sharedKind(things: readonly Term[], vocabulary: Vocabulary): string | undefined {
  const type = vocabulary.idOf(rdf('type'));
  const [first = [], ...others] = things.map((thing) =>
    valuesOf(vocabulary.idOf(thing), type, vocabulary, MAX_CLASSES).map((fact) =>
      vocabulary.snapshot.terms.termOf(fact[2]),
    ),
  );
  const shared = first.filter(isIri).filter((each) => others.every((classes) => classes.includes(each)));
  return kindsOf(shared, vocabulary)[0]?.iri;
}
