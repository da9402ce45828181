import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { extractWith } from '../support/extract.js';

const BIBTEX = `@article{weaver19,
  author = {Weaver, Ann and Müller, Jörg and {World Health Organization}},
  title = {Tides & 50% of the fens},
  journal = {Marsh Studies},
  year = {2019},
  month = {3},
  volume = {4},
  number = {2},
  pages = {10-20},
  doi = {10.1000/fen_1}
}

@inproceedings{garcia20,
  author = {García, Ana},
  title = {Peat},
  booktitle = {Wetlands 2020},
  year = {2020}
}
`;

const RIS = `TY  - JOUR
AU  - Weaver, Ann
AU  - Müller, Jörg
AU  - World Health Organization,
TI  - Tides & 50% of the fens
T2  - Marsh Studies
PY  - 2019
DA  - 2019/03//
VL  - 4
IS  - 2
SP  - 10
EP  - 20
DO  - 10.1000/fen_1
ER  - 

TY  - CPAPER
AU  - García, Ana
TI  - Peat
T2  - Wetlands 2020
PY  - 2020
ER  - 
`;

const bibtex = (body: string | Uint8Array, choices = {}) =>
  extractWith('embedded', body, { contentType: 'text/x-bibtex', ...choices });
const ris = (body: string | Uint8Array, choices = {}) =>
  extractWith('embedded', body, { contentType: 'application/x-research-info-systems', ...choices });
const clean = await bibtex(BIBTEX);

function edited(text: string, ...changes: [string | RegExp, string][]) {
  return changes.reduce((result, [from, to]) => {
    expect(result).toMatch(from);
    return result.replace(from, to);
  }, text);
}

const agentsIn = ({ facts }: { facts: string[] }) =>
  facts.flatMap((fact) => /^_(Person|Organization) schema:name "(.*)"/.exec(fact)?.slice(1).join(' ') ?? []);

test('an entry is a publication with its authors in order, its venue, its date and its DOI', () => {
  expect(clean.diagnostics).toEqual([]);
  expect(agentsIn(clean)).toEqual([
    'Organization World Health Organization',
    'Person Ana García',
    'Person Ann Weaver',
    'Person Jörg Müller',
  ]);
  expect(clean.facts).toEqual(
    expect.arrayContaining([
      'page schema:citation _ScholarlyArticle',
      '_ScholarlyArticle schema:name "Tides & 50% of the fens"',
      '_ScholarlyArticle schema:datePublished "2019-03"^^xsd:gYearMonth',
      '_ScholarlyArticle schema:sameAs <https://doi.org/10.1000/fen_1>',
      '_ScholarlyArticle schema:pagination "10-20"',
      '_Periodical schema:name "Marsh Studies"',
      '_CreativeWork schema:name "Wetlands 2020"',
    ]),
  );
  const valueOf = (subject: string | undefined, name: string) =>
    clean.triples.find(
      (triple) => (subject ?? triple[0]) === triple[0] && triple[1].endsWith(`${name}>`),
    )?.[2];
  const second = valueOf(valueOf(valueOf(undefined, 'authorList'), 'rest'), 'first');
  expect(valueOf(second, '/name')).toBe('"Jörg Müller"');
});

describe.each([
  ['BibTeX', BIBTEX, bibtex],
  ['RIS', RIS, ris],
])('%s', (_format, text, read) => {
  test.each([
    ['UTF-8', Buffer.from(text)],
    ['a byte order mark and CRLF', Buffer.from(`\uFEFF${text.replaceAll('\n', '\r\n')}`)],
    ['CR', text.replaceAll('\n', '\r')],
    ['Latin-1', Buffer.from(text, 'latin1')],
    ['UTF-16', Buffer.from(`\uFEFF${text}`, 'utf16le')],
    ['spaces copied from a web page', text.replaceAll(' ', '\u00A0')],
    ['accents apart', text.normalize('NFD')],
    ['indents and no last line break', text.replace(/^/gm, '  ').trimEnd()],
  ])('with %s gives the same facts', async (_name, body) => {
    expect(await read(body)).toMatchObject({ triples: clean.triples, diagnostics: [] });
  });

  test('that is cut off, or is a notice, keeps the earlier facts', async () => {
    const previous = { embedded: clean.graph };
    for (const body of [text.slice(0, text.indexOf('Wetlands')), '<p>Back soon. Write to ann@example.org']) {
      expect(await read(body, { previous })).toMatchObject({ graph: 'keep', codes: ['invalid'] });
    }
    expect(await read('', { previous })).toMatchObject({ graph: { size: 0 }, codes: [] });
  });

  test('with too many entries is refused by their number', async () => {
    expect(await read(text.repeat(50), { maxPageTriples: 100 })).toMatchObject({
      diagnostics: [{ code: 'over-limit', message: expect.stringContaining('100 entries') }],
    });
  });

  test('that is cut anywhere never makes the reader fail', async () => {
    const places = fc.tuple(fc.nat(text.length), fc.nat(20));
    await fc.assert(
      fc.asyncProperty(places, async ([start, length]) => {
        const { codes } = await read(text.slice(0, start) + text.slice(start + length));
        expect(codes).not.toContain('extractor-failed');
      }),
      { seed: 1 },
    );
  });
});

test.each<[string, ...[string | RegExp, string][]]>([
  ['LaTeX accents', ['Müller, Jörg', 'M{\\"u}ller, J\\"{o}rg'], ['García', "Garc{\\'\\i}a"]],
  [
    'escapes and fonts',
    ['Tides & 50% of the fens', '{{T}ides \\& 50\\% of\n    \\emph{the}~fens}'],
    ['fen_1', 'fen{\\_}1'],
  ],
  ["a publisher's markup", ['& 50% of the fens', '\\&amp; 50% of <i>the</i> fens'], ['10-20', '10 -- 20']],
  ['@string', ['{Marsh Studies}', 'ms # " Studies"'], [/^/, '@String{MS = "Marsh"}\n'], ['{3}', 'mar']],
  [
    'quotes, capitals and round brackets',
    ['{Peat}', '"Peat"'],
    ['@inproceedings{', '@InProceedings ('],
    [/\{2020\}\n\}/, '2020)'],
    ['title', 'TITLE'],
  ],
  [
    'comments',
    [/^/, '% Encoding: UTF-8\nKept by ann@example.org\n%@misc{old, title={Old}}\n'],
    [/$/, '@Comment{jabref-meta: x;}'],
    ['{4},', '{4}, % was {3'],
  ],
  ['trailing commas and empty fields', [/\n\}/g, ',\n  url = {},\n}']],
  [
    'names in order, and others',
    ['Weaver, Ann and', 'Ann Weaver AND\n'],
    ['García, Ana', 'García, Ana and others'],
  ],
  ['an organisation without braces', ['{World Health Organization}', 'World Health Organization']],
  [
    "BibLaTeX's fields",
    ['journal', 'journaltitle'],
    [/year = \{2019\},\s*month = \{3\}/, 'date = {2019-03}'],
  ],
  ['a DOI as a link', ['doi = {', 'url = {http://dx.doi.org/'], ['{3}', '{March}']],
  ['other keys, and the other order', [/^(.*\n\n)(.*)$/s, '$2$1'], ['weaver19', 'DBLP:journals/ms/Weaver19']],
])('BibTeX with %s gives the same facts', async (_name, ...changes) => {
  expect(await bibtex(edited(BIBTEX, ...changes))).toMatchObject({ triples: clean.triples, diagnostics: [] });
});

test.each<[string, ...[string | RegExp, string][]]>([
  [
    'the older tags',
    [/^AU/gm, 'A1'],
    [/^TI/gm, 'T1'],
    ['T2', 'JO'],
    ['T2', 'BT'],
    ['PY  - 2019\nDA  - ', 'Y1  - '],
  ],
  ['one space before the dash', [/ {2}- ?/g, ' - ']],
  ['no end tags', [/^ER.*/gm, '']],
  [
    'a header, and a long line folded',
    [/^/, 'Provider: Marsh Press\nContent: text/plain\n\n'],
    ['50% of', '50%\n      of'],
  ],
  ['a range of pages in one tag', ['10\nEP  - ', '10–'], ['2019/03//', 'Mar'], ['DO  - ', 'L3  - doi:']],
  ['authors a line each', ['\nAU  - Müller, Jörg', '\nMüller,Jörg'], ['Organization,', 'Organization']],
])('RIS with %s gives the same facts', async (_name, ...changes) => {
  expect(await ris(edited(RIS, ...changes))).toMatchObject({ triples: clean.triples, diagnostics: [] });
});

test('a broken entry costs only itself, and the provider is told its line', async () => {
  const body = edited(BIBTEX, [
    '\n\n',
    '\n@article{broken, title = {Open, year = 2018}\n@misc{nameless, year = 2018}\n',
  ]);
  expect(await bibtex(body)).toMatchObject({
    triples: clean.triples,
    diagnostics: [
      { code: 'entry-dropped', line: 12, message: expect.stringContaining('@article{broken') },
      { code: 'entry-dropped', line: 13, message: expect.stringContaining('no title') },
    ],
  });
});

test('two entries with one key are both read, and a copy of an entry adds nothing', async () => {
  const twice = await bibtex(edited(BIBTEX, ['garcia20', 'weaver19']));
  expect(twice).toMatchObject({ triples: clean.triples, codes: ['duplicate-key'] });
  expect((await bibtex(BIBTEX + BIBTEX)).triples).toEqual(clean.triples);
});

test('an entry takes its venue and year from its crossref', async () => {
  const child = edited(BIBTEX, [/booktitle.*\{2020\}/s, 'crossref = {W20}']);
  const { triples, diagnostics } = await bibtex(
    `${child}@proceedings{w20, title = {Wetlands 2020}, year = 2020}`,
  );
  expect({ triples, diagnostics }).toEqual({
    triples: expect.arrayContaining(clean.triples),
    diagnostics: [],
  });
  expect((await bibtex(child)).diagnostics).toMatchObject([{ code: 'value-dropped', line: 13 }]);
});

test.each([
  [
    'van der Berg, Jr., Piet and Ludwig van Beethoven',
    'Person Ludwig van Beethoven',
    'Person Piet van der Berg Jr.',
  ],
  ['García Márquez, Gabriel José and Plato', 'Person Gabriel José García Márquez', 'Person Plato'],
  ['Ann Weaver, Bob Miller et al.', 'Person Ann Weaver', 'Person Bob Miller'],
  [
    'A. Weaver, B. Miller, C. Doe, D. Roe',
    'Person A. Weaver',
    'Person B. Miller',
    'Person C. Doe',
    'Person D. Roe',
  ],
  ['Weaver, A.; Miller, B.', 'Person A. Weaver', 'Person B. Miller'],
  ['{Ann Weaver} and {Barnes and Noble}', 'Organization Barnes and Noble', 'Person Ann Weaver'],
])('the authors "%s" are read', async (authors, ...expected) => {
  expect(agentsIn(await bibtex(`@book{b, title = {Peat}, author = {${authors}}}`))).toEqual(expected);
});

test('an abstract is plain text', async () => {
  const { facts } = await bibtex(
    '@misc{m, title = {Peat}, abstract = {In {\\em Besan\\c con} 5% of it sank, by $x^2$ < 3 m.}}',
  );
  expect(facts).toContain('_CreativeWork schema:abstract "In Besançon 5% of it sank, by x² < 3 m."');
});

test('a value that cannot be read is left out with a diagnostic', async () => {
  const { facts, diagnostics } = await bibtex(
    '@misc{m, title = {Peat at $5}, year = {in press}, doi = {tba}, url = {javascript:go()}}',
  );
  expect(facts.filter((fact) => fact.startsWith('_'))).toEqual([
    '_CreativeWork a schema:CreativeWork',
    '_CreativeWork schema:name "Peat at $5"',
  ]);
  expect(diagnostics.map(({ message }) => message)).toEqual([
    '"in press" is no year.',
    '"tba" is no DOI.',
    '"javascript:go()" is no web address.',
  ]);
});

test('preprints that have their numbers in the journal all appeared on arXiv', async () => {
  const { facts } = await bibtex('@article{a, title = {Peat}, journal = {arXiv preprint arXiv:2411.15805}}');
  expect(facts).toContain('_Periodical schema:name "arXiv"');
});
