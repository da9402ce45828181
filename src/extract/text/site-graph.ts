/** What only the whole site shows: which names are one entity, and which facts several pages agree on. */
import { anyOf, rounded } from '../../language/confidence.js';
import type { KnownName } from '../../language/short-forms.js';
import { joinShortForms } from '../../language/short-forms.js';
import type { Evidence } from '../../rdf/packed-graph.js';
import { SiteTerms } from '../../rdf/site-terms.js';
import type { Resource, Term, Triple } from '../../rdf/term.js';
import { owl } from '../../rdf/vocabulary.js';
import type { Facts, PageSummary } from '../extractor.js';

/** A fact, a hash of the sentence that states it, and the confidence from that sentence. */
export type Witness = readonly [...Triple, sentence: number, confidence: number];

export interface TextSummary {
  readonly names: readonly (KnownName & { readonly isMinted: boolean })[];
  readonly witnesses: readonly Witness[];
}

type Summaries = Iterable<PageSummary<TextSummary>>;

export function siteGraph(summaries: Summaries, origin: string): Facts {
  const terms = new SiteTerms(origin);
  const names = namesIn(summaries);
  const fullTerms = new Map<Term, Resource>();
  for (const [short, full] of joinShortForms([...names.values()], 'site')) {
    if (!names.get(short)!.isMinted) continue;
    terms.mint('thing', short, full);
    fullTerms.set(terms.mint('thing', short), terms.mint('thing', full));
  }
  const joins = [...fullTerms].map(([short, full]): Triple => [short as Resource, owl('sameAs'), full]);
  const evidence = agreements(summaries, fullTerms);
  return { triples: [...terms.declarations, ...joins, ...evidence.map(({ triple }) => triple)], evidence };
}

function namesIn(summaries: Summaries): Map<string, TextSummary['names'][number]> {
  const names = new Map<string, TextSummary['names'][number]>();
  for (const { summary } of summaries) {
    for (const name of summary.names) {
      const known = names.get(name.label) ?? name;
      names.set(name.label, {
        label: name.label,
        type: known.type === 'other' ? name.type : known.type,
        acronym: known.acronym ?? name.acronym,
        isMinted: known.isMinted || name.isMinted,
      });
    }
  }
  return names;
}

/** The facts that several pages state in different sentences. A sentence that is copied from page to page counts once. */
function agreements(summaries: Summaries, fullTerms: ReadonlyMap<Term, Resource>): Evidence[] {
  const claims = new Map<
    string,
    { triple: Triple; firstPage: string; isShared: boolean; sentences: Map<number, number> }
  >();
  for (const { url, summary } of summaries) {
    for (const [subject, predicate, object, sentence, confidence] of summary.witnesses) {
      const triple: Triple = [fullTerms.get(subject) ?? subject, predicate, fullTerms.get(object) ?? object];
      const key = triple.join(' ');
      const claim = claims.get(key) ?? {
        triple,
        firstPage: url,
        isShared: false,
        sentences: new Map<number, number>(),
      };
      claims.set(key, claim);
      if (claim.sentences.has(sentence)) continue;
      claim.sentences.set(sentence, confidence);
      claim.isShared ||= url !== claim.firstPage;
    }
  }
  return [...claims.values()]
    .filter((claim) => claim.isShared)
    .map(({ triple, sentences }) => ({ triple, confidence: rounded(anyOf(sentences.values())) }));
}
