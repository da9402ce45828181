import { describe, expect, it } from 'vitest';
import { BOOKS, harvester, newDesign, oldDesign, WRAPPER } from './shop.js';

const OLD = BOOKS.map(oldDesign);
const codes = (diagnostics) => diagnostics.map(({ code }) => code);

async function harvested(bodies = OLD, wrapper = WRAPPER) {
  const site = harvester(wrapper);
  return { ...site, first: await site.crawl(bodies) };
}

describe('verification', () => {
  it('is quiet on an unchanged site, and leaves its model as it was', async () => {
    const { crawl, first } = await harvested();
    expect(await crawl(OLD)).toEqual({ ...first, diagnostics: [] });
  });

  it('lets values change, even when the old ones stay on show', async () => {
    const { crawl } = await harvested();
    const sale = BOOKS.map(
      (book, index) => `${oldDesign({ ...book, price: `${index + 1}.10` }, index)}<p>Was £${book.price}`,
    );
    const { facts, diagnostics } = await crawl(sale);
    expect(diagnostics).toEqual([]);
    expect(facts[2].join()).toContain('"3.10"');
  });

  it('does not follow a price that was struck out', async () => {
    const { crawl } = await harvested(
      BOOKS.map(({ price }) => `<p>${price}`),
      'name: w\nfields: { price: { select: p, pick: 1 } }',
    );
    expect(
      (await crawl(BOOKS.map(({ price }, index) => `<p>${index}.10<p><del>${price}</del>`))).facts[0].join(),
    ).toContain('0.10');
  });

  it('lets one page drop a value', async () => {
    const { crawl } = await harvested();
    const { facts, diagnostics } = await crawl(OLD.with(0, oldDesign({ ...BOOKS[0], publisher: undefined })));
    expect(diagnostics).toEqual([]);
    expect(facts[0].join()).not.toContain('Heron');
  });

  it('takes an edited wrapper at its word', async () => {
    const { crawl, teach } = await harvested();
    teach(WRAPPER.replace('p.byline > a', 'p.none'));
    const { facts, diagnostics } = await crawl(OLD);
    expect(diagnostics).toEqual([]);
    expect(facts.join()).not.toContain('author');
  });

  it('writes no wrong value on pages of which the sample has none', async () => {
    const { crawl, first } = await harvested();
    const changed = BOOKS.map(
      (book, index) => oldDesign({ ...book, authors: ['12 reviews'] }, index) + book.authors.join(', '),
    );
    const { facts, pageDiagnostics } = await crawl(changed, 0);
    expect(facts).toEqual(first.facts);
    expect(codes(pageDiagnostics[0])).toEqual(['wrapper-broken']);
  });

  it('keeps the facts of a redesigned page outside the sample', async () => {
    const { crawl, first } = await harvested();
    const { facts, pageDiagnostics } = await crawl(OLD.with(7, newDesign(BOOKS[7])), 5);
    expect(facts).toEqual(first.facts);
    expect(codes(pageDiagnostics[7])).toEqual(['wrapper-broken']);
  });
});

describe('repair', () => {
  it('learns every field again after a redesign, and reads pages that it never saw', async () => {
    const expected = (await harvested()).first.facts;
    const { crawl } = await harvested(OLD.slice(0, 5));
    const { facts, diagnostics } = await crawl(BOOKS.map(newDesign));
    expect(facts).toEqual(expected);
    expect(codes(diagnostics)).toEqual(Array(5).fill('wrapper-repaired'));
    expect(await crawl(BOOKS.map(newDesign))).toMatchObject({ facts: expected, diagnostics: [] });
    expect((await crawl(OLD)).facts).toEqual(expected);
  });

  it('recognises old values that were reworded', async () => {
    const { crawl } = await harvested(OLD.slice(0, 5));
    const initials = BOOKS.map((book) =>
      newDesign({ ...book, authors: book.authors.map((name) => name.replace(/\B\w+/, '.')) }),
    );
    expect((await crawl(initials)).facts[6].join()).toMatch(/"K\. Berg".*"N\. Petrov"/);
  });

  it('notices two fields that changed places', async () => {
    const row = (first, second) => `<p>${first}</p><p>${second}</p>`;
    const wrapper = 'name: w\nfields: { a: { select: p, pick: 1 }, b: { select: p, pick: 2 } }';
    const { crawl, first } = await harvested(
      BOOKS.map(({ title, authors }) => row(title, authors[0])),
      wrapper,
    );
    expect((await crawl(BOOKS.map(({ title, authors }) => row(authors[0], title)))).facts).toEqual(
      first.facts,
    );
  });

  it('keeps the old facts of a field that it cannot repair, writes no wrong ones, and recovers', async () => {
    const { crawl, first } = await harvested(OLD.slice(0, 6));
    const replaced = BOOKS.map((book, index) =>
      oldDesign({ ...book, authors: [`${index + 2} reviews`] }, index),
    );
    for (let round = 0; round < 2; round++) {
      const { facts, diagnostics } = await crawl(replaced);
      expect(diagnostics).toMatchObject([
        { code: 'wrapper-broken', message: expect.stringContaining('field author') },
      ]);
      expect(facts.slice(0, 6)).toEqual(first.facts);
      expect(facts[7].join()).toContain('Letters from Ice');
      expect(facts.join()).not.toContain('reviews');
    }
    expect((await crawl(OLD)).facts[7].join()).toContain('Paul Dubois');
  });

  it('outlives the landmark by which pages fitted', async () => {
    const { crawl, first } = await harvested(OLD, WRAPPER.replace('minFields: 2', 'has: main.book'));
    expect((await crawl(BOOKS.map(newDesign))).facts).toEqual(first.facts);
  });

  it.each([1, 0])(
    'learns a list of records again, with %i of its pages in the sample',
    async (sampleSize) => {
      const wrapper = 'name: w\neach: li\nfields: { title: b, price: { select: i, type: price } }';
      const list = (books) =>
        books.map(({ title, price }) => `<li><b>${title}</b> <i>£${price}</i>`).join('');
      const table = (books) =>
        `<table><tr><th>Price<th>Title${books.map(({ title, price }) => `<tr><td>£${price}<td>${title}`).join('')}`;
      const { crawl } = await harvested([list(BOOKS.slice(0, 5))], wrapper);
      expect((await crawl([table(BOOKS)], sampleSize)).facts).toEqual(
        (await harvested([list(BOOKS)], wrapper)).first.facts,
      );
    },
  );
});

describe('a runaway regular expression', () => {
  it('costs only its own wrapper, whose old facts stay', async () => {
    const runaway = "name: slow\nfields: { code: { select: kbd, match: '^(?:a+)+$' } }";
    const { crawl } = harvester(runaway, WRAPPER);
    const first = await crawl(OLD.map((body) => `${body}<kbd>aa</kbd>`));
    const second = await crawl(
      OLD.map((body) => `${body.replace('Heron', 'Egret')}<kbd>${'a'.repeat(60)}!</kbd>`),
    );
    expect(codes(second.diagnostics)).toEqual(['wrapper-failed']);
    expect(second.facts[0]).toEqual(first.facts[0].map((fact) => fact.replace('Heron', 'Egret')));
  });
});
