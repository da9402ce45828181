import { expect, test } from 'vitest';
import { each, page, readSite } from './read-site.js';

const TITLES = ['Counting reeds from a kite', 'Methane from rewetted peat', 'A cheap sensor for salty mud'];

const labWith = (path: string, title: string, body: string) =>
  readSite({
    '/': page('Home', '<h1>Welcome</h1>', 'Tide Lab'),
    [path]: page(title, `<h1>${title}</h1>${body}`, 'Tide Lab'),
  });
const listOf = (rows: string[]) => `<ul>${each(rows, (row) => `<li>${row}</li>`)}</ul>`;
const papersBy = (
  authors: string,
  titles = TITLES,
  venue = '<div class="journal">Journal of Mud, 2021</div>',
) =>
  listOf(
    titles.map((title) => `<div class="title">${title}</div><div class="author">${authors}</div>${venue}`),
  );
const postsOf = (people) =>
  Object.fromEntries(Object.entries(people).map(([name, { jobTitle }]) => [name, jobTitle]));

test.each([
  `and <span onclick="show(this, '2 more authors', 'Carla O'Neill, <em>David Jones</em><sup>*</sup>')">2 more authors</span>`,
  `<a title="Carla O'Neill and David Jones">+2</a>`,
  `&amp; <span data-names="Carla O'Neill; David Jones">2 others</span>`,
])('a paper has the authors that are folded away in %s', async (folded) => {
  const { of } = await labWith('/papers', 'Publications', papersBy(`Ann Weaver, Ben Miller, ${folded}`));
  expect(of('ScholarlyArticle')[TITLES[0]].author).toEqual([
    'Ann Weaver',
    'Ben Miller',
    "Carla O'Neill",
    'David Jones',
  ]);
});

test('names in an attribute are no authors unless they are as many as the text says', async () => {
  const authors = 'Ann Weaver, Ben Miller, and <span title="Eva Smith">2 more</span>';
  const { of } = await labWith('/papers', 'Publications', papersBy(authors));
  expect(of('ScholarlyArticle')[TITLES[0]].author).toEqual(['Ann Weaver', 'Ben Miller']);
});

test('each author has the organisation in brackets after the name, and none of them is the venue', async () => {
  const authors = 'Ann Weaver (University of Ely - Fen Campus), Ben Miller (Google), Carla Rossi (NERC)';
  const { of } = await labWith('/papers', 'Accepted papers', papersBy(authors, TITLES, ''));
  const { author, isPartOf } = of('ScholarlyArticle')[TITLES[0]];
  expect({ author, isPartOf }).toEqual({ author: ['Ann Weaver', 'Ben Miller', 'Carla Rossi'] });
  expect(Object.values(of('Person')).map(({ affiliation }) => affiliation)).toEqual([
    ['University of Ely - Fen Campus'],
    ['Google'],
    ['NERC'],
  ]);
});

test.each([
  ['En He, Ann Weaver, and Ben Miller', ['En He', 'Ann Weaver', 'Ben Miller']],
  [
    '<a href="/a">Ann Weaver (Annie)</a>, <a href="/b">Miller, B.</a>, <a href="/c">Carla Rossi</a>',
    ['Ann Weaver', 'B. Miller', 'Carla Rossi'],
  ],
])('all the authors in %s are read', async (authors, names) => {
  const { of } = await labWith('/papers', 'Publications', papersBy(authors));
  expect(of('ScholarlyArticle')[TITLES[0]].author).toEqual(names);
});

test.each([
  ['<div class="journal">Journal of Mud / Jan. 2016</div>', 'Journal of Mud'],
  ['<div class="journal">arXiv preprint arXiv:2411.15805</div>', 'arXiv'],
  [
    '<p>Publication</p><p>Weaver, A., &amp; Miller, B. (2021). Some title of the work. Journal of Mud, 21(12), 3998.</p>',
    'Journal of Mud',
  ],
])('the venue in %s is %s', async (html, venue) => {
  const { of } = await labWith('/papers', 'Publications', papersBy('Ann Weaver, Ben Miller', TITLES, html));
  expect(of('ScholarlyArticle')[TITLES[0]].isPartOf).toEqual([venue]);
});

test('a list that is laid out like its neighbour holds papers too, under a heading that names no kind', async () => {
  const others = ['What we know of eels', 'What we know of otters', 'What we know of bitterns'];
  const [research, surveys] = [TITLES, others].map((titles) =>
    papersBy('Ann Weaver, Ben Miller', titles, ''),
  );
  const body = `<h2>Research papers</h2>${research}<h2>Systematization of knowledge</h2>${surveys}`;
  const { of } = await labWith('/accepted', 'Accepted papers', body);
  expect(Object.keys(of('ScholarlyArticle'))).toEqual([...TITLES, ...others]);
});

test('a heading gives its post to the people under it who state none, but not to alumni', async () => {
  const { of } = await labWith(
    '/people',
    'People',
    `<h2>Current Ph.D. Candidates</h2>${listOf(['Ann Weaver', 'Ben Miller', 'Carla Rossi'])}
     <h2>Students and postdocs</h2>${listOf(['David Jones', 'Eva Smith', 'Frank Wood'])}
     <h2>Staff</h2>${listOf(['Jack Brown', 'Kate Green', 'Liam White'])}
     <h2>Alumni</h2><h3>Interns</h3>${listOf(['Grace Hill', 'Henry Clark', 'Iris Young'])}`,
  );
  const people = of('Person');
  expect(people['Carla Rossi']).toMatchObject({ jobTitle: ['Ph.D. Candidate'], memberOf: ['Tide Lab'] });
  expect(people['Eva Smith'].jobTitle).toBeUndefined();
  expect(people['Kate Green'].jobTitle).toBeUndefined();
  const { jobTitle, memberOf, alumniOf } = people['Henry Clark'];
  expect({ jobTitle, memberOf, alumniOf }).toEqual({ alumniOf: ['Tide Lab'] });
});

test('a seat on a committee comes beside a post, and "Director" speaks of one person', async () => {
  const rows = ['Ann Weaver, Professor', 'Ben Miller, Lecturer', 'Carla Rossi, Engineer'];
  const { of } = await labWith(
    '/people',
    'People',
    `<h2>Program Committee</h2>${listOf(rows)}<h2>Director</h2><div>${each(['David Jones', 'Eva Smith', 'Frank Wood'], (name) => `<p><img src="a.png">${name}</p>`)}</div>`,
  );
  expect(postsOf(of('Person'))).toEqual({
    'Ann Weaver': ['Professor', 'Program Committee'],
    'Ben Miller': ['Lecturer', 'Program Committee'],
    'Carla Rossi': ['Engineer', 'Program Committee'],
    'David Jones': ['Director'],
    'Eva Smith': undefined,
    'Frank Wood': undefined,
  });
});

test('a team that only biographies name has its members and their posts', async () => {
  const biographies = [
    'Dr. Ann Weaver is currently an Associate Professor of Marine Biology at the University of Ely, where she leads the lab.',
    'Ben Miller has been a research assistant since August 2024. He counts the reeds of the fens from a kite.',
    'Carla Rossi has been working with us since 2022, and is a friend of every student of the university.',
  ];
  const { of } = await labWith(
    '/team',
    'Team',
    each(biographies, (text) => `<div class="bio"><p>${text}</p></div>`),
  );
  expect(postsOf(of('Person'))).toEqual({
    'Ann Weaver': ['Associate Professor of Marine Biology'],
    'Ben Miller': ['research assistant'],
    'Carla Rossi': undefined,
  });
  expect(of('Person')['Ann Weaver'].affiliation).toEqual(['University of Ely']);
  expect(of('Organization')['Tide Lab'].member).toHaveLength(3);
});

test("a card's biography gives the post of its own person only, and a short section loses nobody", async () => {
  const card = ([name, text]) => `<div class="card"><h3>${name}</h3><p>${text}</p></div>`;
  const tail =
    'studying the relationship between the reeds and the mud of the fens for the most part of the year.';
  const { of } = await labWith(
    '/members',
    'Members',
    `<h2>Students</h2>${each(
      [
        ['Ann Weaver', `Ann is a M.S. student ${tail}`],
        ['Ben Miller', `David is the director of a group ${tail}`],
      ],
      card,
    )}<h2>Staff</h2>${each(
      [
        ['Carla Rossi', `She is a technician ${tail}`],
        ['Eva Smith', `I'm a machine learning engineer ${tail}`],
      ],
      card,
    )}`,
  );
  expect(postsOf(of('Person'))).toEqual({
    'Ann Weaver': ['M.S. student'],
    'Ben Miller': ['Student'],
    'Carla Rossi': ['technician'],
    'Eva Smith': ['machine learning engineer'],
  });
});

test.each([
  ['Professor, IIT Delhi', { jobTitle: ['Professor'], affiliation: ['IIT Delhi'] }],
  ['Researcher, Google DeepMind', { jobTitle: ['Researcher'], affiliation: ['Google DeepMind'] }],
  ['Professor, Computer Science', { jobTitle: ['Professor, Computer Science'] }],
  ['MS at UC San Diego', { jobTitle: ['MS'], affiliation: ['UC San Diego'] }],
  ['went on to a PhD at Ely University', { affiliation: ['Ely University'] }],
  ['2020-21 at Acme; next: Fen Labs', {}],
])('the line "%s" gives %j', async (line, expected) => {
  const rows = [
    ['Ann Weaver', line],
    ['Ben Miller', 'Engineer'],
    ['Carla Rossi', 'Postdoc'],
  ];
  const { of } = await labWith(
    '/alumni',
    'Alumni',
    listOf(rows.map(([name, post]) => `<h3>${name}</h3><p>${post}</p>`)),
  );
  const { jobTitle, affiliation } = of('Person')['Ann Weaver'];
  expect({ jobTitle, affiliation }).toEqual(expected);
});

test('a name before a colon is a person, and no label', async () => {
  const rows = [
    'Dr. Ann Weaver: 2019-23 in Ely',
    'Mr. Ben Miller: 2020-21 in Hull',
    'Carla Rossi: 2022 in Rome',
  ];
  const { of } = await labWith('/alumni', 'Alumni', listOf(rows));
  expect(Object.keys(of('Person'))).toEqual(['Ann Weaver', 'Ben Miller', 'Carla Rossi']);
});

test.each([
  [['Po-Chang Lin', 'Yi-Ru Lin', 'Ze-Hao Lin', 'Kuo-Ching Wang'], 'Kuo-Ching Wang'],
  [['Weaver Ann', 'Hsu Carla', 'Rossi Eva', 'Tsai David'], 'Ann Weaver'],
])('a list of %j has %s', async (names, name) => {
  const { of } = await labWith('/alumni', 'Alumni', listOf(names));
  expect(Object.keys(of('Person'))).toContain(name);
});

test('a card that is nested amiss costs none of the people after it', async () => {
  const card = (name: string) => `<div><h4>${name}</h4><p>${name.split(' ')[0]}@example.org</p></div>`;
  const row = (cards: string) => `<div class="row">${cards}</div>`;
  const { of } = await labWith(
    '/people',
    'People',
    `<h3>Postdocs</h3>${row(each(['Ann Weaver', 'Ben Miller'], card))}
     <h3>PhD Students</h3>${row(card('Carla Rossi') + row(card('David Jones')))}${row(each(['Eva Smith', 'Frank Wood'], card))}`,
  );
  expect(postsOf(of('Person'))).toMatchObject({
    'Eva Smith': ['PhD Student'],
    'Frank Wood': ['PhD Student'],
  });
});
