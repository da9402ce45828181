import { closest } from 'fastest-levenshtein';
import { Problem } from '../problems/problem.js';
import { repairIri } from './repair-iri.js';
import type { Iri } from './term.js';
import { iri, valueOf } from './term.js';
import { expandPrefixedName, PREFIXES, respellSchemaOrg } from './vocabulary.js';

/** A value with one of these is more likely a slip than an address, so it is not repaired. */
const NEVER_IN_IRI = /[\p{Cc} <>"]/u;
/** The usual schemes that have no `//`. Any other word before a colon is more likely a misspelt prefix. */
const BARE_SCHEME = /^(?:urn|mailto|tel|fax|sms|tag|doi|geo|info|did|data|file)$/i;

/** An IRI as people give it (bare, in angle brackets or prefixed), spelt as a page's would be stored. */
export function readIri(text: string, prefixes?: Readonly<Record<string, string>>): Iri | undefined {
  const bare = text.trim().replace(/^<(.*)>$/, '$1');
  const expanded = bare.includes('://') ? undefined : expandPrefixedName(bare, prefixes);
  const address = expanded ? valueOf(expanded) : bare;
  const repaired = NEVER_IN_IRI.test(address) ? undefined : repairIri(address);
  return repaired === undefined ? undefined : iri(respellSchemaOrg(repaired));
}

/** The same, but throws a problem that names the cause, and takes no unknown prefix for a scheme. */
export function requireIri(text: string, prefixes: Readonly<Record<string, string>> = PREFIXES): Iri {
  const term = readIri(text, prefixes);
  if (!term) {
    const advice = 'Give a whole one, or a name such as schema:Person.';
    throw new Problem('invalid', `${JSON.stringify(text)} is no IRI. ${advice}`);
  }
  const prefix = /^\s*([^<:\s]+):(?!\/\/)/.exec(text)?.[1];
  if (!prefix || Object.hasOwn(prefixes, prefix) || BARE_SCHEME.test(prefix)) return term;
  const guess = `Did you mean "${closest(prefix, Object.keys(prefixes))}"?`;
  const advice = 'Give the whole IRI, in angle brackets if its scheme is unusual.';
  throw new Problem('invalid', `The prefix "${prefix}" is unknown. ${guess} ${advice}`);
}
