/** An RDFa processor also makes triples of ordinary markup, such as `role` and `rel="nofollow"`. They go. */

import type { Diagnostic } from '../../problems/diagnostic.js';
import type { Term, Triple } from '../../rdf/term.js';
import { isIri, valueOf } from '../../rdf/term.js';
import { rdf } from '../../rdf/vocabulary.js';
import type { Facts } from '../extractor.js';

const MARKUP_VOCABULARIES =
  /^<(?:http:\/\/www\.w3\.org\/(?:1999\/xhtml\/vocab|ns\/rdfa)#|https:\/\/api\.w\.org\/)/;

/** Under a `vocab`, these link types of HTML would pass for its properties. */
const LINK_TYPES =
  /[/#](?:stylesheet|icon|shortcut|apple-touch-icon[\w-]*|mask-icon|manifest|preload|modulepreload|prefetch|dns-prefetch|preconnect|canonical|alternate|shortlink|pingback|nofollow|noopener|noreferrer|ugc|sponsored)>$/;

/** RDFa takes a name whose prefix was never declared for an IRI of that scheme. */
const REAL_SCHEMES = /^<(?:https?|urn|tag|file):/i;

export function withoutMarkupNoise({ triples, diagnostics = [] }: Facts): Facts {
  const undeclared = new Set<string>();
  const isDeclared = (term: Term): boolean => {
    if (!isIri(term) || REAL_SCHEMES.test(term)) return true;
    undeclared.add(valueOf(term).split(':')[0]!);
    return false;
  };
  const isFact = ([, predicate, object]: Triple): boolean =>
    !MARKUP_VOCABULARIES.test(predicate) &&
    !(isIri(object) && LINK_TYPES.test(predicate)) &&
    isDeclared(predicate) &&
    (predicate !== rdf('type') || isDeclared(object));
  const facts = triples.filter(isFact);
  return { triples: facts, diagnostics: [...diagnostics, ...[...undeclared].map(undeclaredPrefix)] };
}

function undeclaredPrefix(prefix: string): Diagnostic {
  const message = `RDFa names that start with "${prefix}:" were left out. Declare the prefix in a prefix attribute.`;
  return { severity: 'warning', code: 'rdfa-prefix-undeclared', message };
}
