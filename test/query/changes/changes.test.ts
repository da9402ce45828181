import { describe, expect, test } from 'vitest';
import { pruneHistory } from '../../../dist/crawl/scheduler.js';
import { ChangeLog } from '../../../dist/store/change-log.js';
import { openDatabase } from '../../../dist/store/database.js';
import { sharedServer, siteOf, travel } from '../../crawl/harvest.js';
import { runCommand } from '../../support/command.js';
import { entriesIn } from '../../support/feed.js';
import { ADMIN_TOKEN } from '../../support/server.js';
import { human, labOf, pageOf, STEADY_PAGES } from './lab.js';

const server = sharedServer();

async function lab(pages: Record<string, string>, choices?: object) {
  const site = await siteOf({ ...STEADY_PAGES, ...pages });
  return { site, ...(await labOf(server, site, choices)) };
}

const team = (...things: object[]) => ({
  '/team': pageOf('Team', human('Tom Miller'), human('Eva Roth'), ...things),
});
const ann = (more?: object) => human('Ann Weaver', { jobTitle: 'Lecturer', ...more });

describe('what counts as a change', () => {
  test('a first harvest and an unchanged recrawl list nothing', async () => {
    const { edit, list } = await lab(team(ann()));
    await edit({});
    expect(await list()).toMatchObject({ changes: [], next: null, historyFrom: expect.any(String) });
  });

  test('things are new, changed and gone, with their values', async () => {
    const { edit, list, id, site } = await lab(
      team(ann({ '@id': '#ann' }), human('Bo Lind', { award: 'Medal' })),
    );
    const paper = { '@type': 'ScholarlyArticle', name: 'Tides', author: { '@list': [{ '@id': '#ann' }] } };
    expect(await edit(team(ann({ '@id': '#ann', jobTitle: 'Professor' }), paper))).toEqual([
      'New: Tides (Publication) | Name: Tides | Author: Ann Weaver',
      'Changed: Ann Weaver (Person) | Job title: Professor (was Lecturer)',
      'Gone: Bo Lind (Person) | Name: Bo Lind | Award: Medal',
    ]);
    expect((await list({ change: 'changed' })).changes).toEqual([
      {
        id: expect.any(String),
        at: expect.any(String),
        change: 'changed',
        provider: id,
        thing: { iri: `${site.origin}/team#ann`, label: 'Ann Weaver' },
        classes: [{ iri: 'https://schema.org/Person', label: 'Person' }],
        properties: [
          {
            path: ['https://schema.org/jobTitle'],
            label: 'Job title',
            added: [{ type: 'literal', value: 'Professor', isGuess: false }],
            removed: [{ type: 'literal', value: 'Lecturer', isGuess: false }],
          },
        ],
        isCut: false,
      },
    ]);
  });

  test("a part's value is its thing's, and another spelling of a number is no change", async () => {
    const loom = (price: string) => ({
      '@type': 'Product',
      name: 'Loom',
      offers: {
        '@type': 'Offer',
        price: { '@value': price, '@type': 'http://www.w3.org/2001/XMLSchema#decimal' },
      },
    });
    const { edit, told } = await lab(team(loom('19.90')));
    expect(await edit(team(loom('19.9')))).toEqual([]);
    expect(await edit(team(loom('25')))).toEqual(['Changed: Loom (Product) | Offers › Price: 25 (was 19.9)']);
    expect(await told({}, 'public')).toEqual(['Changed: Loom (Product) | Offers › Price: now 25']);
  });

  test('a new representative, a timestamp and a fact that moves are no change', async () => {
    const paper = (author: object, dateModified: string) => ({
      '@type': 'Book',
      name: 'Tides',
      author,
      dateModified,
    });
    const { edit } = await lab({
      ...team(ann()),
      '/books': pageOf('Books', paper(human('Ann Weaver'), '2026-01-01')),
    });
    const named = { '@id': '/people#ann' };
    const books = pageOf('Books', paper(ann(named), '2026-02-02'));
    expect(await edit({ ...team(human('Ann Weaver', named)), '/books': books })).toEqual([]);
  });

  test("a thing's own page may move, but a namesake's page that goes is a loss", async () => {
    const [one, other] = [ann({ award: 'Medal' }), ann({ jobTitle: 'Cook', award: 'Spoon' })];
    const { edit } = await lab({ '/ann': pageOf('Ann', one), '/cook': pageOf('The cook', other) });
    expect(await edit({ '/ann': undefined, '/staff/weaver': pageOf('Ann', one) })).toEqual([]);
    expect(await edit({ '/cook': undefined })).toEqual([
      'Gone: Ann Weaver (Person) | Name: Ann Weaver | Award: Spoon | Job title: Cook',
      'Gone: The cook (Web page)',
    ]);
  });

  test('a failing page changes nothing, and a held removal only once it is confirmed', async () => {
    const site = await siteOf({ '/ann': pageOf('Ann', ann()) });
    const { crawl, confirm, told } = await labOf(server, site);
    for (const status of [503, 404]) {
      site.pages['/ann'] = status;
      await crawl();
      expect(await told()).toEqual([]);
    }
    await confirm();
    expect(await told({ class: 'schema:Person' })).toEqual([expect.stringMatching(/^Gone: Ann Weaver/)]);
  });

  test("another provider's facts neither hide a change nor make one", async () => {
    const shared = { '@id': 'https://id.example/ann' };
    const [one, other] = [await lab(team(ann(shared))), await lab(team(ann(shared)))];
    expect(await one.edit(team())).toEqual([expect.stringMatching(/^Gone: Ann Weaver/)]);
    expect(await other.edit({})).toEqual([]);
  });

  test('long texts and lists are cut, and stay public', async () => {
    const { edit, list } = await lab(team(ann()));
    const award = Array.from({ length: 40 }, (_none, number) => `Medal ${number}`);
    await edit(team(ann({ award, description: 'word '.repeat(1000) })));
    const [{ properties, isCut }] = (await list({}, 'public')).changes;
    expect([isCut, properties[0].added.length, properties[1].added[0].value.length]).toEqual([
      true,
      25,
      1000,
    ]);
  });

  test('guesses are marked, and can be left out', async () => {
    const papers = (...titles: string[]) => {
      const items = titles.map(
        (title) => `<li>Weaver, A., & Miller, B. (2019). ${title}. <i>Marsh Studies</i>, 12(3).`,
      );
      return {
        '/papers': `<html lang="en"><title>Publications</title><h2>Publications</h2><ul>${items.join('')}</ul>`,
      };
    };
    const titles = [
      'Tides of the northern fens',
      'Reeds in the winter months',
      'Counting herons from the air',
    ];
    const { edit, list, told } = await lab(papers(...titles), { extractors: ['things'] });
    expect(await edit(papers('Salt in the lower meadows', ...titles))).toEqual([
      expect.stringMatching(/^New: Salt in the lower meadows \(Publication\) \| Author: /),
    ]);
    expect((await list()).changes[0].properties[0].added[0].isGuess).toBe(true);
    expect(await told({ layers: 'stated,inferred' })).toEqual([]);
  });

  test('guesses that come or go are changes only if their page says something else', async () => {
    const staff = (...roles: string[]) => {
      const cards = ['Ann Weaver', 'Tom Miller', 'Eva Roth', 'Carla Rossi'].map(
        (name, place) => `<div class="card"><h3>${name}</h3><p class="role">${roles[place]}</p></div>`,
      );
      return {
        '/team': `<html lang="en"><title>Team</title><main><h1>Our team</h1>${cards.join('')}</main>`,
      };
    };
    const { edit, told, id } = await lab(staff('Professor', 'Lecturer', 'Professor', 'PhD student'), {
      extractors: ['things'],
    });
    const swap = [
      'Changed: Ann Weaver (Person) | Job title: Lecturer (was Professor)',
      'Changed: Tom Miller (Person) | Job title: Professor (was Lecturer)',
    ];
    expect(await edit(staff('Lecturer', 'Professor', 'Professor', 'PhD student'))).toEqual(swap);

    const [{ id: group }] = (await server.loom.things.list(id)).groups;
    await server.loom.things.setProperty(id, group, 'jobTitle', { property: 'description' });
    expect(await told()).toEqual(swap);
    expect(await told({}, 'public')).toEqual([]);
  });
});

describe('who sees what', () => {
  const read = async (path: string, token?: string) => (await server.call('GET', path, { token })).text;

  test('what was withdrawn shows only to its provider and the operator', async () => {
    const { edit, id, token } = await lab(team(ann({ '@id': '#ann', award: 'Secret medal' })));
    const stranger = await lab(team());
    const spy = human('Secret Agent', { '@id': '#secret' });
    const named = (name: string, more: object) => human(name, { '@id': '#bo', ...more });
    await edit(
      team(
        ann({ '@id': '#ann', jobTitle: 'Secret role', knows: spy }),
        named('Bo Secret', { '@type': ['Person', 'Patient'] }),
      ),
    );
    await edit(team(ann({ '@id': '#ann', jobTitle: 'Professor' }), named('Bo Lind', {})));

    for (const path of ['/api/changes?', `/api/changes?provider=${id}&`, '/api/changes.atom?']) {
      for (const outsider of [undefined, stranger.token]) {
        expect(await read(path, outsider)).toContain('Professor');
        expect(await read(path, outsider)).not.toMatch(/secret|patient/i);
      }
      for (const owner of [token, ADMIN_TOKEN]) expect(await read(path, owner)).toContain('Secret medal');
    }
    const listed = async (filter: string, as?: string) =>
      JSON.parse(await read(`/api/changes?provider=${id}&${filter}`, as));
    for (const filter of ['class=schema:Patient', 'change=gone']) {
      expect(await listed(filter, stranger.token)).toMatchObject({ changes: [], next: null });
      expect((await listed(filter, token)).changes).toHaveLength(1);
    }
    const { changes, next } = await listed('limit=3');
    expect([changes.length, next]).toEqual([3, null]);
    expect((await server.call('GET', '/api/changes', { token })).headers.get('cache-control')).toBe(
      'no-store',
    );
  });

  test('a value that a correction rejects is hidden at once', async () => {
    const { edit, told, id, site } = await lab(team(ann({ '@id': '#ann' })));
    await edit(team(ann({ '@id': '#ann', jobTitle: 'Professor' })));
    const fact = { subject: `${site.origin}/team#ann`, predicate: 'schema:jobTitle' };
    await server.loom.corrections.add(
      { kind: 'reject', ...fact, object: { type: 'literal', value: 'Professor' } },
      id,
    );
    expect(await told({}, 'public')).toEqual([]);
  });

  test('a public change follows its thing to a new representative', async () => {
    const { edit, list, site } = await lab(team());
    await edit(team(ann()));
    await edit(team(ann({ '@id': '#ann' })));
    expect((await list({}, 'public')).changes).toMatchObject([{ thing: { iri: `${site.origin}/team#ann` } }]);
  });

  test("a deleted provider's history is gone, also for one that takes its name", async () => {
    const { edit, id } = await lab(team(), { name: 'Leaving' });
    await edit(team(human('Zed Leaver')));
    await server.loom.providers.delete(id);
    expect(await read('/api/changes', ADMIN_TOKEN)).not.toContain('Leaver');
    const again = await lab(team(ann()), { name: 'Leaving' });
    expect([again.id, await again.told()]).toEqual([id, []]);
  });
});

describe('asking', () => {
  test('pages, ranges and classes choose among the changes', async () => {
    const { edit, list, told } = await lab(team());
    const book = { '@type': 'Book', name: 'Tides' };
    await edit(team(ann(), book));
    await edit(team(ann(), book, human('Bo Lind')));
    const { changes } = await list();
    const first = await list({ limit: 2 });
    const rest = await list({ limit: 2, after: first.next! });
    expect([[...first.changes, ...rest.changes], rest.next]).toEqual([changes, null]);

    const labels = async (query) => (await list(query)).changes.map(({ thing }) => thing.label);
    expect(await labels({ since: changes[0].at })).toEqual(['Bo Lind']);
    expect(await labels({ until: changes[0].at })).toEqual(['Ann Weaver', 'Tides']);
    expect(await told({ class: 'schema:CreativeWork' }, 'public')).toEqual([
      'New: Tides (Book) | Name: Tides',
    ]);
    expect(await list({ since: '2001-01-01' })).toMatchObject({ changes, startsBeforeHistory: true });
    expect(await list({ since: changes[0].at })).toMatchObject({ startsBeforeHistory: false });
  });

  test.each([
    ['since=yesterday', 400, 'since: must be a day such as'],
    ['since=2026-02-01&until=2026-01-01', 400, 'must not be later'],
    ['limit=1000', 400, 'limit'],
    ['after=x', 400, 'the `next` of an earlier reply'],
    ['class=shema:Person', 400, 'Did you mean "schema"'],
    ['layers=guessed', 400, 'no layer'],
    ['provider=nobody', 404, 'nobody'],
  ])('%s is refused', async (query, status, cause) => {
    const reply = await server.call('GET', `/api/changes?${query}`);
    expect([reply.status, reply.json.detail]).toEqual([status, expect.stringContaining(cause)]);
  });

  test('the feed keeps markup as text, and links to its next page', async () => {
    const { edit, id } = await lab(team());
    await edit(team(human('Ann <b>&</b> Weaver', { award: ']]><x/>' }), human('Bo Lind')));
    const { text, headers } = await server.call('GET', `/api/changes.atom?provider=${id}&limit=1`);
    expect(headers.get('content-type')).toBe('application/atom+xml; charset=utf-8');
    expect(entriesIn(text)).toMatchObject([{ lines: expect.arrayContaining(['Award: ]]><x/>']) }]);
    const next = /rel="next" href="([^"]*)"/.exec(text)![1].replaceAll('&#38;', '&');
    expect(entriesIn(await (await fetch(next)).text())).toMatchObject([{ title: 'New: Bo Lind (Person)' }]);
  });

  test('the command lists them, and says where the history begins', async () => {
    const { edit, id, token } = await lab(team(ann()));
    await edit(team(ann({ jobTitle: 'Professor' })));
    const words = ['changes', '--server', server.url, '--provider', id, '--since', '2001-01-01'];
    const { stdout } = await runCommand(words, { env: { ONTOLOOM_TOKEN: token } });
    expect(stdout.split('\n').slice(1)).toEqual([
      '  Changed: Ann Weaver (Person)',
      '    Job title: Professor (was Lecturer)',
      expect.stringMatching(/^The history begins at .* Earlier changes are not known\.$/),
      '',
    ]);
  });

  test('changes are kept for historyDays, and a later crawl is still compared with the one before', async () => {
    const { edit, list, told } = await lab(team(ann()), { schedule: 'manual' });
    await edit(team(ann({ jobTitle: 'Professor' })));
    const [{ at }] = (await list()).changes;
    travel(31);
    expect(await list({ since: at })).toMatchObject({ changes: [], startsBeforeHistory: true });

    const database = await openDatabase(server.loom.settings);
    await pruneHistory({ database, log: new ChangeLog(database) }, 30);
    const left = await database.selectFrom('thingChangeLists').select('id').execute();
    await database.destroy();
    expect(left).toEqual([]);
    await edit(team(ann({ jobTitle: 'Dean' })));
    expect(await told()).toEqual(['Changed: Ann Weaver (Person) | Job title: Dean (was Professor)']);
  });
});
