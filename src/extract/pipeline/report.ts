/** What a provider is told about one page. */

import type { Diagnostic } from '../../problems/diagnostic.js';
import { messageOf, Problem } from '../../problems/problem.js';
import { pageIriOf } from '../addresses.js';
import { OWN_FACTS, SHAPES } from './catalogue.js';
import type { PageOutcome } from './jobs.js';

/** Enough to show a pattern, and few enough that one broken template does not fill the database. */
const MAX_OF_ONE_KIND = 20;

/** Leaves out repeats, and sums up the rest of a kind that comes very often. */
export function reportOf(
  extractor: string | undefined,
  diagnostics: readonly Diagnostic[] = [],
): Diagnostic[] {
  const kinds = new Map<string, Map<string, Diagnostic>>();
  for (const diagnostic of diagnostics) {
    const { code, line, message } = diagnostic;
    if (!kinds.has(code)) kinds.set(code, new Map());
    kinds.get(code)!.set(`${line} ${message}`, extractor ? { ...diagnostic, extractor } : diagnostic);
  }
  return [...kinds.values()].flatMap((kind) => {
    const all = [...kind.values()];
    if (all.length <= MAX_OF_ONE_KIND) return all;
    const { line: _line, column: _column, ...next } = all[MAX_OF_ONE_KIND]!;
    const message = `There are ${all.length - MAX_OF_ONE_KIND} more of this kind.`;
    return [...all.slice(0, MAX_OF_ONE_KIND), { ...next, message }];
  });
}

export function failureOf(error: unknown): Diagnostic {
  const code = error instanceof Problem ? error.kind : 'extractor-failed';
  return { severity: 'error', code, message: messageOf(error) };
}

/** `step` is an extractor's name, or one of the pipeline's own steps. */
export function stepFailure(step: string, code: string, cause: string): Diagnostic {
  let outcome = `The extractor "${step}" did not finish, so its earlier facts stay.`;
  if (step === OWN_FACTS) outcome = 'The page could not be read, so its earlier facts stay.';
  if (step === SHAPES) outcome = "The page could not be checked against the operator's shapes.";
  return { severity: 'error', code, message: `${outcome} ${cause}` };
}

export function unreadPage(url: string, reason: Diagnostic): PageOutcome {
  return {
    iri: pageIriOf(url),
    failed: true,
    provisional: true,
    outputs: [],
    diagnostics: [reason],
    title: '',
    text: '',
    textLength: 0,
    statedFactCount: 0,
    noindex: false,
    links: [],
    metadataLinks: [],
    summaries: undefined,
    views: {},
  };
}
