import fc from 'fast-check';
import { Store } from 'oxigraph';
import { expect, test } from 'vitest';
import { toLine } from '../../src/rdf/lines.js';
import { repairTriples } from '../../src/rdf/repair.js';
import { iri, languageText, literal } from '../../src/rdf/term.js';

const repair = (object) => repairTriples([['<a:s>', '<a:p>', object]]);

test.each([
  ['<http://a.org/?a[]=1>', '<http://a.org/?a%5B%5D=1>', 'iri-repaired'],
  ['<http://a.org/%zz#a#b>', '<http://a.org/%25zz#a%23b>', 'iri-repaired'],
  ['< http://a.org/é ü>', '<http://a.org/é%20ü>', 'iri-repaired'],
  ['<http://[::1]:80/>', '<http://[::1]:80/>', undefined],
  ['<http://www.schema.org/Person>', '<https://schema.org/Person>', undefined],
  ['<relative/path>', undefined, 'iri-rejected'],
  ['<http://a.org:port/>', undefined, 'iri-rejected'],
  ['"x"@en_US', '"x"@en-us', 'language-repaired'],
  ['"x"@e', '"x"', 'language-dropped'],
  ['"two\nlines"', '"two\\nlines"', undefined],
  ['no term', undefined, 'term-rejected'],
])('%j becomes %j', (term, mended, code) => {
  const { triples, diagnostics } = repair(term);
  expect([triples[0]?.[2], diagnostics[0]?.code]).toEqual([mended, code]);
});

test('whatever comes out loads strictly, can be deleted again, and needs no more repair', () => {
  const textOf = (...pieces: string[]) =>
    fc
      .array(
        fc.oneof(
          { weight: 4, arbitrary: fc.constantFrom(...pieces) },
          fc.string({ unit: 'binary', maxLength: 2 }),
        ),
      )
      .map((parts) => parts.join(''));
  const address = fc.tuple(
    fc.constantFrom('http://', 'urn:', 'a:/', ''),
    textOf(...'a / // : @ ? # % %41 [ ] [::1] . .. \\ " > { \uD800 \uFFFE'.split(' '), ' '),
  );
  const iris = address.map((parts) => iri(parts.join('')));
  const text = textOf('\\', 'u0041', '"', '\n', '\uDC00');
  const terms = fc.oneof(
    iris,
    fc
      .tuple(text, textOf('en', '-', '-x', '-a', '-US', '-1996', '-abc', '_'))
      .map((parts) => languageText(...parts)),
    fc.tuple(text, iris).map((parts) => literal(...parts)),
  );
  const { triples } = repairTriples(
    fc.sample(terms, { seed: 1, numRuns: 20_000 }).map((term) => ['<a:s>', '<a:p>', term]),
  );
  const lines = triples.map(toLine).join('\n');
  const store = new Store();
  store.load(lines, { format: 'nt' });
  expect(store.size).toBeGreaterThan(5000);
  store.update(`DELETE DATA {\n${lines}\n}`);
  expect(store.size).toBe(0);
  expect(repairTriples(triples)).toEqual({ triples, diagnostics: [] });
});
