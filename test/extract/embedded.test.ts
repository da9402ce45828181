import { Store } from 'oxigraph';
import { describe, expect, test } from 'vitest';
import { toLine } from '../../src/rdf/lines.js';
import { extractWith } from '../support/extract.js';

const embedded = (html: string, choices = {}) => extractWith('embedded', html, choices);
const script = (json: object | string) =>
  `<script type="application/ld+json">${typeof json === 'string' ? json : JSON.stringify(json)}</script>`;
const block = (json: object) => script({ '@context': 'https://schema.org', ...json });

const ANN = ['_Person a schema:Person', '_Person schema:name "Ann"'];
const ANN_JSON = '{"@context": "https://schema.org", "@type": "Person", "name": "Ann"}';
const ANN_MICRODATA = '<p itemscope itemtype="http://schema.org/Person"><b itemprop="name"> Ann </b></p>';

describe('every syntax', () => {
  test.each([
    script(ANN_JSON),
    script(`[${ANN_JSON}]`).replace('application/ld+json', 'Application/LD+JSON; charset=utf-8'),
    ANN_MICRODATA,
    '<p vocab="http://schema.org/" typeof="Person" role="main"><b property="name">Ann</b></p>',
    '<p class="h-card">Ann</p>',
    '<table><tr><td class="vcard"><b class="fn">Ann</b></table>',
    '<body class="h-card"><b class="p-name">Ann</b>',
    script(ANN_JSON) + ANN_MICRODATA,
  ])('%s gives the same person', async (html) => {
    expect(await embedded(html)).toMatchObject({ facts: ANN, diagnostics: [] });
  });

  test.each([
    block({ '@id': '#a', datePublished: '2024-01-31T09:30+0100', url: 'https://a.org/' }),
    '<html lang=en><p itemscope itemid="#a"><meta itemprop="http://schema.org/datePublished" content="2024-01-31 09:30:00+01:00"><meta itemprop="http://schema.org/url" content="https://a.org/">',
  ])('%s gives dates and links one form', async (html) => {
    expect((await embedded(html)).facts).toEqual([
      '#a schema:datePublished "2024-01-31T09:30:00+01:00"^^xsd:dateTime',
      '#a schema:url <https://a.org/>',
    ]);
  });

  test('ordinary markup gives nothing', async () => {
    const html =
      '<body vocab="http://schema.org/"><nav role=navigation class="h-full"><a rel=nofollow href=/a>a</a>';
    expect(await embedded(html)).toMatchObject({ facts: [], diagnostics: [] });
  });
});

describe('JSON-LD', () => {
  test.each([
    'http://schema.org',
    'https://schema.org/',
    'http://www.schema.org/',
    'https://schema.org/docs/jsonldcontext.json',
    { '@vocab': 'http://schema.org' },
    { '@vocab': 'https://www.schema.org/' },
  ])('the context %j is schema.org, and needs no request', async (context) => {
    const result = await embedded(script({ '@context': context, '@type': 'Person', name: 'Ann' }));
    expect(result).toMatchObject({ facts: ANN, diagnostics: [] });
  });

  test.each([undefined, 'schema.org'])(
    'the context %j is taken for schema.org, with a warning',
    async (context) => {
      const result = await embedded(script({ '@context': context, '@type': 'Person', name: 'Ann' }));
      expect(result).toMatchObject({ facts: ANN, codes: ['json-ld-context-assumed'] });
    },
  );

  test("a named graph's triples land in the page's graph", async () => {
    expect(
      (await embedded(block({ '@id': '#g', '@graph': [{ '@type': 'Person', name: 'Ann' }] }))).facts,
    ).toEqual(ANN);
  });

  test('lists, reverse properties and native values become triples', async () => {
    const json = {
      '@id': '#a',
      price: 19.9,
      width: 2,
      free: true,
      step: { '@list': ['x'] },
      '@reverse': { knows: { '@id': '#b' } },
    };
    expect((await embedded(block(json))).facts).toEqual([
      '#a schema:free "true"^^xsd:boolean',
      '#a schema:price "19.9"^^xsd:double',
      '#a schema:step _node',
      '#a schema:width "2"^^xsd:integer',
      '#b schema:knows #a',
      '_node rdf:first "x"',
      '_node rdf:rest rdf:nil',
    ]);
  });

  test.each([
    ANN_JSON.replace('Ann', 'Ann\n'),
    ANN_JSON.replace('}', ',}'),
    `${ANN_JSON};`,
    `${ANN_JSON} // by a plug-in`,
    ANN_JSON.replace('}', ''),
    `{}${ANN_JSON}`,
    `<![CDATA[${ANN_JSON}]]>`,
    `//<![CDATA[\n${ANN_JSON}\n//]]>`,
    `/*<![CDATA[*/${ANN_JSON}/*]]>*/`,
    `<!-- ${ANN_JSON} -->`,
    ['```json', ANN_JSON, '```'].join('\n'),
  ])('%j is repaired, with a warning', async (text) => {
    expect(await embedded(script(text))).toMatchObject({ facts: ANN, codes: ['json-repaired'] });
  });

  test('spaces around a type are no part of it', async () => {
    expect((await embedded(script(ANN_JSON.replace('Person', ' Person ')))).facts).toEqual(ANN);
  });

  test.each(['"name": "Ann Le', '"price": 12', '"name": "', '"name": "Ann \\"', '"name": ["Ann", "'])(
    'a block that is cut off at %j states no shortened value',
    async (end) => {
      const text = `{"@context": "https://schema.org", "@type": "Person", ${end}`;
      expect(await embedded(script(text))).toMatchObject({ facts: [], codes: ['json-invalid'] });
    },
  );

  test('a very long block is not repaired, and the rest is kept', async () => {
    const text = `[${'{"name": "A "b" c"},'.repeat(200_000)}]`;
    expect(await embedded(script(text) + ANN_MICRODATA)).toMatchObject({
      facts: ANN,
      codes: ['json-invalid'],
    });
  });

  test('a block beyond repair is reported by block, line and column, and the rest is kept', async () => {
    const { facts, diagnostics } = await embedded(
      `${script('{}')}\n${script('{\n  "a": 1, :: }')}${ANN_MICRODATA}`,
    );
    expect(facts).toEqual(ANN);
    expect(diagnostics).toMatchObject([
      { severity: 'error', message: expect.stringContaining('block 2'), line: 3, column: 11 },
    ]);
  });

  test('an @id with a space is percent-encoded, with a warning', async () => {
    const { triples, facts, codes } = await embedded(block({ '@id': 'https://a.org/a b', name: 'Ann' }));
    expect({ facts, codes }).toEqual({
      facts: ['<https://a.org/a%20b> schema:name "Ann"'],
      codes: ['iri-repaired'],
    });
    expect(() => new Store().load(triples.map(toLine).join('\n'), { format: 'nt' })).not.toThrow();
  });

  test('a key without an IRI is reported', async () => {
    const { codes } = await embedded(script({ '@context': {}, '@id': '#a', colour: 'red' }));
    expect(codes).toEqual(['json-ld-key-ignored']);
  });

  test("a relative vocabulary is each page's own", async () => {
    for (const url of ['https://a.org/', 'https://b.org/']) {
      const { triples } = await embedded(script({ '@context': { '@vocab': '#' }, '@id': '#a', p: 1 }), {
        url,
      });
      expect(triples[0]![1]).toBe(`<${url}#p>`);
    }
  });

  test('JSON that nests past the limit costs its block', async () => {
    const deep = `{"@context": "https://schema.org", "a": ${'{"a":'.repeat(2500)}1${'}'.repeat(2501)}`;
    const { facts, diagnostics } = await embedded(script(deep) + ANN_MICRODATA);
    expect(facts).toEqual(ANN);
    expect(diagnostics[0]!.message).toContain('maxPageNesting');
  });

  describe('with a remote context', () => {
    const html = script({ '@context': 'https://terms.org/', '@id': '#a', nick: 'A' }) + ANN_MICRODATA;
    const loadDocument = async (url: string) =>
      url.endsWith('.jsonld')
        ? {
            url,
            contentType: 'application/ld+json',
            text: '{"@context": {"nick": "http://xmlns.com/foaf/0.1/nick"}}',
          }
        : {
            url,
            contentType: 'text/html',
            text: '<p>',
            link: '</a>; rel=next, </c.jsonld>; rel="alternate"; type="application/ld+json"',
          };

    test('follows an alternate link from an HTML answer', async () => {
      expect((await embedded(html, { loadDocument })).facts).toEqual(['#a foaf:nick "A"', ...ANN]);
    });

    test('keeps the earlier facts while it is down', async () => {
      const previous = { embedded: (await embedded(html, { loadDocument })).graph };
      expect(await embedded(html, { previous })).toMatchObject({
        graph: 'keep',
        statedFactCount: 3,
        provisional: true,
        codes: ['context-unavailable'],
      });
    });

    test('gives the rest where there are no earlier facts, and asks to be run again', async () => {
      expect(await embedded(html)).toMatchObject({ facts: ANN, provisional: true });
    });
  });
});

describe('meta tags', () => {
  test('OpenGraph and Dublin Core speak of the page', async () => {
    const { facts } =
      await embedded(`<html lang=en><meta property="og:title" content="T"><meta name="og:image" content="/i.png">
      <meta property="fb:app_id" content="1"><meta name="DC.Creator" content="Ann"><meta name="DC.date.issued" content="2020-02-01">
      <p about="#x" property="dc:title">X</p>`);
    expect(facts).toEqual([
      '#x dcterms:title "X"@en',
      'page dcterms:creator "Ann"',
      'page dcterms:issued "2020-02-01"^^xsd:date',
      'page og:image <https://example.org/i.png>',
      'page og:title "T"',
    ]);
  });

  test.each([
    ['Ann Weaver, Ben Miller and Carla Rossi', ['Ann Weaver', 'Ben Miller', 'Carla Rossi']],
    ['Weaver, Ann; Miller, Ben', ['Miller, Ben', 'Weaver, Ann']],
    ['García López, Ana María', ['García López, Ana María']],
    ['Centre for Ecology and Hydrology', ['Centre for Ecology and Hydrology']],
  ])('one citation_author tag with "%s" gives each person in it', async (content, names) => {
    const { facts } = await embedded(`<meta name=citation_author content="${content}">`);
    expect(facts.flatMap((fact) => /^_Person schema:name "(.*)"/.exec(fact)?.[1] ?? [])).toEqual(names);
  });

  test('citation tags make the page a scholarly article', async () => {
    const { facts } =
      await embedded(`<meta name=citation_title content=T><meta name=citation_author content=Ann>
      <meta name=citation_author_institution content=Lab><meta name=citation_publication_date content="1996/5/3">`);
    expect(facts).toEqual([
      '_Organization a schema:Organization',
      '_Organization schema:name "Lab"',
      '_Person a schema:Person',
      '_Person schema:affiliation _Organization',
      '_Person schema:name "Ann"',
      'page a schema:ScholarlyArticle',
      'page schema:author _Person',
      'page schema:datePublished "1996-05-03"^^xsd:date',
      'page schema:name "T"',
    ]);
  });
});

test("a blog theme's hentry gives its title and author, and not its whole text", async () => {
  const { facts } = await embedded(`<article class="post hentry"><h1 class=entry-title>T</h1>
    <div><b class="author vcard"><i class=fn>Ann</i></b></div><div class=entry-content>Long</div></article>`);
  expect(facts).toEqual([
    '_Article a schema:Article',
    '_Article schema:author _Person',
    '_Article schema:name "T"',
    ...ANN,
  ]);
});

describe('RDF documents', () => {
  const rdfXml = `<?xml version="1.0"?><r:RDF xmlns:r="http://www.w3.org/1999/02/22-rdf-syntax-ns#" xmlns="http://schema.org/"><Person><name>Ann</name></Person></r:RDF>`;
  const turtle = '@prefix s: <http://schema.org/> . [] a s:Person; s:name "Ann" .';

  test.each([
    ['text/turtle; charset=utf-8', turtle],
    ['application/rdf+xml', rdfXml],
    ['text/xml', rdfXml],
    ['application/ld+json', ANN_JSON],
    ['application/json', ANN_JSON],
  ])('load when served as %s', async (contentType, body) => {
    expect(await embedded(body, { contentType })).toMatchObject({ facts: ANN, diagnostics: [] });
  });

  test('load by their name where the server does not know them', async () => {
    const { triples } = await embedded(turtle, {
      url: 'https://a.org/a.ttl',
      contentType: 'application/octet-stream',
    });
    expect(triples).toHaveLength(2);
  });

  test.each([
    ['text/turtle', turtle],
    ['application/rdf+xml', rdfXml],
    ['application/ld+json', ANN_JSON],
  ])('keep their earlier facts when %s is cut off', async (contentType, body) => {
    const previous = { embedded: (await embedded(body, { contentType })).graph };
    expect(await embedded(body.slice(0, -8), { contentType, previous })).toMatchObject({
      graph: 'keep',
      codes: ['invalid'],
    });
  });
});

test.each([
  'graph:p:embedded:1',
  'layer:stated',
  'provider:p',
  'vocab:extractor',
  'site:other.org/thing/a',
  'site:example.org/class/a',
])('a page cannot speak of urn:ontoloom:%s', async (name) => {
  const term = `urn:ontoloom:${name}`;
  const result = await embedded(
    block({
      '@graph': [
        { '@id': term, name: 'A' },
        { '@id': '#a', [term]: 1, url: term },
      ],
    }),
  );
  expect(result).toMatchObject({ facts: [], codes: ['reserved-term'] });
});
