import type { Iri } from 'ontoloom';
import { describe, expect, test } from 'vitest';
import { Identity } from '../../../dist/knowledge/identity/identity.js';
import { Kinds } from '../../../dist/knowledge/identity/kinds.js';
import { sightingsIn } from '../../../dist/knowledge/identity/sightings.js';
import { schemaOrgTriples } from '../../../dist/knowledge/schema-org.js';
import type { Thing } from './pages.js';
import { orcid, paper, person, triplesOf } from './pages.js';

const kinds = new Kinds(schemaOrgTriples());

/** A key is a page's path, after its provider and before " mined". Gives the tags of each entity, as in "ab c". */
function resolve(pages: Record<string, Thing | Thing[]>) {
  const identity = new Identity();
  const iris = new Map<string, Iri>();
  for (const [key, things] of Object.entries(pages)) {
    const [, provider, path, mined] = /^(\w*)(\S+)( mined)?$/.exec(key)!;
    const url = `https://${provider || 'lab'}.example${path}`;
    const { triples, tags } = triplesOf(things, url);
    const source = {
      source: `<${url}>`,
      layer: mined ? 'mined' : 'stated',
      extractor: 'embedded',
      scope: 'page',
    } as const;
    identity.put(key, provider || 'lab', sightingsIn(triples, source, kinds));
    for (const [tag, iri] of tags) iris.set(tag, iri);
  }
  identity.settle();
  const entities = new Map<Iri, string>();
  for (const [tag, iri] of [...iris].sort(([one], [other]) => one.localeCompare(other))) {
    const representative = identity.representativeOf(iri);
    entities.set(representative, (entities.get(representative) ?? '') + tag);
  }
  return { identity, iris, entities: [...entities.values()].join(' ') };
}

/** Each is named on a page of its own, tagged a, b, c..., where it is not the main subject. */
function mentioned(...things: Thing[]) {
  const pages = things.map((thing, place) => {
    const tagged = { ...thing, tag: String.fromCharCode(97 + place) };
    return [`/${place}`, { type: 'NewsArticle', name: `News ${place}`, about: tagged }];
  });
  return resolve(Object.fromEntries(pages));
}

const event = (name: string, startDate?: string, more = {}) => ({ type: 'Event', name, startDate, ...more });
const ann = (more: Thing = {}) => person('Ann Weaver', more);

describe('within a provider', () => {
  test.each([
    ['Ann Weaver', 'ann weaver', true],
    ['Ann Weaver', 'Weaver, Ann', true],
    ['Ann Weaver', 'Prof. Dr. Ann Weaver', true],
    ['Ann Weaver', 'A. Weaver', true],
    ['Ann B. Weaver', 'Weaver AB', true],
    ['Ann B. Weaver', 'Ann Weaver', true],
    ['René Zelaya', 'Rene A Zelaya', true],
    ['Olga Sorkine-Hornung', 'Olga Sorkine', true],
    ['Gregory P. Way', 'Greg Way', true],
    ['五十嵐 健夫', '五十嵐健夫', true],
    ['Ann B. Weaver', 'Ann C. Weaver', false],
    ['Ann Weaver', 'Anna Weaver', false],
    ['Ann Weaver', 'B. Weaver', false],
    ['Wei Wang', 'Wei Ming Wang', false],
    ['Tom Miller', 'Tom Miller Jr.', false],
    ['Ann', 'Ann', false],
    ['Ann Weaver', 'A. J. Weaver', false],
    ['Marie Laurent', 'Laurent M', false],
  ])('%s and %s are one person: %s', (one, other, isOne) => {
    expect(mentioned(person(one), person(other)).entities).toBe(isOne ? 'ab' : 'a b');
  });

  test.each([
    [['Journal of Marsh Studies', 'J. Marsh Stud.', 'J Marsh Studies'], 'abc'],
    [['The National Review of Mud & Reeds', 'Natl Rev Mud Reeds'], 'ab'],
    [['Journal of Physics', 'Journal of Physiology', 'J Phys', 'J Physiol'], 'a bd c'],
    [['Marsh Reports', 'Marsh Report'], 'a b'],
    [['Marsh Studies I', 'Marsh Studies III'], 'a b'],
    [['Marsh Letters', 'Marsh Lett B'], 'a b'],
    [['Marshes', 'Marsh'], 'a b'],
  ])('the journals %j are %s', (names, entities) => {
    expect(mentioned(...names.map((name) => ({ type: 'Periodical', name }))).entities).toBe(entities);
  });

  test('where a mined paper appeared is the journal of that name, and not the course', () => {
    const venue = (tag: string, name: string) => ({ isPartOf: { tag, type: 'CreativeWork', name } });
    const { entities } = resolve({
      '/papers mined': [
        paper('Looms', [], venue('a', 'Mud Chemistry')),
        paper('Dyes', [], venue('b', 'Mud Chem')),
      ],
      '/courses mined': { tag: 'c', type: 'Course', name: 'Mud Chemistry' },
    });
    expect(entities).toBe('ab c');
  });

  test.each<[string, Thing[], string]>([
    [
      'namesakes with different ORCIDs stay apart, and a bare mention joins neither',
      [ann({ sameAs: orcid(1) }), ann({ sameAs: orcid(2) }), ann({ identifier: orcid(1).slice(18) }), ann()],
      'ac b d',
    ],
    [
      'so do those with different e-mail addresses',
      [ann({ email: 'a1@x.example' }), ann({ email: 'a2@x.example' })],
      'a b',
    ],
    [
      'and those with different IRIs',
      [ann({ id: 'https://id.example/1' }), ann({ id: 'https://id.example/2' })],
      'a b',
    ],
    [
      'an ORCID outweighs a change of address',
      [ann({ email: 'a1@x.example', sameAs: orcid(1) }), ann({ email: 'a2@x.example', sameAs: orcid(1) })],
      'ab',
    ],
    [
      'a key joins no unlike names',
      [ann({ sameAs: orcid(1) }), person('Tom Miller', { sameAs: orcid(1) })],
      'a b',
    ],
    [
      'it does join names in different scripts',
      [person('Lei Ma', { sameAs: orcid(1) }), person('馬 雷', { sameAs: orcid(1) })],
      'ab',
    ],
    [
      'an office address joins nobody, and parts nobody',
      [
        ann({ email: 'room4@x.example' }),
        person('Adam Weaver', { email: 'room4@x.example' }),
        person('A. Weaver', { email: 'room4@x.example' }),
        ann({ email: 'ann@x.example' }),
      ],
      'ad b c',
    ],
    [
      "a page that claims two people's ORCIDs joins nobody",
      [
        ann({ sameAs: orcid(1) }),
        person('Tom Miller', { sameAs: orcid(2) }),
        ann({ sameAs: [orcid(1), orcid(2)] }),
      ],
      'a b c',
    ],
    [
      "nor does one that has one's address and the other's ORCID",
      [
        ann({ email: 'ann@x.example' }),
        person('Tom Miller', { sameAs: orcid(2) }),
        ann({ email: 'ann@x.example', sameAs: orcid(2) }),
      ],
      'a b c',
    ],
    [
      'nor one that has the addresses of two namesakes',
      [
        ann({ email: 'a1@x.example' }),
        ann({ email: 'a2@x.example' }),
        ann({ email: ['a1@x.example', 'a2@x.example'] }),
      ],
      'a b c',
    ],
    [
      'initials that fit two people join neither, nor each other',
      [ann(), person('Adam Weaver'), person('A. Weaver'), person('A. Weaver')],
      'a b c d',
    ],
    [
      'a yearly event is one a year, whatever its address',
      [
        event('Open Day', '2024-05-04', { url: '/open' }),
        event('Open Day', '2025-05-03', { url: '/open' }),
        event('Open Day', '2025-05-03T10:00:00'),
        event('Open Day'),
      ],
      'a bc d',
    ],
    [
      'a person is not the place or the firm of that name',
      [ann(), { type: 'Place', name: 'Ann Weaver' }, { type: 'Organization', name: 'Ann Weaver' }],
      'a b c',
    ],
    [
      'a firm is one with or without its legal form, and under its acronym',
      [
        { type: 'Corporation', name: 'Acme Robotics Inc.' },
        { type: 'Organization', name: 'Acme Robotics (AR)' },
        { type: 'Organization', name: 'AR' },
      ],
      'abc',
    ],
    [
      "a chain's shops stay apart",
      [
        { type: 'Store', name: 'Acme', address: '1 Mill Road' },
        { type: 'Store', name: 'Acme', address: '9 High St' },
        { type: 'Store', name: 'Acme', address: '9 High Street' },
      ],
      'a bc',
    ],
    [
      'one title is two papers if the authors or years differ',
      [
        paper('Editorial', ['Ann Weaver'], { datePublished: '2020' }),
        paper('Editorial', ['Tom Miller'], { datePublished: '2020' }),
        paper('Editorial', ['Ann Weaver'], { datePublished: '2021' }),
        paper('Editorial', ['A. Weaver'], { datePublished: '2021-03-01' }),
      ],
      'a b cd',
    ],
    [
      'a book is one with or without its subtitle, and not its film',
      [
        { type: 'Book', name: 'Silt: A History', author: 'Ann Weaver' },
        { type: 'Book', name: 'Silt', author: 'Ann Weaver' },
        { type: 'Movie', name: 'Silt' },
      ],
      'ab c',
    ],
    [
      'offers and addresses are never things of their own',
      [
        { type: 'Offer', name: 'Spring sale' },
        { type: 'Offer', name: 'Spring sale' },
      ],
      'a b',
    ],
  ])('%s', (_behaviour, things, entities) => {
    expect(mentioned(...things).entities).toBe(entities);
  });

  test.each([
    ['ab', ['Ann Weaver', '/author/ann-weaver/'], ['Ann B. Weaver', '/author/Ann-B.-Weaver/']],
    ['ab', ["Zoë Dell'Unto", '/author/zo%C3%AB-dellunto/'], ['Zoe Dell Unto', '/author/zoe-dell-unto/']],
    ['ab', ['Ann Weaver', '/blog/author/aw/'], ['Ann Weaver', '/people/weaver']],
    ['a b', ['Ann Weaver', '/author/ann-weaver/'], ['Ann Weaver', '/author/ann-weaver-2/']],
    ['a b', ['Ann Weaver', '/author/aw/'], ['Ann Weaver', '/author/annw/']],
  ] as [string, ...string[][]][])(
    "an author's archive parts no more than its address tells: %s %j %j",
    (expected, ...people) => {
      const subjects = people.map(([name, path], place) => [path, person(name, { tag: 'abc'[place] })]);
      expect(resolve(Object.fromEntries(subjects)).entities).toBe(expected);
      expect(mentioned(...people.map(([name, url]) => person(name, { url }))).entities).toBe(expected);
    },
  );

  test('an archive belongs to the namesake whose profile ends alike', () => {
    const urls = ['/people/aw', '/people/annw', '/author/aw/'];
    expect(mentioned(...urls.map((url) => ann({ url }))).entities).toBe('ac b');
  });

  test('an initial too many is queued, unless it stands in a list of authors', () => {
    const { entities, identity } = mentioned(ann(), person('A. J. Weaver'), person('A.J. Weaver'));
    expect(entities).toBe('a bc');
    expect(identity.doubts()).toHaveLength(1);
    const cited = paper('Looms', [person('A. J. Weaver', { tag: 'b' }), 'Tom Miller']);
    expect(resolve({ '/ann': ann({ tag: 'a' }), '/looms': cited }).entities).toBe('ab');
  });

  test('two authors of one work stay two, though their initials fit', () => {
    const authors = [person('I. J. Miller', { tag: 'a' }), person('I. Miller', { tag: 'b' }), 'Eva Roth'];
    expect(resolve({ '/1': paper('Looms', authors) }).entities).toBe('a b');
  });

  test('initials find a double family name however it is tied', () => {
    const { entities } = resolve({
      '/ana': person('Ana Ruiz Gonzalo', { tag: 'a' }),
      '/1': paper('Looms', [person('A. Ruiz-Gonzalo', { tag: 'b' }), 'Tom Miller']),
    });
    expect(entities).toBe('ab');
  });

  test('co-authors settle whose initials they are', () => {
    const { entities } = resolve({
      '/1': paper('Looms', [ann({ tag: 'a' }), 'Tom Miller']),
      '/2': paper('Dyes', [person('Adam Weaver', { tag: 'b' }), 'Eva Roth']),
      '/3': paper('Shuttles', [person('A. Weaver', { tag: 'c' }), 'T. Miller']),
    });
    expect(entities).toBe('ac b');
  });

  test('the subjects of two pages stay apart and are queued, unless the pages are translations or a key joins them', () => {
    const { entities, identity } = resolve({
      '/staff/ann': ann({ tag: 'a' }),
      '/de/staff/ann/': ann({ tag: 'b', jobTitle: 'Weberin' }),
      '/alumni/ann': ann({ tag: 'c' }),
      '/tom': person('Tom Miller', { tag: 'd', email: 'tom@x.example' }),
      '/contact': person('Tom Miller', { tag: 'e', email: 'mailto:Tom@x.example' }),
    });
    expect(entities).toBe('ab c de');
    expect(identity.doubts()).toMatchObject([
      { evidence: 'the same name, "ann weaver", but another page of its own' },
    ]);
  });

  test("the site's owner at the top of every page is one", () => {
    const pages = ['a', 'b', 'c', 'd', 'e'].map((tag) => [
      `/${tag}`,
      { type: 'Organization', name: 'Loom Lab', url: `/${tag}`, tag },
    ]);
    expect(resolve(Object.fromEntries(pages)).entities).toBe('abcde');
  });

  test('a mined mention attaches to a stated entity, but neither bridges two nor represents one', () => {
    const { entities, identity, iris } = resolve({
      '/people/ann': ann({ tag: 'a' }),
      '/alumni/ann': ann({ tag: 'b' }),
      '/ mined': [
        ann({ tag: 'c', id: '/c', mainEntityOfPage: ['/people/ann', '/alumni/ann'] }),
        person('Tom Miller', { tag: 'd', id: '/t' }),
      ],
      '/a-long-address': paper('Looms', [person('Tom Miller', { tag: 'e' })]),
    });
    expect(entities).toMatch(/^(?:a b c|ac b|a bc) de$/);
    expect(identity.representativeOf(iris.get('d')!)).toBe(iris.get('e'));
  });

  test("the site's own IRI represents, and each alias has its reason", () => {
    const { identity, iris } = mentioned(
      ann({ sameAs: orcid(1) }),
      ann({ id: '/people/ann#me', sameAs: orcid(1) }),
      person('A. Weaver'),
    );
    expect(identity.representativeOf(iris.get('c')!)).toBe('<https://lab.example/people/ann#me>');
    expect(identity.aliasesOf(iris.get('c')!).map(({ iri, evidence }) => [iri, evidence])).toEqual([
      [iris.get('a'), 'the same ORCID, 0000-0002-0000-0001'],
      [iris.get('c'), '"a weaver" is a form of the name'],
    ]);
  });
});

describe('across providers', () => {
  const across = (one: Thing, other: Thing) =>
    resolve({ 'one/x': { ...one, tag: 'a' }, 'two/x': { ...other, tag: 'b' } });
  const product = (name: string) => ({ type: 'Product', name });
  const cafe = (name: string, telephone: string) => ({ type: 'Restaurant', name, telephone });
  const in2020 = { datePublished: '2020' };

  test.each<[Thing, Thing, string]>([
    [ann({ sameAs: orcid(1) }), person('A. Weaver', { sameAs: orcid(1) }), 'linked'],
    [ann({ sameAs: 'https://two.example/x' }), ann(), 'linked'],
    [ann(), ann(), 'queued'],
    [ann({ sameAs: orcid(1) }), ann({ sameAs: orcid(2) }), 'apart'],
    [
      paper('On the Tension of Warp Threads', ['Ann Weaver'], in2020),
      paper('On the tension of warp threads (abstract)', ['A. Weaver'], in2020),
      'linked',
    ],
    [
      paper('Warp Threads, Part 1', ['Ann Weaver'], in2020),
      paper('Warp Threads, Part 2', ['Ann Weaver'], in2020),
      'queued',
    ],
    [paper('Editorial', ['Ann Weaver'], in2020), paper('Editorial', ['Tom Miller'], in2020), 'queued'],
    [cafe("Art's Deli", '+1 818 555 0101'), cafe("Art's Deli and Bar", '818/555-0101'), 'linked'],
    [cafe('The Mill', '818 555 0101'), cafe('The Mill', '212 555 0199'), 'queued'],
    [product('Acme LM-450 Table Loom'), product('Acme Folding Loom - LM450'), 'linked'],
    [product('Acme Table Loom LM450A'), product('Acme Table Loom LM450B'), 'queued'],
    [product('Acme LM450 Loom'), product('Acme Cover for LM450 Loom'), 'queued'],
    [product('Blue Shirt'), product('Blue Shirt'), 'queued'],
    [event('Open Day', '2025-05-03'), event('Open Day', '2025-05-03'), 'queued'],
    [event('Loom Fair', '2024-05-03'), event('Loom Fair', '2025-05-03'), 'apart'],
  ])('%j and %j are %s', (one, other, outcome) => {
    const { entities, identity, iris } = across(one, other);
    const isQueued = identity.doubts().some((doubt) => doubt.one === iris.get('a'));
    expect(entities === 'ab' ? 'linked' : isQueued ? 'queued' : 'apart').toBe(outcome);
  });

  test("no provider joins another's entities, by their keys or their IRIs", () => {
    const { entities } = resolve({
      'one/1': ann({ tag: 'a', id: '/1#me', sameAs: orcid(1) }),
      'one/2': ann({ tag: 'b', id: '/2#me', email: 'ann@x.example' }),
      'two/1': ann({ sameAs: orcid(1), email: 'ann@x.example' }),
      'three/1': [1, 2].map((page) => ann({ id: `https://one.example/${page}#me`, sameAs: orcid(3) })),
    });
    expect(entities).toBe('a b');
  });

  test('an entity has at most three doubts', () => {
    const { identity } = resolve(
      Object.fromEntries(Array.from({ length: 8 }, (_none, place) => [`p${place}/`, ann()])),
    );
    const ends = identity.doubts().flatMap(({ one, other }) => [one, other]);
    expect(Math.max(...ends.map((end) => ends.filter((each) => each === end).length))).toBe(3);
  });
});
