/** The built-in `schema` ontology: schema.org's own terms, with their hierarchy and expected types. */

import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { fromLine } from '../rdf/lines.js';
import type { Triple } from '../rdf/term.js';
import { PREFIXES, rdf, rdfs } from '../rdf/vocabulary.js';

const TERM = String.raw`<http://schema\.org/\w+>`;
const KEPT = [
  `<${PREFIXES.rdfs}sub(?:Class|Property)Of> ${TERM}`,
  String.raw`<http://schema\.org/(?:domainIncludes|rangeIncludes|inverseOf|supersededBy)> ${TERM}`,
  `<${PREFIXES.rdf}type> (?:${rdfs('Class')}|${rdf('Property')})`,
  `<${PREFIXES.rdfs}label> "\\w+"`,
];

/**
 * The release also has some 500 individuals, which would pass for harvested things, and maps its terms to
 * other vocabularies, which would restate most facts several times over. Both are left out.
 */
export function schemaOrgTriples(): Triple[] {
  const release = readFileSync(
    createRequire(import.meta.url).resolve('@vocabulary/schema/schema.nq'),
    'utf8',
  );
  const statements = release.match(new RegExp(`^${TERM} (?:${KEPT.join('|')})`, 'gm')) ?? [];
  const triples = statements.map((statement) =>
    fromLine(`${statement.replaceAll('<http://schema.org/', `<${PREFIXES.schema}`)} .`),
  );
  const type = rdf('type');
  const declared = new Set(triples.filter((triple) => triple[1] === type).map((triple) => triple[0]));
  return triples.filter((triple) => declared.has(triple[0]));
}
