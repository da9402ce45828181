/** The entities most like one along a path, and the paths that join it to one of them. */

import type { VNode } from 'preact';
import type { MetaPath, PathsBetween, SimilarEntities } from '../../api/paths.js';
import { plainNameOf, pluralOf } from '../../rdf/plain-words.js';
import { iri } from '../../rdf/term.js';
import { hrefWith, navigate, useAddress } from '../address.js';
import { get } from '../api.js';
import { Field } from '../components/forms.js';
import { Await } from '../components/states.js';
import { entityHref } from '../components/terms.js';
import { formatCount, formatShare, inSentence, shorten } from '../format.js';
import { useLayers } from '../guesses.js';
import { useLoaded } from '../use-loaded.js';

const NAME_LENGTH = 60;

export function Similar({ address }: { address: string }): VNode | null {
  const { path, to } = useAddress().parameters;
  const layers = useLayers();
  const similar = useLoaded(
    (signal) => get<SimilarEntities>('api/similar', { iri: address, path, layers }, signal),
    [address, path, layers],
  );
  return (
    <Await loaded={similar}>
      {({ along, choices, entities }) =>
        along && (
          <section>
            <h2>Most like it</h2>
            <Field
              label="By what they share"
              name="path"
              value={sharedAlong(along)}
              choices={[...new Set([...choices, along].map(sharedAlong))]}
              onInput={(chosen) =>
                navigate(hrefWith({ path: choices.find((choice) => sharedAlong(choice) === chosen)?.path }))
              }
            />
            {entities.length === 0 && <p class="muted">Nothing else shares this.</p>}
            <ul class="plain">
              {entities.map(({ iri, label, score }) => (
                <li>
                  <a href={entityHref(iri)}>{label}</a>{' '}
                  <small>
                    {formatShare(score)} · <a href={hrefWith({ to: iri })}>how?</a>
                  </small>
                  {to === iri && <Paths from={address} to={to} />}
                </li>
              ))}
            </ul>
          </section>
        )
      }
    </Await>
  );
}

function Paths({ from, to }: { from: string; to: string }): VNode {
  const layers = useLayers();
  const found = useLoaded(
    (signal) => get<PathsBetween>('api/paths', { from, to, layers, limit: 5 }, signal),
    [from, to, layers],
  );
  return (
    <Await loaded={found}>
      {({ paths }) => (
        <ul class="proof">
          {paths.map(({ steps, count, examples }) => (
            <li>
              {examples[0]!.map(({ iri, label }, place) => (
                <>
                  <a href={entityHref(iri)}>{shorten(label, NAME_LENGTH)}</a>{' '}
                  {steps[place] && <em>{arrowFor(steps[place])} </em>}
                </>
              ))}
              {count > 1 && <small>and {formatCount(count - 1)} more like it</small>}
            </li>
          ))}
        </ul>
      )}
    </Await>
  );
}

function wordsFor({ iri: address, label }: { iri: string; label: string }): string {
  return inSentence(plainNameOf(iri(address), label));
}

/** What the entities at its start have in common: "Publications (as author)" or "Affiliation (organizations)". */
function sharedAlong({ steps }: MetaPath): string {
  const text = steps
    .map(({ property, isInverse, type }) => {
      const things = type && pluralOf(wordsFor(type));
      if (isInverse) return `${things ?? 'things'} (as “${wordsFor(property)}”)`;
      return things ? `${wordsFor(property)} (${things})` : wordsFor(property);
    })
    .join(', then ');
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/** The link that a step follows, with an arrow that shows its direction. */
function arrowFor({ property, isInverse }: MetaPath['steps'][number]): string {
  return isInverse ? `← ${wordsFor(property)} —` : `— ${wordsFor(property)} →`;
}
