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
import { shortNameOf } from '../format.js';
import { GraphPicture } from '../results/graph-picture.js';
import { useLoaded } from '../use-loaded.js';
import { FactList } from './fact-list.js';

const MAX_NEIGHBOURS = 10;

export default function EntityPage(): VNode {
  const { iri: address = '' } = useAddress().parameters;
  const description = useLoaded(
    (signal) => get<Description>('api/describe', { iri: address }, signal),
    [address],
  );
  return <Await loaded={description}>{(value) => <Entity key={value.iri} {...value} />}</Await>;
}

function Entity({ iri: address, label, facts, incoming, hasMoreFacts, hasMoreIncoming }: Description): VNode {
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
          <h2>Facts</h2>
          {facts.length === 0 ? <Empty>Nothing is said of it.</Empty> : <FactList facts={facts} />}
          {hasMoreFacts && rest(`${term} ?property ?value`)}
          <h2>Incoming links</h2>
          {incoming.length === 0 ? (
            <Empty>Nothing links to it.</Empty>
          ) : (
            <FactList facts={incoming} isIncoming />
          )}
          {hasMoreIncoming && rest(`?subject ?property ${term}`)}
        </div>
        <Neighbourhood address={address} facts={[...facts, ...incoming]} />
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
