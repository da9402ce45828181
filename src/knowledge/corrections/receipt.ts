/**
 * An export carries a short hash of each of its triples. An import can then tell what the editor changed
 * from what crawls have changed since, as a three-way merge does, and the server remembers nothing.
 */

import { hash } from 'node:crypto';
import { Problem } from '../../problems/problem.js';
import { toLine } from '../../rdf/lines.js';
import type { Resource, Term, Triple } from '../../rdf/term.js';
import { isLiteral, literal, valueOf } from '../../rdf/term.js';
import { ol, owl, rdf, rdfs } from '../../rdf/vocabulary.js';
import { canonicalTerm } from '../canonical-literal.js';

/** It annotates itself, where it is in no editor's way. */
export const RECEIPT = ol('exportReceipt');

/** 54 bits: among a million triples, an edit is missed once in ten billion times. */
const STAMP_LENGTH = 9;
const STAMPS_PER_LITERAL = 1000;
const NOTE = 'Tells an import which facts were exported. Leave it as it is.';

/** Editors write the two sides of these in any order. */
const SYMMETRIC = new Set<Term>(['sameAs', 'differentFrom', 'equivalentClass', 'disjointWith'].map(owl));

/** Equal for triples that mean the same, however an editor spells them. */
export function stampOf([subject, predicate, object]: Triple): string {
  const isSwapped = SYMMETRIC.has(predicate) && !isLiteral(object) && object < subject;
  const triple: Triple = isSwapped
    ? [object as Resource, predicate, subject]
    : [subject, predicate, canonicalTerm(object)];
  return hash('sha256', toLine(triple), 'base64url').slice(0, STAMP_LENGTH);
}

/** Write it last, so that a file that is cut off loses it, and is not taken for one with many deletions. */
export function receiptFor(stamps: readonly string[]): Triple[] {
  const receipt: Triple[] = [
    [RECEIPT, rdf('type'), owl('AnnotationProperty')],
    [RECEIPT, rdfs('comment'), literal(NOTE)],
  ];
  for (let start = 0; start === 0 || start < stamps.length; start += STAMPS_PER_LITERAL) {
    receipt.push([RECEIPT, RECEIPT, literal(stamps.slice(start, start + STAMPS_PER_LITERAL).join(' '))]);
  }
  return receipt;
}

/** The stamps of what was exported. */
export function readReceipt(file: readonly Triple[]): Set<string> {
  const lists = file.filter(([subject, predicate]) => subject === RECEIPT && predicate === RECEIPT);
  if (lists.length > 0) return new Set(lists.flatMap(([, , list]) => valueOf(list).split(/\s+/)));
  throw new Problem(
    'invalid',
    'This file has no ol:exportReceipt, so what was edited cannot be told. Export the site ontology, edit that file and import it whole.',
  );
}
