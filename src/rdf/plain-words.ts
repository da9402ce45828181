/** The terms of vocabularies as a reader would say them. */

import type { Iri } from './term.js';
import { localNameOf } from './term.js';
import { rdf, rdfs, schema } from './vocabulary.js';

/** Where schema.org's name is not what people say. */
const PLAIN_NAMES = new Map<Iri, string>([
  [schema('CreativeWork'), 'Work'],
  [schema('ScholarlyArticle'), 'Publication'],
  [schema('SoftwareApplication'), 'Software'],
  [schema('JobPosting'), 'Job'],
  [schema('BlogPosting'), 'Blog post'],
  [schema('SocialMediaPosting'), 'Post'],
  [schema('ImageObject'), 'Image'],
  [schema('VideoObject'), 'Video'],
  [schema('MediaObject'), 'Media file'],
  [schema('mainEntityOfPage'), 'Page'],
  [schema('isPartOf'), 'Part of'],
  [schema('sameAs'), 'Also at'],
  [rdf('type'), 'Kind'],
  [rdfs('label'), 'Name'],
  [rdfs('subClassOf'), 'Narrower than'],
]);

export const PLAINLY_NAMED = [...PLAIN_NAMES.keys()];

/** Of a class or property, which may have a label. */
export function plainNameOf(term: Iri, label?: string): string {
  return PLAIN_NAMES.get(term) ?? inPlainWords(label ?? localNameOf(term));
}

/** `jobTitle` gives "Job title", and `ISBN` and "PhD student" stay. */
export function inPlainWords(label: string): string {
  const words = /\s/.test(label)
    ? label
    : label
        .replace(/(?<=\p{Ll}{2}|\d)(?=\p{Lu})|(?<=\p{Lu}{2})(?=\p{Lu}\p{Ll}{2})|(?<=^is)(?=\p{Lu})|_/gu, ' ')
        .replace(/ \p{Lu}(?=\p{Ll})/gu, (initial) => initial.toLowerCase());
  return ABBREVIATIONS.test(words)
    ? words.toUpperCase()
    : words.replace(/^./u, (first) => first.toUpperCase());
}

const ABBREVIATIONS = /^(?:url|isbn|issn|sku|gtin\d*|doi)$/;

const IRREGULAR_PLURALS: Readonly<Record<string, string>> = {
  person: 'people',
  man: 'men',
  woman: 'women',
  child: 'children',
  thesis: 'theses',
};
const UNCOUNTED = /^(?:software|staff|information|research|equipment|data|media|people|children|.*[^isu]s)$/;

/** Of an English noun, or of the one before "of". */
export function pluralOf(label: string): string {
  return label.replace(/\p{L}+(?= of |$)/u, (noun) => {
    const lower = noun.toLowerCase();
    if (Object.hasOwn(IRREGULAR_PLURALS, lower)) return noun[0] + IRREGULAR_PLURALS[lower]!.slice(1);
    if (UNCOUNTED.test(lower)) return noun;
    if (/[^aeiou]y$/.test(noun)) return `${noun.slice(0, -1)}ies`;
    return /(?:s|x|ch|sh)$/.test(noun) ? `${noun}es` : `${noun}s`;
  });
}
