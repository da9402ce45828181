/** An entity as a profile: what it is, what is said of it, and what links to it. */

import type { ComponentChildren, VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { Profile } from '../../api/browse.js';
import { fromLine } from '../../rdf/lines.js';
import { iri } from '../../rdf/term.js';
import { hrefOf, useAddress } from '../address.js';
import { get } from '../api.js';
import { browseHref } from '../browse/addresses.js';
import { Page } from '../components/page.js';
import { Await } from '../components/states.js';
import { CorrectionForm } from '../correct/correction-form.js';
import type { Correct } from '../correct/corrections-path.js';
import { useCorrect } from '../correct/corrections-path.js';
import { GuessBadge, GuessesLeftOut, useLayers } from '../guesses.js';
import { GraphPicture } from '../results/graph-picture.js';
import { useLoaded } from '../use-loaded.js';
import { Aliases } from './aliases.js';
import { FactList, FactView } from './fact-list.js';
import { Links } from './links.js';
import { Similar } from './similar.js';

const MAX_NEIGHBOURS = 12;
const MAX_KINDS = 4;
const DESCRIPTION_LENGTH = 600;

export default function EntityPage(): VNode {
  const { iri: address = '' } = useAddress().parameters;
  const layers = useLayers();
  const profile = useLoaded(
    (signal) => get<Profile>('api/profile', { iri: address, layers }, signal),
    [address, layers],
  );
  const correct = useCorrect(profile.reload);
  return (
    <>
      <Await loaded={profile}>
        {(value) => <Entity key={value.iri} profile={value} correct={correct} />}
      </Await>
      {profile.error && <GuessesLeftOut />}
    </>
  );
}

function Entity({ profile, correct }: { profile: Profile; correct?: Correct }): VNode {
  const { iri: address, label, description, facts, links, identity } = profile;
  const term = iri(address);
  const manner = { correct, areGuessesMarked: !profile.isGuess };
  const [telling, incidental] = [false, true].map((wanted) => {
    const [ownFacts, ownLinks] = [
      facts.filter((group) => group.isIncidental === wanted),
      links.filter((group) => group.isIncidental === wanted),
    ];
    return (
      ownFacts.length + ownLinks.length > 0 && (
        <>
          {ownFacts.length > 0 && <FactList groups={ownFacts} {...manner} />}
          <Links groups={ownLinks} name={label} correct={correct} />
        </>
      )
    );
  });
  return (
    <Page title={label} lead={<Kinds {...profile} />}>
      <div class="beside profile">
        <div>
          {description && (
            <div class="description">
              <FactView
                fact={description}
                correct={correct}
                length={DESCRIPTION_LENGTH}
                isMarked={!profile.isGuess}
              />
            </div>
          )}
          {telling}
          {incidental && (
            <section class="on-the-web">
              <h2>On the web</h2>
              {incidental}
            </section>
          )}
          {correct && <CorrectionForm term={term} correct={correct} />}
          <Unfolding title="Names, kinds and aliases">
            <FactList groups={identity} correct={correct} areGuessesMarked />
            <Aliases address={address} />
            <p>
              <a href={hrefOf('query', { query: `DESCRIBE ${term}` })}>All its triples</a>
            </p>
          </Unfolding>
          <Neighbourhood {...profile} />
        </div>
        <Similar address={address} />
      </div>
    </Page>
  );
}

function Kinds({ kinds, isGuess }: Profile): VNode {
  const distinct = [...new Map(kinds.toReversed().map((kind) => [kind.label.toLowerCase(), kind])).values()];
  return (
    <span class="actions">
      {kinds
        .filter((kind) => distinct.includes(kind))
        .slice(0, MAX_KINDS)
        .map((kind) => (
          <a href={browseHref(kind)}>{kind.label}</a>
        ))}
      {isGuess && <GuessBadge>all its facts are guesses</GuessBadge>}
    </span>
  );
}

function Neighbourhood({ iri: address, facts, links }: Profile): VNode | null {
  const neighbours = [...facts, ...links]
    .flatMap((group) => group.facts)
    .filter(({ value }) => value.type === 'uri' && value.value !== address);
  const triples = [...Map.groupBy(neighbours, (fact) => fact.value.value).values()]
    .slice(0, MAX_NEIGHBOURS)
    .map(([first]) => fromLine(first!.triple));
  if (triples.length === 0) return null;
  return (
    <Unfolding title="A picture of its nearest links">
      <GraphPicture triples={triples} centre={iri(address)} />
    </Unfolding>
  );
}

/** Its content is made, and so loaded, only once it is opened. */
function Unfolding({ title, children }: { title: string; children: ComponentChildren }): VNode {
  const [isOpen, setOpen] = useState(false);
  return (
    <details onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary>{title}</summary>
      {isOpen && children}
    </details>
  );
}
