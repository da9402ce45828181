import { repairIri } from './repair-iri.js';
import type { Iri } from './term.js';
import { iri, valueOf } from './term.js';
import { expandPrefixedName, respellSchemaOrg } from './vocabulary.js';

/** A value with one of these is more likely a slip than an address, so it is not repaired. */
const NEVER_IN_IRI = /[\p{Cc} <>"]/u;

/** An IRI as people give it (bare, in angle brackets or prefixed), spelt as a page's would be stored. */
export function readIri(text: string, prefixes?: Readonly<Record<string, string>>): Iri | undefined {
  const bare = text.trim().replace(/^<(.*)>$/, '$1');
  const expanded = bare.includes('://') ? undefined : expandPrefixedName(bare, prefixes);
  const address = expanded ? valueOf(expanded) : bare;
  const repaired = NEVER_IN_IRI.test(address) ? undefined : repairIri(address);
  return repaired === undefined ? undefined : iri(respellSchemaOrg(repaired));
}
