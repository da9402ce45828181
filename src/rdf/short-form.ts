import type { Term } from './term.js';
import { PREFIXES } from './vocabulary.js';

/** A term for people to read: with a prefix where it has one, as in `ka:Person` and `"3"^^xsd:integer`. */
export function shortForm(term: Term, prefixes: Readonly<Record<string, string>> = PREFIXES): string {
  return term.replace(/<([^<>"]*[#/:])([\w-]+)>$/, (whole, base: string, name: string) => {
    const prefix = Object.entries(prefixes).find((entry) => entry[1] === base)?.[0];
    return prefix !== undefined ? `${prefix}:${name}` : whole;
  });
}
