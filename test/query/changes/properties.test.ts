/** Random edits of a site, against a model that knows only who is there and with which values. */

import fc from 'fast-check';
import { expect, test } from 'vitest';
import { sharedServer, siteOf } from '../../crawl/harvest.js';
import { human, labOf, pageOf, STEADY_PAGES } from './lab.js';

const NAMES = ['Ann Weaver', 'Bo Lind', 'Carla Rossi', 'Dev Patel'];
const PATHS = ['/one', '/two'];

const anyPerson = fc.record({
  role: fc.constantFrom('Lecturer', 'Professor'),
  town: fc.constantFrom('Graz', 'Lund'),
  // The rest is how the site says it, which makes no difference.
  pages: fc.subarray(PATHS, { minLength: 1 }),
  id: fc.constantFrom(undefined, '#me-', '/people/', 'https://id.example/'),
  dateModified: fc.constantFrom('2026-01-01', '2026-02-02'),
});
const anyState = fc.tuple(...NAMES.map(() => fc.option(anyPerson, { freq: 3 })));
type State = typeof anyState extends fc.Arbitrary<infer Value> ? Value : never;

function pagesOf(state: State) {
  const thingsOn = (path: string) =>
    state.flatMap((person, place) => {
      if (!person?.pages.includes(path)) return [];
      const { id, role, town, dateModified } = person;
      const address = { '@type': 'PostalAddress', addressLocality: town };
      return human(NAMES[place], { '@id': id && id + place, jobTitle: role, address, dateModified });
    });
  return Object.fromEntries(
    PATHS.map((path) => [path, pageOf(path, human('Tom Miller'), human('Eva Roth'), ...thingsOn(path))]),
  );
}

/** A kind of change, a name, and the values that came and went. */
function expectedBetween(before: State, after: State) {
  return NAMES.flatMap((name, place) => {
    const [old, now] = [before[place], after[place]].map((each) =>
      each ? [name, each.town, each.role] : [],
    );
    const [added, removed] = [
      now.filter((each) => !old.includes(each)),
      old.filter((each) => !now.includes(each)),
    ];
    const change = old.length === 0 ? 'new' : now.length === 0 ? 'gone' : 'changed';
    return added.length + removed.length > 0 ? [{ change, name, added, removed }] : [];
  });
}

function plainly({ changes }) {
  const valuesOf = ({ properties }, side: string): string[] =>
    properties.flatMap((property) => property[side].map(({ value }) => value));
  return changes.map((each) => ({
    change: each.change,
    name: each.thing.label,
    added: valuesOf(each, 'added'),
    removed: valuesOf(each, 'removed'),
  }));
}

const server = sharedServer();

test('each crawl lists just the differences of the model, and the public sees only what is still said', async () => {
  const [first, ...states] = fc.sample(anyState, { seed: 22, numRuns: 30 });
  const lab = await labOf(server, await siteOf({ ...STEADY_PAGES, ...pagesOf(first) }));
  let before = first;
  for (const state of states) {
    const since = new Date().toISOString();
    await lab.edit(pagesOf(state));
    const expected = expectedBetween(before, state);
    const byName = (one, other) => one.name.localeCompare(other.name);
    expect(plainly(await lab.list({ since })).sort(byName)).toEqual(expected);
    expect(plainly(await lab.list({ since }, 'public')).sort(byName)).toEqual(
      expected.filter(({ change }) => change !== 'gone').map((each) => ({ ...each, removed: [] })),
    );

    for (const { name, added, removed } of plainly(await lab.list({ limit: 200 }, 'public'))) {
      const { town, role } = state[NAMES.indexOf(name)]!;
      expect([added.filter((value) => ![name, town, role].includes(value)), removed]).toEqual([[], []]);
    }
    before = state;
  }
});
