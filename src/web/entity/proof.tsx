/** A proof as a tree that unfolds step by step, down to pages and axioms. */

import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { ProofStepView } from '../../api/reasoning.js';
import type { Term } from '../../rdf/term.js';
import { OutsideLink, TermView } from '../components/terms.js';
import { useLabels } from '../results/labels.js';

/** Deeper steps wait for a click: premises are shared, so a proof's tree can be far larger than its list. */
const OPEN_DEPTH = 3;

interface StepsProps {
  readonly steps: readonly ProofStepView[];
  /** Places in `steps`. */
  readonly shown: readonly number[];
}

type Unfolding = StepsProps & { readonly labels: ReadonlyMap<Term, string>; readonly depth: number };

export function ProofTree(props: StepsProps): VNode {
  const labels = useLabels(props.steps.flatMap((step) => step.triple as Term[]));
  return <Steps {...props} labels={labels} depth={1} />;
}

function Steps({ shown, ...rest }: Unfolding): VNode {
  return (
    <ul class="proof">
      {shown.map((place) => (
        <Step {...rest} step={rest.steps[place]!} />
      ))}
    </ul>
  );
}

function Step({ step, depth, ...rest }: Omit<Unfolding, 'shown'> & { step: ProofStepView }): VNode {
  const { triple, rule, premises, sources, ontologies } = step;
  const [isOpen, setOpen] = useState(depth < OPEN_DEPTH);
  return (
    <li>
      {(triple as Term[]).map((term) => (
        <>
          <TermView term={term} label={rest.labels.get(term)} />{' '}
        </>
      ))}
      <small>
        {sources.map((source) => (
          <>
            — on <OutsideLink url={source.page} />{' '}
          </>
        ))}
        {ontologies.length > 0 && `— in the ontology ${ontologies.join(', ')} `}
        {rule && (
          <>
            — by the rule <code>{rule}</code>
            {premises.length > 0 &&
              (isOpen ? (
                ', from:'
              ) : (
                <>
                  {' '}
                  <button class="link" onClick={() => setOpen(true)}>
                    from…
                  </button>
                </>
              ))}
          </>
        )}
      </small>
      {isOpen && premises.length > 0 && <Steps {...rest} shown={premises} depth={depth + 1} />}
    </li>
  );
}
