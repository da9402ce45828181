import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { rowsOf, startServer } from '../../support/server.js';
import { startSite } from '../../support/site.js';

const PREFIXES = `@prefix s: <https://schema.org/> . @prefix foaf: <http://xmlns.com/foaf/0.1/> .
  @prefix dct: <http://purl.org/dc/terms/> . @prefix dcat: <http://www.w3.org/ns/dcat#> .
  @prefix ka: <urn:ontoloom:ka:> . @prefix : <urn:x:> .`;

const PAGES = {
  '/schema.ttl': `${PREFIXES}
    :ann a s:Person ; s:name "Ann Weaver"@en, "A. Weaver" ; s:givenName "Ann" ; s:familyName "Weaver" ;
      s:email "ann@example.org" ; s:affiliation :lab ; s:worksFor :mill ; s:jobTitle "Professor" .
    :lab a s:Organization ; s:name "Loom Lab" . :mill a s:Organization ; s:name "Old Mill" .
    :warp a s:ScholarlyArticle ; s:name "Warp: a study" ; s:datePublished "2021-03-04" ; s:author :ann, :bo ;
      s:isPartOf [ s:name "Textile Letters" ], [ s:name "arXiv" ] .
    :undated a s:Report ; s:name "Notes" ; s:author :bo .
    :memo a s:Report ; s:name "Memo" ; s:datePublished "2019" ; s:author "Bo Dyer" .
    :dyes a s:Thesis ; s:name "Dyes" ; s:datePublished "1999" ; s:author "Flo Tucker", "Gil Lister" .
    :vats a s:Thesis ; s:name "Vats" ; s:datePublished "1999" ; s:author "Flo Tucker"@en .
    :portrait a s:ImageObject ; s:name "Gil Lister" .
    :tool a s:SoftwareSourceCode ; s:name "Heddle" ; s:codeRepository <https://code.example/heddle> .
    :past a s:Event ; s:name "Opening" ; s:startDate "2001-01-01" .
    :running a s:Event ; s:name "Exhibition" ; s:startDate "2001-01-01" ; s:endDate "2998" .
    :fair a s:Event ; s:name "Fair" ; s:startDate "2999-05-01T10:00:00" ; s:location [ s:name "Leeds" ] .
    :one a s:Person ; s:name "Cy Young" ; s:sameAs <https://orcid.org/0000-0002-1825-0097> .
    :two a s:Person ; s:name "Cy Young" ; s:sameAs <https://orcid.org/0000-0001-5109-3700> .
    :news a s:NewsArticle ; s:headline "Ann Weaver" ; s:author "Zoe Reed", :one, "The desk", "Abe Cole" .`,
  '/foaf.ttl': `${PREFIXES}
    :bo a foaf:Person ; foaf:name "Bo Dyer" ; foaf:givenName "Bo" ; foaf:familyName "Dyer" ;
      foaf:mbox <mailto:bo@example.org> .
    :lab foaf:member :bo .
    :weft a s:Book ; dct:title "Weft" ; dct:creator :ann, :bo ; dct:issued "2019" .
    :yarns a dcat:Dataset ; dct:title "Yarns" ; dct:license <https://licence.example/by> .`,
  '/ka.ttl': `${PREFIXES}
    :di a ka:Researcher ; ka:firstName "Di" ; ka:lastName "Fuller" .
    :reeds a ka:JournalArticle ; ka:title "Reeds" ; ka:year 2021 ; ka:author :di, :ann .`,
  '/eve': '<title>Welcome to my page</title><p onto="page:Researcher[name=body]">Eve Carder</p>',
};

let site, server;
beforeAll(async () => {
  [site, server] = await Promise.all([startSite(PAGES), startServer()]);
  await server.harvest(site.index, { extractors: ['annotations', 'embedded'] });
});
afterAll(() => Promise.all([server.close(), site.close()]));

const get = (path, values) => server.call('GET', `${path}?${new URLSearchParams(values)}`);

/** Each row as one text. */
function linesOf({ json }): string[] {
  expect(json.detail).toBeUndefined();
  const lines = rowsOf(json).map((row) => json.head.vars.flatMap((name) => row[name] ?? []).join(' | '));
  return lines.map((line) => line.replaceAll('urn:x:', '').replace(site.origin, ''));
}

describe('a shipped template answers in any vocabulary', () => {
  it.each([
    ['people', { name: 'weaver' }, ['ann | Ann Weaver | lab', 'ann | Ann Weaver | mill']],
    ['people', { name: 'carder' }, ['/eve | Eve Carder']],
    ['researchers', {}, ['/eve', 'ann', 'bo', 'di']],
    ['researcher-email', { lastName: 'dyer' }, ['bo | bo@example.org']],
    ['researcher-contacts', {}, ['bo | Bo | Dyer | bo@example.org', 'ann | Ann | Weaver | ann@example.org']],
    ['publications', { author: 'Bo Dyer', since: '2020' }, ['warp | Warp: a study | 2021']],
    [
      'person-publications',
      { person: 'ann  WEAVER' },
      ['reeds | Reeds | 2021', 'warp | Warp: a study | 2021 | Textile Letters', 'weft | Weft | 2019'],
    ],
    ['co-authors', { person: 'Ann Weaver' }, ['bo | Bo Dyer | 2', 'di | Di Fuller | 1']],
    ['publications-by-year', { author: 'Bo Dyer' }, ['2019 | 2', '2021 | 1', '1']],
    ['co-authors', { person: 'Bo Dyer' }, ['ann | Ann Weaver | 2']],
    ['co-authors', { person: 'Di Fuller' }, ['ann | Ann Weaver | 1']],
    ['organization-people', { organization: 'Loom Lab' }, ['ann | Ann Weaver | Professor', 'bo | Bo Dyer']],
    ['publications-by-year', {}, ['1999 | 2', '2019 | 2', '2021 | 2', '1']],
    ['datasets', {}, ['yarns | Yarns | https://licence.example/by']],
    ['software', {}, ['tool | Heddle | https://code.example/heddle']],
    [
      'coming-events',
      {},
      ['running | Exhibition | 2001-01-01 | 2998', 'fair | Fair | 2999-05-01T10:00:00 | Leeds'],
    ],
    ['instances', { class: 'Dataset' }, ['yarns | Yarns']],
    ['instances', { class: 'images' }, ['portrait | Gil Lister']],
    ['instances', { class: 'Scholarly article' }, ['reeds | Reeds', 'warp | Warp: a study']],
    ['instances', { class: 'Job' }, []],
  ])('%s %j', async (name, values, expected) => {
    expect(linesOf(await get(`/api/templates/${name}`, values))).toEqual(expected);
  });

  it("gives all of an article's authors, sorted", async () => {
    const [{ author }] = rowsOf((await get('/api/templates/articles', { title: 'Ann' })).json);
    expect(author).toBe('Abe Cole; Cy Young; The desk; Zoe Reed');
  });

  it('takes co-authors for collaborators', async () => {
    const { json } = await get('/api/templates/collaborators', { researcher: 'Bo Dyer' });
    expect(json).toMatchObject([{ lastName: 'Dyer', cooperatesWith: [{ lastName: 'Weaver' }] }]);
  });
});

describe('a name', () => {
  it.each([
    ['publications', { author: 'Flo Tucker' }, ['dyes | Dyes | 1999', 'vats | Vats | 1999']],
    ['publications-by-year', { author: 'flo tucker' }, ['1999 | 2']],
    ['person-publications', { person: 'Gil Lister' }, ['dyes | Dyes | 1999']],
    ['co-authors', { person: 'Flo Tucker' }, ['Gil Lister | Gil Lister | 1']],
  ])('that pages give only as text is found by %s', async (name, values, expected) => {
    expect(linesOf(await get(`/api/templates/${name}`, values))).toEqual(expected);
  });

  it('that two people share is refused with both, though only one has written anything', async () => {
    const { json } = await get('/api/templates/publications', { author: 'Cy Young' });
    expect(json).toMatchObject({ status: 400, parameter: 'author' });
    expect(json.candidates).toEqual(['one', 'two'].map((id) => ({ iri: `urn:x:${id}`, label: 'Cy Young' })));
  });

  it('is found whatever its accents', async () => {
    const plain = linesOf(await get('/api/templates/person-publications', { person: 'Bo Dyer' }));
    expect(plain).not.toEqual([]);
    expect(linesOf(await get('/api/templates/person-publications', { person: 'Bö Dýer' }))).toEqual(plain);
  });

  it('that nothing has is refused', async () => {
    const { json } = await get('/api/templates/co-authors', { person: 'Nobody "Here"' });
    expect(json).toMatchObject({ status: 400, detail: expect.stringContaining('nothing is called') });
  });

  it('that is really a list is refused with advice, where a list is allowed', async () => {
    const names = 'Ann Weaver, Bo Dyer';
    expect((await get('/api/templates/publications', { author: names })).json.detail).toContain(
      'separate values',
    );
    expect((await get('/api/templates/co-authors', { person: names })).json.detail).not.toContain(
      'separate values',
    );
  });
});

it.each([
  ['FORALL R <- R:Researcher.', ['/eve', 'ann', 'bo', 'di']],
  ['FORALL T <- P:Publication[title->>T; year->>2021].', ['Reeds', 'Warp: a study']],
  ['FORALL P <- P:Publication[year->>Y; author->>A] AND A[lastName->>"Dyer"] AND Y < 2020.', ['weft']],
  ['FORALL N <- O[employs->>P; name->>"Loom Lab"] AND P[lastName->>N].', ['Dyer', 'Weaver']],
  ['FORALL P <- P:Publication AND NOT P[year->>Y].', ['undated']],
])('F-logic answers in any vocabulary: %s', async (query, expected) => {
  expect(linesOf(await get('/flogic', { query })).sort()).toEqual(expected);
});

describe('with only a bibliography', () => {
  const FLAX =
    '@article{flax, title = {Flax}, journal = {Fibres}, author = {Una Webb and Ida Card and Max Spinner}}';
  let papers, other;
  beforeAll(async () => {
    papers = await startSite({ '/flax.bib': (_request, response) => response.end(FLAX) });
    other = await startServer();
    await other.harvest(papers.index, { extractors: ['embedded'] });
  });
  afterAll(() => Promise.all([other.close(), papers.close()]));
  const ask = async (query) => rowsOf((await other.call('GET', `/api/templates/${query}`)).json);

  it('a class or property goes by the name that the web app shows', async () => {
    expect(await ask('instances?class=Publication')).toMatchObject([{ label: 'Flax' }]);
    expect(await ask('fact-source?subject=Flax&property=Part+of')).toMatchObject([
      { property: 'https://schema.org/isPartOf' },
    ]);
  });

  it("an article's authors are in the order of its byline", async () => {
    expect(await ask('articles')).toMatchObject([{ author: 'Una Webb; Ida Card; Max Spinner' }]);
  });
});
