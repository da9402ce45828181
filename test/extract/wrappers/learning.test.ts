import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { parsePage } from '../../../src/extract/page.js';
import { parseWrapper } from '../../../src/extract/wrappers/definition/syntax.js';
import { treeOf } from '../../../src/extract/wrappers/learn/page-tree.js';
import { blankNode, literal } from '../../../src/rdf/term.js';
import { rdf, schema } from '../../../src/rdf/vocabulary.js';
import { ABOUT, BOOKS, learn, newDesign, oldDesign, pagesOf, urlOf } from './shop.js';

const shop = pagesOf(BOOKS.map(oldDesign));
const teach = (values, pages = shop, index = 0) =>
  learn({ examples: [{ url: urlOf(index), values }] }, pages);
const column = (items, field) => items.map(([item]) => item?.[field] ?? []);
const flatten = (nodes) => nodes.flatMap((node) => [node, ...flatten(node.children ?? [])]);
const click = (page, text) => ({
  node: flatten(treeOf(page).nodes).findLast((node) => node.text?.trim() === text).id,
});

describe('learning from one example', () => {
  it('copes with missing, reordered and repeated fields, delimiters and attributes', async () => {
    const values = {
      name: 'The Salt Road',
      author: 'Ida Marsh',
      price: '£12.50',
      date: '3 May 2019',
      publisher: 'Heron Press',
      cover: '/covers/0.png',
    };
    const { items, text, diagnostics } = await teach(values);
    expect(items).toEqual(
      BOOKS.map((book, index) => [
        {
          name: [book.title],
          author: book.authors,
          price: [`£${book.price}`],
          date: [book.date],
          publisher: book.publisher ? [book.publisher] : [],
          cover: [`/covers/${index}.png`],
        },
      ]),
    );
    expect(parseWrapper(text).fields).toMatchObject({
      price: { type: 'price' },
      date: { type: 'date' },
      cover: { type: 'link' },
    });
    expect(diagnostics).toEqual([]);
  });

  it.each([
    ['in a folder', '/p/', [true, true, true, true, false, false, false]],
    ['beside the others', '/', [true, true, true, false, false, false, false]],
  ])('leaves out pages that share only the frame with products %s', async (_, folder, expected) => {
    const price = (amount) => `<p class="price">£${amount}</p>`;
    const pages = [
      [`${folder}ridge`, 'Ridge', price(149)],
      [`${folder}summit`, 'Summit', price(900)],
      [`${folder}meadow`, 'Meadow', price(289)],
      [`${folder}solo`, 'Solo', '<p>Sold out</p>'],
      ['/', 'Welcome', '<p>We sell tents.</p>'],
      ['/delivery', 'Delivery', '<p>It takes two days.</p>'],
      ['/brands', 'Our brands', '<p>We stock the best.</p>'],
    ].map(([path, name, rest]) =>
      parsePage({
        url: `https://example.org${path}`,
        body: `<div class="page"><h1>${name}</h1>${rest}</div>`,
      }),
    );
    const examples = [{ url: pages[0].url, values: { name: 'Ridge', price: '£149' } }];
    const { items } = await learn({ examples }, pages);
    expect(items.map((found) => found.length > 0)).toEqual(expected);
  });

  it('splits a list inside one text', async () => {
    const { items } = await teach({ author: ['Omar Reyes', 'Lena Fuchs'] }, pagesOf(BOOKS.map(newDesign)), 1);
    expect(column(items, 'author')).toEqual(BOOKS.map((book) => book.authors));
  });

  it('does not cut a value short at a comma of its own', async () => {
    const venues = ['Logic Today', 'Types, Proofs and Programs', 'Graph Letters'];
    const pages = pagesOf(venues.map((venue, index) => `<p>In ${venue}, page ${index + 1}`));
    expect(column((await teach({ venue: venues[0] }, pages)).items, 'venue').flat()).toEqual(venues);
  });

  it('finds values that are given in another spelling', async () => {
    const { items } = await teach({
      date: '2019-05-03',
      price: '12.5',
      cover: 'https://shop.example/covers/0.png',
    });
    expect(items[1]).toEqual([{ date: ['14 June 2020'], price: ['£8.99'], cover: ['/covers/1.png'] }]);
  });

  it('does not fit pages of another template', async () => {
    const about = parsePage({ url: 'https://shop.example/books/about', body: ABOUT });
    const { items, text } = await teach({ name: 'The Salt Road', date: '3 May 2019' }, [...shop, about]);
    expect(items.at(-1)).toEqual([]);
    expect(parseWrapper(text).pages.url).toBe('/books/*');
    expect((await teach({ name: 'The Salt Road' }, [...shop, about])).items.at(-1)).toEqual([]);
  });

  it('says which example the page does not show', async () => {
    expect((await teach({ name: 'The Salt Road', isbn: 'X99' })).diagnostics).toMatchObject([
      { code: 'example-not-found' },
    ]);
    await expect(teach({ isbn: 'X99' })).rejects.toThrow(/does not show "X99"/);
  });

  it('follows a label wherever its row stands', async () => {
    const labels = ['Colour', 'Material', 'Origin', 'Finish'];
    const tables = fc.array(fc.shuffledSubarray(labels, { minLength: 1 }), { minLength: 3, maxLength: 6 });
    const property = fc.asyncProperty(tables, async (rest) => {
      const rows = [labels, ...rest];
      const cell = (label, page) => `${'uvwxyzq'[page]}${label.slice(1)}`;
      const pages = pagesOf(
        rows.map(
          (order, page) =>
            `<table>${order.map((label) => `<tr><td>${label}:<td>${cell(label, page)}`).join('')}`,
        ),
      );
      const { items } = await teach({ x: cell('Origin', 0) }, pages);
      expect(column(items, 'x')).toEqual(
        rows.map((order, page) => (order.includes('Origin') ? [cell('Origin', page)] : [])),
      );
    });
    await fc.assert(property, { seed: 1, numRuns: 25 });
  });
});

describe('learning from one page of a manual', () => {
  const code = (name) => `<code class="ref"><span>${name}</span></code>`;
  const page = (path, heading, { trail = '', body = '' } = {}) =>
    parsePage({
      url: `https://example.org${path}`,
      body: `<div role="navigation"><ul class="trail"><li>Manual<li>${trail}</ul></div>
        <div class="body"><section><h1>${heading}</h1><p>See ${code(`other${path.length}`)} too.</p>${body}</section></div>`,
    });
  const modulePage = (name, summary) =>
    page(`/library/${name}`, `${code(name)} — ${summary}`, {
      trail: code(name),
      body: `<p><b>Source:</b> <a class="file">lib/${name}.c</a></p>`,
    });
  const modules = [
    ['zip', 'Packed files'],
    ['mail', 'Sending letters'],
    ['clock', 'Dates and times'],
  ];
  const manual = modules.map(([name, summary]) => modulePage(name, summary));
  const values = { name: 'zip', summary: 'Packed files', source: 'lib/zip.c' };
  const read = (others, given = values) =>
    learn({ examples: [{ url: manual[0].url, values: given }] }, [...manual, ...others]);
  const chapters = (folder, options) =>
    ['Loops', 'Errors', 'Classes', 'Input', 'Output', 'Lists', 'Style'].map((title) =>
      page(`${folder}${title}`, title, options),
    );

  it('does not take the first code of any page for the name in the heading', async () => {
    const { items, text } = await read(chapters('/tutorial/'));
    expect(items.flat().map((item) => item.name)).toEqual(modules.map(([name]) => [name]));
    expect(parseWrapper(text).pages.url).toBe('/library/*');
  });

  it("does not take a parent's name from the trail", async () => {
    const { items } = await read(chapters('/library/', { trail: code('mail') }), { name: 'zip' });
    expect(column(items, 'name').flat()).toEqual(['zip', 'mail', 'clock']);
  });

  it('does not break a heading up at its markup', async () => {
    const { items } = await read([modulePage('boot', `Starting the ${code('pkg')} installer`)]);
    expect(items.at(-1)).toMatchObject([{ name: ['boot'], summary: ['Starting the pkg installer'] }]);
  });

  it('still reads a list in a heading', async () => {
    const lists = [['Ann'], ['Bo', 'Cy'], ['Di', 'Ed']];
    const pages = pagesOf(
      lists.map((names) => `<h2>${names.map((name) => `<a>${name}</a>`).join(' and ')}</h2>`),
    );
    expect(column((await teach({ author: 'Ann' }, pages)).items, 'author')).toEqual(lists);
  });

  it('fits short pages though the example is a long one', async () => {
    const parts = Array.from({ length: 30 }, (_, index) => `<div class="part${index}">More</div>`).join('');
    const pages = pagesOf(
      modules.map(
        ([name, summary], index) =>
          `<div class="entry" id="${name}"><h2>${name}</h2><p class="aim">${summary}</p>${index ? '' : parts}</div>`,
      ),
    );
    const { items } = await teach({ name: 'zip', summary: 'Packed files' }, pages);
    expect(column(items, 'name').flat()).toEqual(['zip', 'mail', 'clock']);
  });
});

describe('learning from several examples', () => {
  it('adds a rule for a second layout', async () => {
    const pages = pagesOf(BOOKS.map((book, index) => (index % 2 ? newDesign(book) : oldDesign(book))));
    const examples = [0, 1].map((index) => ({
      url: urlOf(index),
      values: { publisher: BOOKS[index].publisher },
    }));
    const { items } = await learn({ examples }, pages);
    expect(column(items, 'publisher').flat()).toEqual(BOOKS.flatMap((book) => book.publisher ?? []));
  });
});

describe('learning from clicks', () => {
  it('takes two members for their whole list', async () => {
    const { items } = await teach(
      { author: [click(shop[3], 'Mei Tanaka'), click(shop[3], 'Ana Silva')] },
      shop,
      3,
    );
    expect(column(items, 'author')).toEqual(BOOKS.map((book) => book.authors));
  });

  it('keeps to the place that was clicked', async () => {
    const pages = pagesOf(
      [
        ['Ann', 'Ann'],
        ['Bo', 'Cy'],
        ['Di', 'Ed'],
      ].map(([first, second]) => `<p class=a>${first}<p class=b>${second}`),
    );
    expect(column((await teach({ x: click(pages[0], 'Ann') }, pages)).items, 'x')).toEqual([
      ['Ann'],
      ['Cy'],
      ['Ed'],
    ]);
  });

  it('offers a tree in which nothing loads or runs', () => {
    const [page] = pagesOf([
      '<script>go()</script><form action=/x><img src=a.png onerror=go()><a href=/y style=x>&lt;b></a></form>',
    ]);
    const nodes = flatten(treeOf(page).nodes);
    expect(new Set(nodes.flatMap((node) => node.tag ?? []))).toEqual(new Set(['div', 'span']));
    expect(JSON.stringify(nodes)).not.toMatch(/go\(\)|style/);
    expect(nodes.at(-1).text).toBe('<b>');
  });
});

describe('learning records', () => {
  const staff = [
    { name: ['Ann Lee'], room: ['B12'], topic: ['Logic', 'Proof'] },
    { name: ['Bo Ek'], room: [], topic: ['Graphs'] },
    { name: ['Cy Young'], room: ['C3'], topic: ['Types', 'Parsing'] },
    { name: ['Di Moss'], room: ['A7'], topic: [] },
  ];
  const card = ({ name, room, topic }) =>
    `<li><h3>${name}</h3>${room.map((text) => `<p><b>Room:</b> ${text}</p>`).join('')}<p>${topic.map((text) => `<i>${text}</i>`).join(' ')}</p>`;
  const directory = (group, people) =>
    `<ul class=menu><li><a>Home</a><li><a>Staff</a></ul><h1>${group}</h1><ul class=staff>${people.map(card).join('')}</ul>`;

  it('reads a whole directory from one entry', async () => {
    const { items } = await learn(
      { examples: [{ url: urlOf(0), records: [staff[0]] }] },
      pagesOf([directory('All', staff)]),
    );
    expect(items).toEqual([staff]);
  });

  it("nests records in the page's own thing", async () => {
    const pages = pagesOf([directory('Theory', staff.slice(0, 2)), directory('Languages', staff.slice(2))]);
    const { items } = await teach({ group: 'Theory', member: { fields: staff[0] } }, pages);
    expect(items[1]).toEqual([{ group: ['Languages'], member: staff.slice(2) }]);
  });
});

describe('a draft', () => {
  it("finds the commonest template's varying fields, and names them from their labels", async () => {
    const { items, text } = await learn({}, pagesOf([...BOOKS.map(oldDesign), ABOUT]));
    expect(items[1][0]).toMatchObject({
      name: ['Winter Bees'],
      published: ['14 June 2020'],
      publisher: ['Oak and Ash'],
      byline: BOOKS[1].authors,
    });
    expect(items.at(-1)).toEqual([]);
    expect(text).not.toMatch(/nav|footer/);
  });

  it('takes the data that some pages embed as examples for all', async () => {
    const book = blankNode('book');
    const embedded = [
      [book, rdf('type'), schema('Book')],
      [book, schema('name'), literal('The Salt Road')],
      [book, schema('datePublished'), literal('2019-05-03')],
    ];
    const { items, text } = await learn({}, shop, async (page) => (page === shop[0] ? embedded : []));
    expect(items[4][0]).toMatchObject({
      'schema:name': ['On Lichen'],
      'schema:datePublished': ['9 January 2017'],
    });
    expect(parseWrapper(text).class).toBe('schema:Book');
  });

  it('needs two pages', () => expect(learn({}, shop.slice(0, 1))).rejects.toThrow(/at least two pages/));
});
