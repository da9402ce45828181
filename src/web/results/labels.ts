import type { Term } from '../../rdf/term.js';
import { iri, isIri, valueOf } from '../../rdf/term.js';
import { call } from '../api.js';
import { useLoaded } from '../use-loaded.js';

const MAX_LABELS = 1000;

/** The labels of the IRIs among some terms. Until they come, or if they fail to, the IRIs stand in. */
export function useLabels(terms: readonly (Term | undefined)[]): ReadonlyMap<Term, string> {
  const iris = [...new Set(terms)]
    .flatMap((term) => (term && isIri(term) ? [valueOf(term)] : []))
    .slice(0, MAX_LABELS);
  const found = useLoaded(
    async (signal) =>
      iris.length > 0
        ? call<{ labels: Record<string, string> }>('POST', 'api/labels', { json: { iris }, signal })
        : undefined,
    iris,
  );
  return new Map(Object.entries(found.value?.labels ?? {}).map(([address, label]) => [iri(address), label]));
}
