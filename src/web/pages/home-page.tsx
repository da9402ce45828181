import type { VNode } from 'preact';
import type { ProviderView } from '../../api/providers.js';
import type { Summary } from '../../api/sparql.js';
import { valueOf } from '../../rdf/term.js';
import { hrefOf } from '../address.js';
import { get } from '../api.js';
import { Badge, Code, Page, Table } from '../components/page.js';
import { Await } from '../components/states.js';
import { OutsideLink } from '../components/terms.js';
import { formatCount, formatTime, prefixedNameOf } from '../format.js';
import { select } from '../results/answer.js';
import { Bars } from '../results/bar-chart.js';
import { useLoaded } from '../use-loaded.js';
import { SearchForm } from './search-page.js';
import { TemplateCards, templateHref } from './template-page.js';

const SHOWN_CLASSES = 12;
/** Classes such as `owl:Class` describe the ontologies, not the sites. */
const ONTOLOGY_LANGUAGES =
  /^http:\/\/www\.w3\.org\/(?:1999\/02|2000\/01|2002\/07)\/|^https:\/\/schema\.org\/Thing$/;

const FRESHNESS = `SELECT ?provider (COUNT(*) AS ?pages) (MAX(?time) AS ?changed) {
  ?graph ol:extractor "page" ; prov:wasAttributedTo ?provider ; prov:generatedAtTime ?time
} GROUP BY ?provider`;

export default function HomePage(): VNode {
  const providers = useLoaded(() => get<ProviderView[]>('api/providers'), []);
  return (
    <Await loaded={providers}>
      {(list) =>
        list.length === 0 ? (
          <FirstSteps />
        ) : (
          <Page title="One knowledge base from many sites">
            <SearchForm />
            <div class="beside even">
              <section>
                <h2>What it holds</h2>
                <Holdings />
              </section>
              <section>
                <h2>Providers</h2>
                <Providers providers={list} />
              </section>
            </div>
            <h2>Ready-made questions</h2>
            <TemplateCards />
          </Page>
        )
      }
    </Await>
  );
}

function FirstSteps(): VNode {
  return (
    <Page
      title="Add the first site"
      lead="This knowledge base is empty. It fills as providers register their sites."
    >
      <p>
        All that a site needs is a sitemap, a feed or a list of its pages; or give its address and let the
        pages be found.
      </p>
      <p>
        <a class="button primary" href={hrefOf('provide')}>
          Register a site
        </a>
      </p>
      <p>The operator can also do it on the command line:</p>
      <Code>ontoloom crawl https://example.org/sitemap.xml</Code>
    </Page>
  );
}

function Holdings(): VNode {
  const summary = useLoaded(() => get<Summary>('api/summary', { limit: 4 * SHOWN_CLASSES }), []);
  return (
    <Await loaded={summary}>
      {({ triples, layers, classes }) => (
        <>
          <p class="actions">
            <strong>{formatCount(triples, 'fact')}</strong>
            {Object.entries(layers).map(([layer, count]) => (
              <Badge kind={layer}>
                {formatCount(count)} {layer}
              </Badge>
            ))}
          </p>
          <Bars
            bars={classes
              .filter((type) => !ONTOLOGY_LANGUAGES.test(type.iri))
              .slice(0, SHOWN_CLASSES)
              .map(({ iri, label, count }) => ({
                name: (
                  <a href={templateHref('instances', { class: iri })}>
                    {prefixedNameOf(`<${iri}>`) ?? label}
                  </a>
                ),
                count,
              }))}
          />
        </>
      )}
    </Await>
  );
}

function Providers({ providers }: { providers: readonly ProviderView[] }): VNode {
  const freshness = useLoaded((signal) => select(FRESHNESS, signal), []).value;
  const rows = providers
    .filter((provider) => provider.status === 'active')
    .map(({ id, name, index }) => {
      const [, pages, changed] = freshness?.find(([provider]) => provider?.endsWith(`:${id}>`)) ?? [];
      return [
        <OutsideLink url={new URL(index).origin}>{name}</OutsideLink>,
        pages && formatCount(Number(valueOf(pages))),
        changed ? formatTime(valueOf(changed)) : freshness && 'not harvested yet',
      ];
    });
  return <Table label="Providers" header={['Provider', 'Pages', 'Last change']} rows={rows} />;
}
