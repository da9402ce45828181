import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { Proof } from '../../api/reasoning.js';
import type { Fact } from '../../api/search.js';
import { fromLine } from '../../rdf/lines.js';
import { iri, isLiteral } from '../../rdf/term.js';
import { get } from '../api.js';
import { ActionButton } from '../components/forms.js';
import { Badge } from '../components/page.js';
import { Await } from '../components/states.js';
import { OutsideLink, TermView } from '../components/terms.js';
import type { Correct } from '../correct/corrections-path.js';
import { formatShare, shorten } from '../format.js';
import { useLoaded } from '../use-loaded.js';
import { ProofTree } from './proof.js';

const FIRST_VALUES = 12;

interface Manner {
  readonly isIncoming?: boolean;
  readonly correct?: Correct;
}

export function FactList({ facts, ...manner }: { facts: readonly Fact[] } & Manner): VNode {
  const byProperty = [...Map.groupBy(facts, (fact) => fact.property.iri)];
  return (
    <dl class="facts">
      {byProperty.map(([address, values]) => (
        <Property key={address} facts={values} {...manner} />
      ))}
    </dl>
  );
}

function Property({ facts, ...manner }: { facts: readonly Fact[] } & Manner): VNode {
  const [showsAll, setShowsAll] = useState(facts.length <= FIRST_VALUES);
  const { iri: address, label } = facts[0]!.property;
  return (
    <>
      <dt>
        <TermView term={iri(address)} label={label} />
      </dt>
      {facts.slice(0, showsAll ? undefined : FIRST_VALUES).map((fact) => (
        <Value key={fact.triple} fact={fact} {...manner} />
      ))}
      {!showsAll && (
        <dd>
          <button class="link" onClick={() => setShowsAll(true)}>
            {facts.length - FIRST_VALUES} more
          </button>
        </dd>
      )}
    </>
  );
}

function Value({ fact, isIncoming, correct }: { fact: Fact } & Manner): VNode {
  const [asksWhy, setAsksWhy] = useState(false);
  const [subject, , object] = fromLine(fact.triple);
  const [source] = fact.sources;
  return (
    <dd>
      <TermView term={isIncoming ? subject : object} label={fact.value.label} />
      <span class="fact-notes">
        <Badge kind={fact.layer} />
        {source && (
          <OutsideLink url={source.page}>
            {shorten(source.page.replace(/^https?:\/\/(?:[^/]*(?=\/.))?/, ''), 32)}
          </OutsideLink>
        )}
        {fact.sourceCount > 1 && <span class="muted">and {fact.sourceCount - 1} more</span>}
        <button class="link" aria-expanded={asksWhy} onClick={() => setAsksWhy(!asksWhy)}>
          why?
        </button>
      </span>
      {asksWhy && <Why fact={fact} correct={correct} />}
    </dd>
  );
}

function Why({ fact, correct }: { fact: Fact; correct?: Correct }): VNode {
  const proof = useLoaded(() => get<Proof>('api/why', { triple: fact.triple }), [fact.triple]);
  const guesses = fact.sources.filter((source) => source.confidence !== undefined);
  const [subject, predicate, object] = fromLine(fact.triple);
  const reject = (): unknown =>
    correct?.({
      kind: 'reject',
      subject,
      predicate,
      object: isLiteral(object) ? { ...fact.value, type: 'literal' } : object,
    });
  return (
    <>
      <Await loaded={proof}>{({ steps }) => <ProofTree steps={steps} shown={[0]} />}</Await>
      {guesses.map(({ sentence, confidence = 0, extractor }) => (
        <blockquote>
          {sentence}{' '}
          <small>
            ({extractor}, {formatShare(confidence)} sure)
          </small>
        </blockquote>
      ))}
      {correct && fact.sourceCount > 0 && <ActionButton action={reject}>Reject this fact</ActionButton>}
    </>
  );
}
