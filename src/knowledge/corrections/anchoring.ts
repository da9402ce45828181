/** Ties a new correction to the things that it concerns, whatever IRIs they come to have. */

import type { MadeCorrection } from '../../api/corrections.js';
import { Problem } from '../../problems/problem.js';
import { shortForm } from '../../rdf/short-form.js';
import type { Iri } from '../../rdf/term.js';
import { isIri } from '../../rdf/term.js';
import type { Anchor } from '../identity/anchors.js';
import { anchorEvidenceOf } from '../identity/anchors.js';
import { isDecision } from '../identity/decisions.js';
import type { Mentioned } from '../identity/identity.js';
import type { Knowledge } from '../knowledge.js';
import { correctionOf, tripleOf } from './correction.js';
import type { StoredCorrection } from './stored.js';

/** With no provider, it is the operator's. */
export async function anchored(
  made: MadeCorrection,
  providerId: string | undefined,
  knowledge: Knowledge,
): Promise<StoredCorrection> {
  const triple = tripleOf(made.correction);
  const iris = [triple[0], triple[2]].filter(isIri);
  const mentions = await knowledge.identity('mentionsOf', iris, providerId);
  if (isDecision(made)) return decided(made, iris, mentions, providerId, knowledge);

  const anchors = mentions.flatMap((mention, place) =>
    mention ? { ...anchorOf(mention), iri: iris[place]! } : [],
  );
  if (made.correction.kind !== 'reject') return { ...made, anchors };
  const [subject, object] = await knowledge.identity('representativesOf', iris, providerId);
  const facts = [triple[2], object ?? triple[2]].map((value) => [subject!, triple[1], value] as const);
  const storedAs = await knowledge.identity('storedAs', facts, providerId);
  return { ...made, anchors, storedAs };
}

async function decided(
  made: MadeCorrection,
  iris: readonly Iri[],
  mentions: readonly (Mentioned | undefined)[],
  providerId: string | undefined,
  knowledge: Knowledge,
): Promise<StoredCorrection> {
  const { kind } = made.correction;
  const [one, other] = mentions;
  const isOneEntity =
    one && one.providerId === other?.providerId && one.representative === other.representative;
  if (kind !== 'merge') {
    const everybodys = await knowledge.identity('mentionsOf', iris);
    const unknown = iris.find((_iri, place) => !everybodys[place]);
    if (unknown) {
      throw new Problem(
        'not-found',
        `No page describes ${shortForm(unknown)}. Search for its name to find its IRI.`,
      );
    }
    if (kind === 'same' ? !one || !other : !one && !other) {
      throw new Problem('forbidden', "A provider decides only on its own site's things. Ask the operator.");
    }
  }

  // For a provider, another's IRI of a linked entity is what its own is detached from.
  const isOwn = (place: number): boolean =>
    mentions[place] !== undefined && (!isOneEntity || mentions[place].iri === iris[place]);
  const isDetaching = kind === 'different' && providerId !== undefined && !(isOwn(0) && isOwn(1));
  const isSplit = kind === 'different' && isOneEntity === true && !isDetaching;
  const isTurned = isDetaching ? !isOwn(0) : isSplit && one!.iri === one!.representative;
  const ends = (isTurned ? [1, 0] : [0, 1]).map((place, side) => {
    const mention = isDetaching && side === 1 ? undefined : mentions[place];
    return { iri: mention?.iri ?? iris[place]!, mention };
  });
  const anchors = ends.flatMap(({ mention }) => (mention ? anchorOf(mention, isSplit) : []));
  const correction = correctionOf(kind, [ends[0]!.iri, tripleOf(made.correction)[1], ends[1]!.iri]);
  return { ...made, correction, anchors, isSplit };
}

function anchorOf({ iri, providerId, evidence, entityEvidence }: Mentioned, isAlone = false): Anchor {
  return { iri, providerId, evidence: anchorEvidenceOf(isAlone ? [evidence] : entityEvidence) };
}
