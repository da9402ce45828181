import fc from 'fast-check';
import { expect, test } from 'vitest';
import { extractWith } from '../support/extract.js';
import type { PdfLine } from '../support/pdf.js';
import { pdfOf } from '../support/pdf.js';

const BODY = [
  'The fens were drained in the course of three centuries, and their peat has',
  'been sinking ever since.',
];
const PAPER: PdfLine[] = [
  ['Tides of the', 18],
  ['northern fens', 18],
  'Ann Weaver and Jörg Müller',
  'Marsh University',
  '',
  ...BODY,
];

async function read(...file: Parameters<typeof pdfOf>) {
  const outcome = await extractWith('content', pdfOf(...file));
  const valuesOf = (term: string) =>
    outcome.facts.flatMap((fact) => new RegExp(`:${term} "(.*)"`).exec(fact)?.[1] ?? []);
  return { ...outcome, authors: valuesOf('creator'), dates: valuesOf('issued') };
}

test('the title, the authors and the date are those that the file declares', async () => {
  const info = {
    Title: 'Fens <b>& tides</b>',
    Author: 'Weaver, Ann; Müller, Jörg',
    CreationDate: "D:20190305233000-08'00'",
  };
  expect(await read([BODY], { info })).toMatchObject({
    title: 'Fens <b>& tides</b>',
    authors: ['Ann Weaver', 'Jörg Müller'],
    dates: ['2019-03-05'],
    text: BODY.join(' '),
    diagnostics: [],
  });
});

test('XMP comes before the older properties', async () => {
  const xmp = `<x:xmpmeta xmlns:x="adobe:ns:meta/"><rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#"><rdf:Description>
    <dc:title><rdf:Alt><rdf:li>Sinking peat</rdf:li></rdf:Alt></dc:title>
    <dc:creator><rdf:Seq><rdf:li>Ann Weaver</rdf:li><rdf:li>Bob Miller</rdf:li></rdf:Seq></dc:creator>
    <prism:coverDate>2018-12-01</prism:coverDate></rdf:Description></rdf:RDF></x:xmpmeta>`;
  const info = { Title: 'Old title', Author: 'Ann Weaver', CreationDate: 'D:20190305' };
  expect(await read([BODY], { xmp, info })).toMatchObject({
    title: 'Sinking peat',
    authors: ['Ann Weaver', 'Bob Miller'],
    dates: ['2018-12-01'],
  });
});

test.each([
  ['Microsoft Word - x.doc', 'admin'],
  ['untitled', 'Microsoft Office User'],
  ['paper_final_v2', 'jsmith'],
  ['C:\\Users\\ann\\fens', 'Valued Acer Customer'],
  ['PowerPoint Presentation', 'DESKTOP-4F2A'],
  ['main.dvi', 'Print Room'],
])('%s by %s is junk, and the first page says who wrote what', async (Title, Author) => {
  const info = { Title, Author, CreationDate: 'D:19700101000000Z' };
  expect(await read([PAPER], { info })).toMatchObject({
    title: 'Tides of the northern fens',
    authors: ['Ann Weaver', 'Jörg Müller'],
    dates: [],
    codes: ['pdf-metadata-ignored', 'pdf-metadata-ignored'],
  });
  const plain = await read([[['1 Introduction', 14], ...BODY]], { info });
  expect(plain).toMatchObject({ title: plain.iri, authors: [] });
});

test.each([
  [
    'a short one',
    ['Ann Weaver and Yuki Sato', '', 'Ann Weaver works at Fen University, where the ditches are salt.'],
  ],
  [
    'a full one',
    ['Ann Weaver, Bob Miller, Carla Rossi and Yuki Sato', 'Ann Weaver works at Fen University on salt.'],
  ],
  [
    'a line that is none',
    ['Fen University', '', 'Salt Marsh is the subject of this report, and of the next one.'],
  ],
])('a byline does not run into the text below it: %s', async (_name, lines) => {
  const { text } = await read([[['Salt', 20], ...lines]]);
  expect(text.split('\n').slice(-2)).toEqual(lines.filter(Boolean));
});

test('a byline of two lines stays whole', async () => {
  const lines = ['Ann Weaver, Bob Miller, Carla Rossi and Yuki K.', 'Sato'];
  expect((await read([[['Salt', 20], ...lines]])).text).toContain(lines.join(' '));
});

test('a sentence is whole across hyphens, running titles and page numbers', async () => {
  const sheets = [
    [
      'The first sentence of this report is long enough to reach the mar-',
      'gin of the page, and it goes on over the foot of the page until',
    ],
    [
      'it ends here, on the second page, in the middle of a line of text.',
      '',
      'This is another paragraph, which a gap sets apart from the first.',
    ],
    ['The last page has only this one sentence, and nothing else at all.'],
  ];
  const { text } = await read(
    sheets.map((lines, index) => ['Fen Reports 2019', '', ...lines, '', `${index + 1}`]),
  );
  expect(text.split('\n')).toEqual([
    expect.stringMatching(/^The first .* the margin of .* until it ends here, .* of text\.$/),
    sheets[1]![2],
    sheets[2]![0],
  ]);
});

test.each([
  [
    'pdf-without-text',
    pdfOf(['595 0 0 842 0 0 cm BI /W 1 /H 1 /BPC 8 /CS /G ID x EI'], {
      info: { CreationDate: 'D:20190305' },
    }),
  ],
  ['pdf-encrypted', pdfOf([PAPER], { isLocked: true })],
])('%s gives no facts, and is no failure', async (code, body) => {
  expect(await extractWith('content', body)).toMatchObject({
    failed: false,
    facts: [],
    text: '',
    codes: [code],
  });
});

test('a subtitle that stands to the right of the title, just below it, is no part of it', async () => {
  const sheet =
    'BT /F 20 Tf 90 560 Td (Peat) Tj /F 10 Tf 100 -19 Td (A report on the sinking of the fens) Tj ET';
  expect(await read([sheet])).toMatchObject({ title: 'Peat' });
});

test('of a very long file, the start is read', async () => {
  const { text, diagnostics } = await read(
    Array.from({ length: 201 }, (_, index) => [`Sheet ${index + 1}.`]),
  );
  expect(text).toMatch(/Sheet 200\.$/);
  expect(diagnostics).toMatchObject([
    { code: 'pdf-too-long', message: expect.stringContaining('200 of 201') },
  ]);
});

test('a file that is cut off or damaged anywhere gives its text or a diagnostic', async () => {
  const whole = pdfOf([PAPER]);
  await fc.assert(
    fc.asyncProperty(fc.integer({ min: 8, max: whole.length - 1 }), fc.boolean(), async (place, isCut) => {
      const body = isCut ? whole.subarray(0, place) : Buffer.from(whole).fill('#', place, place + 1);
      const { text, diagnostics } = await extractWith('content', body);
      expect(text !== '' || diagnostics.some(({ message }) => message.includes('PDF'))).toBe(true);
    }),
    { seed: 1, numRuns: 60 },
  );
});
