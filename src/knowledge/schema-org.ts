/** The built-in `schema` ontology: schema.org's own terms, with their hierarchy and expected types. */
import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { fromLine } from '../rdf/lines.js';
import type { Triple } from '../rdf/term.js';
import { PREFIXES } from '../rdf/vocabulary.js';

const TERM = String.raw`<http://schema\.org/\w+>`;
const KEPT = [
  `<${PREFIXES.rdfs}sub(?:Class|Property)Of> ${TERM}`,
  String.raw`<http://schema\.org/(?:domainIncludes|rangeIncludes|inverseOf|supersededBy)> ${TERM}`,
  `<${PREFIXES.rdf}type> <[^>]+>`,
  `<${PREFIXES.rdfs}label> "\\w+"`,
];

/**
 * The release also maps its terms to some thirty other vocabularies. Obeying that would restate most facts
 * several times over, in terms that nobody asked for.
 */
export function schemaOrgTriples(): Triple[] {
  const release = readFileSync(
    createRequire(import.meta.url).resolve('@vocabulary/schema/schema.nq'),
    'utf8',
  );
  const statements = release.match(new RegExp(`^${TERM} (?:${KEPT.join('|')})`, 'gm')) ?? [];
  return statements.map((statement) =>
    fromLine(`${statement.replaceAll('<http://schema.org/', `<${PREFIXES.schema}`)} .`),
  );
}
