import fc from 'fast-check';
import { expect, test } from 'vitest';
import { nameBlankNodes } from '../../src/extract/pipeline/blank-nodes.js';
import { extractWith, PAGE_URL } from '../support/extract.js';

const product = (name: string, ...prices: number[]) => ({
  '@type': 'Product',
  name,
  offers: prices.map((price) => ({ '@type': 'Offer', price })),
});

async function graphOf(...items: object[]) {
  const json = JSON.stringify({ '@context': 'https://schema.org', '@graph': items });
  const { triples } = await extractWith('embedded', `<script type="application/ld+json">${json}</script>`);
  return { triples, subjects: [...new Set(triples.map(([subject]) => subject))] };
}

test('moving items, or adding one, renames nothing', async () => {
  const before = await graphOf(product('Lamp', 1, 2), product('Desk', 3));
  const after = await graphOf(product('Sofa', 1), product('Desk', 3), product('Lamp', 2, 1));
  expect(after.triples).toEqual(expect.arrayContaining(before.triples));
});

test('a new price renames neither the product nor its offer', async () => {
  expect((await graphOf(product('Lamp', 2))).subjects).toEqual((await graphOf(product('Lamp', 1))).subjects);
});

test('things that share a name stay apart if they differ, and are one if they do not', async () => {
  expect((await graphOf(product('Lamp', 1), product('Lamp', 2))).subjects).toHaveLength(4);
  expect((await graphOf(product('Lamp', 1), product('Lamp', 1))).subjects).toHaveLength(2);
});

test('the order of triples does not matter in a graph without cycles', () => {
  const edge = fc.tuple(fc.nat(5), fc.constantFrom('<a:name>', '<a:p>'), fc.nat(5));
  fc.assert(
    fc.property(fc.array(edge), (edges) => {
      const triples = edges.map(
        ([from, key, to]) => [`_:${from}`, key, to > from ? `_:${to}` : `"${to}"`] as const,
      );
      expect(nameBlankNodes(triples.toReversed(), PAGE_URL)).toEqual(nameBlankNodes(triples, PAGE_URL));
    }),
    { seed: 1, numRuns: 500 },
  );
});

test('every node of a very long chain or ring gets a name of its own', () => {
  for (const length of [20_000, 20_001]) {
    const links = Array.from({ length: 20_000 }, (_, at) => [
      [`_:${at}`, '<a:next>', `_:${(at + 1) % length}`],
      [`_:${at}`, '<a:value>', `"${at}"`],
    ]);
    expect(new Set(nameBlankNodes(links.flat() as never, PAGE_URL).values()).size).toBe(length);
  }
});
