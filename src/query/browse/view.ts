/** A request for a table, read and completed: which things it means, and which columns they get. */

import type { Property, Selection } from '../../api/browse.js';
import { Problem } from '../../problems/problem.js';
import { requireIri } from '../../rdf/read-iri.js';
import { shortForm } from '../../rdf/short-form.js';
import type { Iri } from '../../rdf/term.js';
import { rdfs, schema } from '../../rdf/vocabulary.js';
import { parseConditions } from './conditions.js';
import type { Filter } from './patterns.js';
import { LINKED_NAME, patternsOf } from './patterns.js';
import type { Select, Survey, Usage } from './survey.js';
import { distinctAmong, surveyOf } from './survey.js';
import type { Vocabulary } from './vocabulary.js';
import { DESCRIPTIONS, isIncidental } from './vocabulary.js';

const USUAL_COLUMNS = 4;
const MAX_COLUMNS = 30;
const MAX_WORDS = 8;
/** A column is chosen unasked only if it is filled at least this much, beside the fullest. */
const LEAST_FILLING = 0.1;

export interface View extends Filter {
  /** Of the things that meet the conditions, whatever the words. */
  readonly survey: Survey;
  readonly columns: readonly Usage[];
}

export async function viewOf(selection: Selection, select: Select, vocabulary: Vocabulary): Promise<View> {
  const conditions = parseConditions(selection.where);
  const anything = conditions.length > 0 ? undefined : schema('Thing');
  const kind = selection.kind ? requireIri(selection.kind) : anything;
  const words = [...new Set(selection.q?.match(/\S+/g))];
  const chosen = selection.columns?.match(/\S+/g)?.map((name) => requireIri(name));
  if (selection.kind && vocabulary.idOf(kind!) === 0) {
    throw new Problem('invalid', `No site or ontology has a kind ${shortForm(kind!)}. Check its spelling.`);
  }
  if (words.length > MAX_WORDS) throw new Problem('too-large', `Filter by up to ${MAX_WORDS} words.`);
  if (chosen && chosen.length > MAX_COLUMNS) {
    throw new Problem('too-large', `A table has up to ${MAX_COLUMNS} columns. Ask for more in SPARQL.`);
  }

  const survey = await surveyOf(
    select,
    patternsOf({ kind, conditions, words: [], textPaths: [] }),
    vocabulary,
  );
  const columns = chosen
    ? [...new Set(chosen)].map((property) => usageOf(property, survey))
    : usualColumns(survey, vocabulary);
  const textPaths = [
    ...new Set([rdfs('label'), ...survey.names].map((name) => shortForm(name))),
    ...columns.map(
      ({ property, holds }) => shortForm(property) + (holds === 'things' ? `/${LINKED_NAME}` : ''),
    ),
  ];
  return { kind, conditions, words, textPaths, survey, columns };
}

export function usageOf(property: Iri, { usages }: Survey): Usage {
  const unused = { property, holds: 'text', share: 0, uses: 0, distinctValues: 0 } as const;
  return usages.find((usage) => usage.property === property) ?? unused;
}

export function tellingUsages({ usages }: Survey, vocabulary: Vocabulary): Usage[] {
  const telling = distinctAmong(usages, vocabulary).filter(({ property }) => !isIncidental(property));
  return telling.filter(({ share }) => share >= LEAST_FILLING * telling[0]!.share);
}

/** Prose, which makes rows tall, comes late. One that has the same value in all rows comes last. */
function usualColumns(survey: Survey, vocabulary: Vocabulary): Usage[] {
  const lateness = ({ property, distinctValues, uses }: Usage): number =>
    distinctValues === 1 && uses > 1 ? 2 : Number(DESCRIPTIONS.includes(property));
  const columns = tellingUsages(survey, vocabulary).sort((one, other) => lateness(one) - lateness(other));
  return columns.slice(0, USUAL_COLUMNS);
}

export function propertyOf({ property, holds, share }: Usage, vocabulary: Vocabulary): Property {
  return { ...vocabulary.named(property), holds, share };
}
