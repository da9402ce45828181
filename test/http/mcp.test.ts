import { Parser } from 'n3';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import type { Assistant } from '../support/assistant.js';
import { connectAssistant } from '../support/assistant.js';
import { startInstitute } from '../support/institute.js';
import { rowsOf } from '../support/server.js';
import { startSite } from '../support/site.js';

const MAX_LENGTH = 20_000;
const WORKS = 150;
const PROPERTIES = 150;
const HUB = 'https://big.example/hub';
const LONG = 'and so on, "quoted" 😀 '.repeat(20);

const each = (count: number, write: (number: number) => string) =>
  Array.from({ length: count }, (_none, number) => write(number)).join('\n');

/** Too much of everything: classes, properties, links, long names and one very long text. */
const BIG = `@prefix s: <https://schema.org/> . @prefix : <https://big.example/> .
  :hub a s:Person ; s:name "Prolific Writer" ; s:text ${JSON.stringify(LONG.repeat(100))} .
  ${each(PROPERTIES, (n) => `:hub :property${n} ${JSON.stringify(`${n} ${LONG}`)} .`)}
  ${each(WORKS, (n) => `:work${n} a s:Book, :Class${n % 60} ; s:author :hub ; s:name ${JSON.stringify(`Tome ${n} ${LONG}`)} .`)}`;

const WORDS = Array.from({ length: 6000 }, (_none, number) => `word${number}`);
const LONG_PAGE = `<title>Minutes</title><main><p>${WORDS.join(' ')}</p><p>${'😀'.repeat(400)}</p></main>`;

let server;
let minutes: string;
let assistant: Assistant;

beforeAll(async () => {
  server = await startInstitute();
  const site = await startSite({ '/big.ttl': BIG });
  await server.harvest(site.index, { name: 'Big', extractors: ['embedded'] });
  await site.close();
  const prose = await startSite({ '/minutes': LONG_PAGE });
  await server.harvest(prose.index, { name: 'Prose', extractors: ['content'] });
  minutes = `${prose.origin}/minutes`;
  await prose.close();
  assistant = await connectAssistant(server.url);
});
afterAll(async () => {
  await assistant.client.close();
  await server.close();
});

it.each([
  ['schema_summary', {}, 'urn:ontoloom:ka:'],
  ['schema_summary', { kind: 'schema:Product' }, '{"property":"schema:brand","coverage":"50%"'],
  ['search', { query: 'jacquard' }, 'A new loom arrives'],
  ['describe', { iri: 'https://press.example/' }, '/news'],
  ['sparql', { query: 'SELECT ?name { ?s a ka:PhDStudent; ka:lastName ?name }' }, 'Okafor'],
  ['sparql', { query: 'SELECT ?s { ?s a ka:PhDStudent }' }, 'Ben Okafor'],
  ['sparql', { query: 'ASK { ?s a ka:PhDStudent }' }, '"boolean":true'],
  ['sparql', { query: 'SELECT * { ?s schema:autor ?o }' }, 'Did you mean ka:author or schema:author?'],
  ['sparql', { query: 'CONSTRUCT WHERE { ?s schema:autor ?o }' }, '# No site gives any fact'],
  ['template_publications', { since: 1999 }, 'Warp and weft'],
  ['template_publications', { since: 1999, author: null }, 'Warp and weft'],
  ['template_publications', { author: ['Cy Young', 'Ben Okafor'] }, 'Flying shuttles'],
  ['template_publications', { since: 2999 }, '"whyEmpty":"None is left after since'],
])("the SDK's client uses %s with %j", async (name, values, text) => {
  expect(await assistant.use(name, values)).toEqual({ isError: false, text: expect.stringContaining(text) });
});

it.each([
  ['sparql', { query: 'CLEAR ALL' }, /update|query/i],
  ['search', { query: 'loom', type: 'Person' }, /"type" is not known/],
  ['template_publications', { since: 'soon' }, /"since"/],
  ['template_researcher-email', {}, /lastName: Give a text/],
  ['template_publications', { from: 1999 }, /from/],
  ['read_page', { url: 'https://press.example/none' }, /No harvested page/],
  ['read_page', { url: 'the team page' }, /No harvested page/],
  ['templates', {}, /no tool "templates"/],
])('%s reports what is wrong with %j', async (name, values, text) => {
  expect(await assistant.use(name, values)).toEqual({ isError: true, text: expect.stringMatching(text) });
});

describe('the length of an answer', () => {
  /** Follows what each part says about the rest. */
  async function allParts(name: string, values: object) {
    const parts = [];
    for (let next: object | undefined = {}; next;) {
      const { isError, text } = await assistant.use(name, { ...values, ...next });
      expect([isError, text.length <= MAX_LENGTH]).toEqual([false, true]);
      const part = JSON.parse(text);
      parts.push(part);
      const { nextOffset: offset, nextPage: page, more } = part;
      if (offset ?? page) expect(more).toContain(offset ? `offset=${offset}` : `page=${page}`);
      next = offset ? { ...next, offset } : page && { page };
    }
    return parts;
  }

  const BOOKS = `{ ?book schema:author <${HUB}> ; schema:name ?name }`;
  const rows = (name: string) => (part) => rowsOf(part.answer ?? part).map((row) => row[name]);

  it.each([
    ['sparql', { query: `SELECT * ${BOOKS}` }, rows('book'), WORKS],
    ['template_publications', { author: HUB }, rows('publication'), WORKS],
    [
      'search',
      { query: 'tome', kind: 'entity', limit: 100 },
      (part) => part.hits.map(({ iri }) => iri),
      WORKS,
    ],
    [
      'describe',
      { iri: HUB, property: 'schema:author' },
      (part) => part.incoming.map(({ iri }) => iri),
      WORKS,
    ],
    ['describe', { iri: HUB }, (part) => part.facts.map(({ property }) => property), PROPERTIES + 1],
    ['schema_summary', { name: 'class', limit: 50 }, (part) => part.classes.map((kind) => kind.class), 60],
    [
      'schema_summary',
      { kind: 'schema:Person' },
      (part) =>
        part.properties.map(({ property }) => property).filter((name) => name.includes('big.example')),
      PROPERTIES,
    ],
  ])('%s with %j comes in parts that give everything once', async (name, values, itemsOf, count) => {
    const parts = await allParts(name, values);
    const items = parts.flatMap(itemsOf);
    expect(parts.length).toBeGreaterThan(1);
    expect([items.length, new Set(items).size]).toEqual([count, count]);
  });

  it('read_page gives a long text in parts, with every word whole', async () => {
    const parts = await allParts('read_page', { url: `${minutes}#top` });
    const text = parts.flatMap(({ lines }) => lines).join(' ');
    expect(parts.length).toBeGreaterThan(1);
    expect(text.match(/word\d*/g)).toEqual(WORDS);
    expect(text.match(/😀/gu)).toHaveLength(400);
    expect((await assistant.ask('read_page', { url: minutes, offset: 9999 })).whyEmpty).toContain(
      'past the end',
    );
  });

  it('is bounded for every tool that is listed', async () => {
    const given = {
      query: 'SELECT * { ?s ?p ?o }',
      words: 'tome',
      url: minutes,
      since: '2000-01-01',
      class: 'schema:Book',
    };
    for (const { name, inputSchema } of (await assistant.client.listTools()).tools) {
      const values = (inputSchema.required ?? []).map((parameter) => [parameter, given[parameter] ?? HUB]);
      const { isError, text } = await assistant.use(name, Object.fromEntries(values));
      expect([name, isError, text.length <= MAX_LENGTH]).toEqual([name, false, true]);
      expect(JSON.parse(text)).toBeTypeOf('object');
    }
  });

  it('cuts a graph between triples', async () => {
    const query = `CONSTRUCT WHERE ${BOOKS}`;
    const { text } = await assistant.use('sparql', { query });
    const shown = new Parser().parse(text).length;
    expect(text.length).toBeLessThanOrEqual(MAX_LENGTH);
    expect(text).toContain(
      `# These are triples 1 to ${shown} of ${2 * WORKS}. For the next, call again with offset=${shown}.`,
    );
    expect(
      new Parser().parse((await assistant.use('sparql', { query, offset: 2 * WORKS - 1 })).text),
    ).toHaveLength(1);
  });

  it.each([
    ['sparql', { query: `SELECT * { <${HUB}> schema:text ?text }` }, JSON.parse],
    [
      'sparql',
      { query: `CONSTRUCT WHERE { <${HUB}> schema:text ?text }` },
      (text) => new Parser().parse(text),
    ],
    ['describe', { iri: HUB, property: 'schema:text' }, JSON.parse],
  ])('%s with %j shortens a text that is too long alone, and says so', async (name, values, parse) => {
    const { text } = await assistant.use(name, values);
    expect(text.length).toBeLessThanOrEqual(MAX_LENGTH);
    expect(JSON.stringify(parse(text))).toMatch(/… \[\d+ more characters: SUBSTR/);
  });

  it("keeps a template's own shape, and its own parameter called offset", async () => {
    const body = `#+ transform:\n#+   title: ?name\nSELECT ?name ${BOOKS} ORDER BY ?name OFFSET ?_offset`;
    await server.admin('PUT', '/api/templates/shaped', { body });
    const first = await assistant.ask('template_shaped', { offset: 100 });
    const second = await assistant.ask('template_shaped', { offset: 100, _offset: first.nextOffset });
    expect(first.more).toContain(`_offset=${first.answer.length}`);
    expect([...first.answer, ...second]).toEqual(await server.loom.templates.run('shaped', { offset: 100 }));
  });

  it('is bounded for a refusal that quotes its input', async () => {
    const { isError, text } = await assistant.use('describe', { iri: 'no iri '.repeat(10_000) });
    expect([isError, text.length <= MAX_LENGTH]).toEqual([true, true]);
  });
});

it('offers a new template at once, as a read-only tool with a name that models accept', async () => {
  await server.admin('PUT', '/api/templates/own/count', {
    body: '#+ pagination: 1\nSELECT ?n { VALUES ?n { 1 2 } }',
  });
  const { tools } = await assistant.client.listTools();
  expect(tools.every((tool) => tool.annotations.readOnlyHint && /^[\w-]{1,64}$/.test(tool.name))).toBe(true);
  const { name } = tools.find((tool) => tool.name.startsWith('template_own_count'));
  expect((await assistant.ask(name)).nextPage).toBe(2);
});
