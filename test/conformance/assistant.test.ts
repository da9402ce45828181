/**
 * Ten questions about two real sites, with the MCP calls that a model made to answer them. A call uses only the
 * question, the tools' descriptions and earlier answers. The truth is the data set's, or else read from the pages.
 */

import { readdirSync, readFileSync } from 'node:fs';
import { afterAll, afterEach, beforeAll, describe, expect, test } from 'vitest';
import { dataSetPath, readJsonLines } from '../../bench/data-sets.js';
import { serveWholeSites } from '../../bench/whole-sites.js';
import type { Assistant } from '../support/assistant.js';
import { connectAssistant } from '../support/assistant.js';
import type { TestServer } from '../support/server.js';
import { rowsOf, startServer } from '../support/server.js';

const [LAB, CONFERENCE] = ['greenelab', 'pyconuk-2017'];
const MAX_CALLS = 4;

let server: TestServer;
let assistant: Assistant;
let lengths: number[] = [];

beforeAll(async () => {
  server = await startServer();
  for await (const { name, index } of serveWholeSites([LAB, CONFERENCE])) {
    await server.harvest(index, { name });
  }
  assistant = await connectAssistant(server.url);
});
afterEach(() => {
  const made = lengths;
  lengths = [];
  expect(made.length).toBeLessThanOrEqual(MAX_CALLS);
  expect(Math.max(...made)).toBeLessThanOrEqual(20_000);
});
afterAll(async () => {
  await assistant.client.close();
  await server.close();
});

async function ask(tool: string, values = {}) {
  const answer = await assistant.ask(tool, values);
  lengths.push(JSON.stringify(answer).length);
  return answer;
}

const column = (answer, name: string) => rowsOf(answer).map((row) => row[name]);
const valuesOf = (groups, property: string) => groups.find((group) => group.property === property).values;
const classCalled = (summary, label: RegExp) => summary.classes.find((each) => label.test(each.label));
/** The property whose examples are of the sort that the question asks about. */
const propertyWith = ({ properties }, example: RegExp) =>
  properties.find(({ examples }) => example.test(JSON.stringify(examples))).property;

const truth = (site: string, kind: string) =>
  readJsonLines<{ kind: string; name: string; facts: Record<string, string[]> }>(
    dataSetPath('things', site, 'gold.jsonl'),
  ).filter((thing) => thing.kind === kind);
/** Names are compared without their case and punctuation. */
const spelt = (names: string[]) =>
  new Set(names.map((name) => name.toLowerCase().replace(/[^\p{L}\d]/gu, '')));
const namesOf = (things: { name: string }[]) => spelt(things.map(({ name }) => name));

function pagesIn(site: string, folder: string) {
  const root = dataSetPath('things', site, 'www', folder);
  return readdirSync(root, { recursive: true, encoding: 'utf8' })
    .filter((file) => file.endsWith('.html'))
    .map((file) => readFileSync(`${root}/${file}`, 'utf8'));
}

describe('a research group asks', () => {
  test('How many papers did we publish in 2022?', async () => {
    const years = rowsOf(await ask('template_publications-by-year'));
    const papers = truth(LAB, 'publication').filter(({ facts }) =>
      facts.datePublished?.[0].startsWith('2022'),
    );
    expect(years).toContainEqual({ year: '2022', publications: String(papers.length) });
  });

  test("What is Milton Pividori's role, and his e-mail address?", async () => {
    const { hits } = await ask('search', { query: 'Milton Pividori' });
    const { facts } = await ask('describe', { iri: hits.find(({ type }) => type?.endsWith('Person')).iri });
    const known = truth(LAB, 'person').find(({ name }) => name === 'Milton Pividori')!.facts;
    expect(valuesOf(facts, 'schema:jobTitle').map(({ value }) => value)).toEqual(known.jobTitle);
    expect(valuesOf(facts, 'schema:email').map(({ value }) => value)).toContain(known.email[0]);
  });

  test('Which of our papers have ovarian cancer in their title?', async () => {
    const papers = classCalled(await ask('schema_summary'), /publication/i).class;
    const answer = await ask('template_things-about', { words: 'ovarian cancer', class: papers });
    const known = truth(LAB, 'publication').filter(({ name }) => /ovarian cancer/i.test(name));
    expect(spelt(column(answer, 'name'))).toEqual(namesOf(known));
  });

  test('Which papers did Qiwen Hu or Jie Tan write?', async () => {
    const answer = await ask('template_publications', { author: ['Qiwen Hu', 'Jie Tan'] });
    const known = truth(LAB, 'publication').filter(({ facts }) =>
      facts.author?.some((author) => author === 'Qiwen Hu' || author === 'Jie Tan'),
    );
    expect(spelt(column(answer, 'title'))).toEqual(namesOf(known));
  });

  test('Which PhD students are in the group now?', async () => {
    const summary = await ask('schema_summary');
    const [member, alumnus] = [classCalled(summary, /member/i), classCalled(summary, /alumn/i)];
    const answer = await ask('sparql', {
      query: `SELECT DISTINCT ?who {
        ?who a ${member.class} ; ${propertyWith(member, /"PhD Student"/)} ?role
        FILTER(CONTAINS(?role, "PhD Student")) MINUS { ?who a ${alumnus.class} } }`,
    });
    const titles = pagesIn(LAB, 'members').map((page) => /<title>(.*?)<\/title>/s.exec(page)![1]);
    const students = titles.filter((title) => title.includes('PhD Student') && !title.includes('Alumni'));
    expect(spelt(Object.values(answer.names))).toEqual(spelt(students.map((title) => title.split('|')[0])));
  });
});

describe('a conference asks', () => {
  test('When and where does Marco Bonzanini speak?', async () => {
    const { hits } = await ask('search', { query: 'Marco Bonzanini' });
    const { incoming } = await ask('describe', {
      iri: hits.find(({ type }) => type?.endsWith('Person')).iri,
    });
    const talks = valuesOf(incoming, 'schema:performer');
    const { facts } = await ask('describe', { iri: talks[0].iri });
    const known = truth(CONFERENCE, 'event').filter((event) =>
      event.facts.performer?.includes('Marco Bonzanini'),
    );
    expect(talks.map(({ label }) => label)).toEqual(known.map(({ name }) => name));
    expect(valuesOf(facts, 'schema:location').map(({ label }) => label)).toEqual(known[0].facts.location);
    expect(valuesOf(facts, 'schema:startDate')[0].value).toContain(known[0].facts.startDate[0]);
  });

  test('Which sessions mention asyncio?', async () => {
    const answer = await ask('template_things-about', { words: 'asyncio', class: 'schema:Event' });
    const pages = pagesIn(CONFERENCE, 'sessions/talks').concat(pagesIn(CONFERENCE, 'sessions/workshops'));
    const titles = pages
      .filter((page) => /asyncio/i.test(page))
      .map((page) => /<h1>([^<]+)<\/h1>/.exec(page)![1]);
    expect(spelt(column(answer, 'name'))).toEqual(spelt(titles));
  });

  test.each([
    ['Room D', '2017-10-28'],
    ['Room C', '2017-10-27'],
  ])('What is on in %s on %s?', async (room, day) => {
    const event = classCalled(await ask('schema_summary'), /event/i);
    const answer = await ask('sparql', {
      query: `SELECT ?name {
        ?event a ${event.class} ; schema:name ?name ; ${propertyWith(event, /"Room \w"/)}/schema:name "${room}" ;
          ${propertyWith(event, /xsd:date/)} ?start FILTER(STRSTARTS(STR(?start), "${day}")) }`,
    });
    const known = truth(CONFERENCE, 'event').filter(
      ({ facts }) => facts.location.includes(room) && facts.startDate.includes(day),
    );
    expect(spelt(column(answer, 'name'))).toEqual(namesOf(known));
  });

  test('Which room has the most sessions?', async () => {
    const event = classCalled(await ask('schema_summary'), /event/i);
    const { names } = await ask('sparql', {
      query: `SELECT ?room (COUNT(DISTINCT ?event) AS ?sessions) {
        ?event a ${event.class} ; ${propertyWith(event, /"Room \w"/)} ?room
      } GROUP BY ?room ORDER BY DESC(?sessions) LIMIT 1`,
    });
    const rooms = truth(CONFERENCE, 'event').flatMap(({ facts }) => facts.location);
    const sessionsIn = (room: string) => rooms.filter((each) => each === room).length;
    expect(Object.values(names)).toEqual([
      rooms.toSorted((one, other) => sessionsIn(other) - sessionsIn(one))[0],
    ]);
  });

  test('Who are our sponsors?', async () => {
    const { hits } = await ask('search', { query: 'sponsors', kind: 'page' });
    // The first hit is a list, and the next are its pages, one for each sponsor.
    expect(hits[1].iri.startsWith(hits[0].iri)).toBe(true);
    const answer = await ask('sparql', {
      query: `SELECT ?sponsor (MIN(?anyName) AS ?name) {
        ?sponsor a schema:Organization ; schema:name ?anyName ; schema:mainEntityOfPage ?page
        FILTER(STRSTARTS(STR(?page), "${hits[0].iri}")) } GROUP BY ?sponsor`,
    });
    expect(spelt(column(answer, 'name'))).toEqual(namesOf(truth(CONFERENCE, 'organization')));
  });
});
