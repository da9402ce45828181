/** Puts representatives in the place of aliases, as a graph enters the merged graph. No fact is copied. */

import type { Iri, Resource, Term, Triple } from '../../rdf/term.js';
import { isIri } from '../../rdf/term.js';
import { owl, PREFIXES, rdf, rdfs, schema, skos } from '../../rdf/vocabulary.js';
import type { GraphInfo } from '../../store/graph-info.js';
import type { Identity } from './identity.js';
import { keepsValue } from './kept-values.js';
import type { Source } from './sightings.js';
import { isMinted, PAGE_EXTRACTORS } from './sightings.js';

const [TYPE, SAME_AS, LABEL] = [rdf('type'), owl('sameAs'), rdfs('label')];
const [MENTIONS, WEB_PAGE, NAME] = [schema('mentions'), schema('WebPage'), schema('name')];

/** Nothing if the graph stays as it is. An alias that a page gave stays visible as `representative owl:sameAs alias`. */
export function withRepresentatives(
  triples: readonly Triple[],
  info: Source & Pick<GraphInfo, 'providerId'>,
  identity: Identity,
): Triple[] | undefined {
  if (PAGE_EXTRACTORS.has(info.extractor)) return undefined;
  const aliases = new Map<Iri, Iri>();
  const replace = <Given extends Term>(term: Given): Given | Iri => {
    // All addresses in a site's menus are those of pages.
    if (!isIri(term) || (info.extractor === 'navigation' && !isMinted(term, info))) return term;
    const representative = identity.representativeIn(info.providerId, term);
    if (representative !== term) aliases.set(term, representative);
    return representative;
  };

  const rewritten: Triple[] = [];
  for (const triple of triples) {
    const [given, predicate, value] = triple;
    const subject: Resource = given === info.source && isAboutPage(triple) ? given : replace(given);
    const isKept = predicate === TYPE || keepsValue(predicate);
    const object =
      isKept && !(predicate === SAME_AS && isIri(value) && isMinted(value, info)) ? value : replace(value);
    if (subject === object && given !== value && (!isKept || predicate === SAME_AS)) continue;
    const isSecondName =
      subject !== given &&
      (predicate === LABEL || (predicate === NAME && info.layer === 'mined')) &&
      identity.yields(info.providerId, given as Iri);
    if (isSecondName) {
      rewritten.push([subject, predicate === LABEL ? skos('altLabel') : schema('alternateName'), object]);
    } else rewritten.push(subject === given && object === value ? triple : [subject, predicate, object]);
  }
  if (aliases.size === 0) return undefined;
  for (const [alias, representative] of aliases) {
    if (!isMinted(alias, info) && info.scope !== 'links') rewritten.push([representative, SAME_AS, alias]);
  }
  return rewritten;
}

/** A page's address may stand for its subject too, but these stay with the page. */
function isAboutPage([, predicate, object]: Triple): boolean {
  if (predicate === MENTIONS || object === WEB_PAGE) return true;
  return predicate.startsWith(PREFIXES.ol, 1) || predicate.startsWith('<http://ogp.me/');
}

/** For a provider's export. `own` has its representatives by those that stand for them among all providers. */
export function withOwnRepresentatives<Statement extends readonly Term[]>(
  statements: readonly Statement[],
  own: ReadonlyMap<Term, Iri>,
): readonly Statement[] {
  if (own.size === 0) return statements;
  return statements.flatMap((statement) => {
    const [given, predicate, value, ...graph] = statement as unknown as [...Triple, Iri?];
    const subject = own.get(given) ?? given;
    const object = keepsValue(predicate) ? value : (own.get(value) ?? value);
    return predicate === SAME_AS && subject === object
      ? []
      : [[subject, predicate, object, ...graph] as unknown as Statement];
  });
}
