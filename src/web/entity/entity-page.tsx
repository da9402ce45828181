import type { VNode } from 'preact';
import type { Description } from '../../api/search.js';
import { fromLine } from '../../rdf/lines.js';
import { iri } from '../../rdf/term.js';
import { rdf } from '../../rdf/vocabulary.js';
import { hrefOf, useAddress } from '../address.js';
import { get } from '../api.js';
import { Page } from '../components/page.js';
import { Await, Empty } from '../components/states.js';
import { OutsideLink } from '../components/terms.js';
import { CorrectionForm } from '../correct/correction-form.js';
import type { Correct } from '../correct/corrections-path.js';
import { useCorrect } from '../correct/corrections-path.js';
import { shortNameOf } from '../format.js';
import { GraphPicture } from '../results/graph-picture.js';
import { useLoaded } from '../use-loaded.js';
import { FactList } from './fact-list.js';
import { Similar } from './similar.js';

const MAX_NEIGHBOURS = 10;

export default function EntityPage(): VNode {
  const { iri: address = '' } = useAddress().parameters;
  const description = useLoaded(
    (signal) => get<Description>('api/describe', { iri: address }, signal),
    [address],
  );
  const correct = useCorrect(description.reload);
  return (
    <Await loaded={description}>{(value) => <Entity key={value.iri} {...value} correct={correct} />}</Await>
  );
}

function Entity({
  iri: address,
  label,
  facts,
  incoming,
  hasMoreFacts,
  hasMoreIncoming,
  correct,
}: Description & { correct?: Correct }): VNode {
  const term = iri(address);
  const rest = (pattern: string): VNode => (
    <p>
      <a href={hrefOf('query', { query: `SELECT * { ${pattern} }` })}>There are more: list them all</a>
    </p>
  );
  return (
    <Page title={label || shortNameOf(term)} lead={<OutsideLink url={address}>{address}</OutsideLink>}>
      <div class="beside">
        <div>
          {correct && <CorrectionForm term={term} correct={correct} />}
          <h2>Facts</h2>
          {facts.length === 0 ? (
            <Empty>Nothing is said of it.</Empty>
          ) : (
            <FactList facts={facts} correct={correct} />
          )}
          {hasMoreFacts && rest(`${term} ?property ?value`)}
          <h2>Incoming links</h2>
          {incoming.length === 0 ? (
            <Empty>Nothing links to it.</Empty>
          ) : (
            <FactList facts={incoming} correct={correct} isIncoming />
          )}
          {hasMoreIncoming && rest(`?subject ?property ${term}`)}
        </div>
        <div>
          <Neighbourhood address={address} facts={[...facts, ...incoming]} />
          <Similar address={address} />
        </div>
      </div>
    </Page>
  );
}

function Neighbourhood({ address, facts }: { address: string; facts: Description['facts'] }): VNode | null {
  const links = facts.filter(
    ({ value, property }) =>
      value.type === 'uri' &&
      value.value !== address &&
      iri(property.iri) !== rdf('type') &&
      !value.value.startsWith('urn:ontoloom:graph:'),
  );
  const byNeighbour = Map.groupBy(links, (fact) => fact.value.value);
  const triples = [...byNeighbour.values()]
    .slice(0, MAX_NEIGHBOURS)
    .map(([first]) => fromLine(first!.triple));
  if (triples.length === 0) return null;
  return (
    <section>
      <h2>Neighbourhood</h2>
      <GraphPicture triples={triples} centre={iri(address)} />
    </section>
  );
}
