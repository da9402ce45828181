/** Finds what a name stands for where a template wants an IRI: an entity, or else the text that pages have there. */

import { Problem } from '../../problems/problem.js';
import type { Iri, Term } from '../../rdf/term.js';
import { isIri, literal, valueOf } from '../../rdf/term.js';
import { didYouMean, quoted } from '../near-names.js';
import { labelsOf } from '../search/labels.js';
import { thingsNear } from '../search/near-things.js';
import type { Parts } from '../search/ranking.js';
import type { QueryOptions, Sparql } from '../sparql.js';
import type { QueryTree } from '../syntax.js';
import { termsCalled } from './named-terms.js';
import type { Slot } from './slots.js';
import { suggestValues, termRoleOf, valuesInPlace } from './suggestions.js';
import { variablesForIris } from './tree.js';
import { OnlyText } from './values.js';

/** Patterns that give `?entity` a `?text`. The first that finds the name counts, so a page's title never rivals a person. */
const NAMINGS = [
  '?entity schema:name|rdfs:label|skos:prefLabel|schema:headline|ka:name|ka:title|foaf:name ?text',
  `?entity schema:givenName|ka:firstName|foaf:givenName ?given ; schema:familyName|ka:lastName|foaf:familyName ?family
   BIND(CONCAT(STR(?given), " ", STR(?family)) AS ?text)`,
  '?entity schema:alternateName|schema:legalName|skos:altLabel|schema:familyName|ka:lastName ?text',
  '?entity dcterms:title ?text',
];

/** The small letters of Latin-1 and Latin Extended-A that are another with a mark. */
const ACCENTED = Array.from({ length: 0xa0 }, (_, place) => String.fromCodePoint(0xe0 + place)).filter(
  (letter) => /^[a-z]\p{M}/u.test(letter.normalize('NFD')),
);

const MAX_CANDIDATES = 200;
const MAX_LISTED_CANDIDATES = 20;

/** An IRI has a scheme or a prefix, and no space. A title such as "Looms: a history" has one. */
export function isName(value: string): boolean {
  return !/^\s*(?:<|\w+:\/\/|[^\s:]+:\S*\s*$)/.test(value);
}

export async function entityNamed(
  parts: Parts,
  name: string,
  { tree, slot }: { tree: QueryTree; slot: Slot },
  options?: QueryOptions,
): Promise<Iri | OnlyText> {
  const { sparql } = parts;
  const tidy = name.trim().replace(/\s+/g, ' ').normalize();
  const role = termRoleOf(tree, slot);
  const terms = role ? await termsCalled(sparql, tidy, role, options) : [];
  if (terms.length === 1) return terms[0]!;
  const named = terms.length > 0 ? terms : await candidatesFor(sparql, tidy, options);
  const fitting = named.length > 0 ? await valuesInPlace(sparql, tree, slot, named, options) : [];
  const text = fitting.length === 0 && (await textInPlace(sparql, tidy, { tree, slot }, options));
  if (text) return new OnlyText(text);
  const isOpen = fitting.length > 0 && named.length > 1;
  const candidates = isOpen ? await ofLikeKind(sparql, named, fitting, options) : named;
  if (candidates.length === 1) return candidates[0]!;

  const [parameter, given] = [slot.name, JSON.stringify(name.slice(0, 100))];
  if (candidates.length === 0) {
    const cause = `The parameter "${parameter}" takes an IRI or a name, and nothing is called ${given}.`;
    const near = await thingsNear(parts, tidy, options?.layers);
    const advice =
      didYouMean(near.map(({ label }) => quoted(label))) || ' Search for it, to see how the sites spell it.';
    const apart = slot.multiple && /[,;]| and /.test(tidy) ? ' Give several names as separate values.' : '';
    throw new Problem('invalid', cause + apart + advice, { parameter, value: name, near });
  }
  const shown = candidates.slice(0, MAX_LISTED_CANDIDATES);
  const labels = await labelsOf(sparql, shown, options);
  const cause = `Several things are called ${given}. Give the parameter "${parameter}" the IRI of one`;
  throw new Problem('invalid', `${cause}: ${shown.map(valueOf).join(', ')}`, {
    parameter,
    value: name,
    candidates: shown.map((entity) => ({ iri: valueOf(entity), label: labels.get(entity) })),
  });
}

/** The exact spelling is looked up in an index. Only if that fails are all names read. */
async function candidatesFor(sparql: Sparql, name: string, options?: QueryOptions): Promise<Iri[]> {
  const tests = [`STR(?text) = ${literal(name)}`, `LCASE(STR(?text)) = ${literal(name.toLowerCase())}`];
  const loose = `REGEX(STR(?text), ${literal(withAnyAccents(name))}, "i")`;
  const patterns = [tests, [loose]].flatMap((some) =>
    NAMINGS.flatMap((naming) => some.map((test) => `${naming} FILTER(${test} && isIRI(?entity))`)),
  );
  for (const pattern of patterns) {
    const query = `SELECT DISTINCT ?entity { ${pattern} } ORDER BY ?entity LIMIT ${MAX_CANDIDATES}`;
    const { rows } = await sparql.select(query, options);
    if (rows.length > 0) return rows.map((row) => row.entity!).filter(isIri);
  }
  return [];
}

/** A regular expression for the name, in which "a" also matches "á". */
function withAnyAccents(name: string): string {
  const letters = Array.from(name.toLowerCase(), (letter) => {
    const [bare] = letter.normalize('NFD');
    const forms = ACCENTED.filter((form) => form.normalize('NFD')[0] === bare);
    return forms.length > 0 ? `[${bare}${forms.join('')}]` : letter.replace(/[\\.?*+{}()[\]|^$]/, '\\$&');
  });
  return `^${letters.join('')}$`;
}

/** The name as the data spells it in the parameter's place, where a page gives an author as just a name. */
async function textInPlace(
  sparql: Sparql,
  name: string,
  { tree, slot }: { tree: QueryTree; slot: Slot },
  options?: QueryOptions,
): Promise<string | undefined> {
  if (variablesForIris(tree).includes(slot.variable)) return undefined;
  const choice = { ...options, containing: name, limit: MAX_CANDIDATES };
  const texts = (await suggestValues(sparql, tree, { ...slot, type: 'string' }, choice)).map(
    ({ value }) => value,
  );
  return texts.includes(name) ? name : texts.find((text) => text.toLowerCase() === name.toLowerCase());
}

/** Those that fit, and their namesakes of the same class: a person with no papers may still be the one meant. */
async function ofLikeKind(
  sparql: Sparql,
  named: readonly Iri[],
  fitting: readonly Term[],
  options?: QueryOptions,
): Promise<Iri[]> {
  const { rows } = await sparql.select(
    `SELECT DISTINCT ?entity {
       VALUES ?fit { ${fitting.join(' ')} } VALUES ?entity { ${named.join(' ')} }
       ?fit a ?class . ?entity a ?class
       FILTER(?class NOT IN (schema:Thing, owl:Thing, owl:NamedIndividual, schema:CreativeWork, schema:WebPage))
     }`,
    options,
  );
  return named.filter((entity) => fitting.includes(entity) || rows.some((row) => row.entity === entity));
}
