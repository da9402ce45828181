/** Says in plain words why a triple pattern has no match: its property or class is not in use, or not with that thing. */

import type { Emptiness } from '../api/sparql.js';
import type { Layer } from '../rdf/layers.js';
import { LAYERS } from '../rdf/layers.js';
import { plainNameOf } from '../rdf/plain-words.js';
import { shortForm } from '../rdf/short-form.js';
import type { Iri, Term } from '../rdf/term.js';
import { literal, localNameOf } from '../rdf/term.js';
import { rdf } from '../rdf/vocabulary.js';
import type { Table } from './answers.js';
import { didYouMean, eitherOf, nearestTo, quoted } from './near-names.js';
import type { Node } from './nodes.js';
import { nameOf, nodesIn } from './nodes.js';
import { CLASSES, countsIn, PROPERTIES } from './summary.js';
import type { QueryTree } from './syntax.js';
import { iriAt, isSearch } from './syntax.js';

/** The graph, as the asker of the query sees it. */
export interface Probe {
  readonly layers: readonly Layer[];
  ask(query: string | QueryTree, layers?: readonly Layer[]): Promise<boolean>;
  select(query: string): Promise<Table>;
  labelsOf(things: readonly Iri[]): Promise<Map<Term, string>>;
}

const CLASS_USE = {
  pattern: '?s a ?term',
  listing: CLASSES,
  finding: 'No site describes anything of the class',
};
const PROPERTY_USE = {
  pattern: '?s ?term ?o',
  listing: PROPERTIES,
  finding: 'No site gives any fact with the property',
};

/** Nothing where the pattern fails only together with others. */
export async function reasonAgainst(
  triple: Node,
  tree: QueryTree,
  { probe, matchesAlone }: { probe: Probe; matchesAlone: boolean },
): Promise<Emptiness | undefined> {
  const object = triple.object as Node;
  if (isSearch(triple, tree)) {
    const reason = `Nothing has all the words ${quoted(object.value as string)}.`;
    return matchesAlone ? undefined : { reason, cause: 'value' };
  }
  const properties = firstSteps(triple.predicate as Node, tree);
  const classes = properties[0] === rdf('type') ? choicesFor(object, tree) : [];
  const unused =
    (await whetherUnused(classes, CLASS_USE, probe)) ??
    (await whetherUnused(properties, PROPERTY_USE, probe));
  if (unused) return { reason: unused, cause: 'unused' };
  const reason = matchesAlone ? undefined : await missingValue(triple, properties, tree, probe);
  return reason ? { reason, cause: 'value' } : undefined;
}

async function missingValue(
  triple: Node,
  properties: readonly Iri[],
  tree: QueryTree,
  probe: Probe,
): Promise<string | undefined> {
  const object = triple.object as Node;
  const [from, to] = [iriAt(triple.subject, tree), iriAt(object, tree)];
  for (const thing of [from, to]) {
    if (thing && !(await probe.ask(`ASK { { ${thing} ?p ?o } UNION { ?s ?p ${thing} } }`))) {
      return `Nothing is known of ${shortForm(thing)}. Search for its name to find its IRI.`;
    }
  }
  if (properties.length === 0 || !endsAfterOneStep(triple.predicate as Node)) return undefined;
  const labels = await probe.labelsOf([from, to].filter((thing) => thing !== undefined));
  const inWords = (thing: Iri): string => (labels.has(thing) ? quoted(labels.get(thing)!) : shortForm(thing));
  const property = quoted(plainNameOf(properties[0]!));
  const text = object.subType === 'literal' ? (object.value as string) : undefined;
  const value = to ? inWords(to) : text && quoted(text);
  if (from) return `${inWords(from)} has no value${value ? ` ${value}` : ''} for ${property}.`;
  if (!value) return undefined;
  return `Nothing has ${value} as its value for ${property}.${text ? await adviceOn(text, properties, probe) : ''}`;
}

async function whetherUnused(
  terms: readonly Iri[],
  { pattern, listing, finding }: typeof CLASS_USE,
  probe: Probe,
): Promise<string | undefined> {
  if (terms.length === 0) return undefined;
  if (await probe.ask(`ASK { VALUES ?term { ${terms.join(' ')} } ${pattern} }`)) return undefined;
  const inUse = [...countsIn(await probe.select(listing)).keys()];
  const name = localNameOf(terms[0]!);
  // A term that an ontology has is no slip, though a site may have its own of that name.
  const isSlip = !(await probe.ask(`ASK { ${terms[0]} ?p ?o }`));
  const near = nearestTo(name, inUse, localNameOf).filter(
    (term) => isSlip || localNameOf(term).toLowerCase() === name.toLowerCase(),
  );
  const short = (term: Iri): string => shortForm(term);
  const where = probe.layers.length < LAYERS.length ? ' in these layers' : '';
  return `${finding} ${eitherOf(terms.map(short))}${where}.${didYouMean(near.map(short))}`;
}

/** The text may be there with a language or a datatype, or as the name of the thing that is the value. */
async function adviceOn(text: string, properties: readonly Iri[], probe: Probe): Promise<string> {
  const [fact, same] = [`?s ${properties.join('|')} ?value`, literal(text)];
  const { rows } = await probe.select(
    `SELECT ?value {
       { ${fact} FILTER(STR(?value) = ${same}) } UNION { ${fact} . ?value schema:name ?name FILTER(STR(?name) = ${same}) }
     } LIMIT 1`,
  );
  const value = rows[0]?.value;
  return value ? ` The facts have ${shortForm(value)} in its place.` : '';
}

/** The properties with one of which a path must begin. None if that is not plain to see. */
function firstSteps(path: Node, tree: QueryTree): Iri[] {
  const items = (path.items ?? []) as Node[];
  if (path.subType === '/' || path.subType === '+') return firstSteps(items[0]!, tree);
  const steps = path.subType === '|' ? items.map((item) => iriAt(item, tree)) : [iriAt(path, tree)];
  return steps.every((step) => step !== undefined) ? steps : [];
}

function endsAfterOneStep({ subType, items }: Node): boolean {
  return (
    subType !== '/' ||
    (items as Node[]).slice(1).every((item) => item.subType === '?' || item.subType === '*')
  );
}

/** The IRI in a place, or those that a VALUES block gives its variable. */
function choicesFor(place: Node, tree: QueryTree): Iri[] {
  const name = nameOf(place);
  const rows = [...nodesIn(tree)].flatMap((node) =>
    name && node.subType === 'values' ? (node.values as Record<string, Node>[]) : [],
  );
  return [place, ...rows.map((row) => row[name!])].flatMap((node) => iriAt(node, tree) ?? []);
}
