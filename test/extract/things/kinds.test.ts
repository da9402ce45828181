import { expect, test } from 'vitest';
import { each, page, readSite } from './read-site.js';

const pagesOf = (folder: string, rows: string[][], body: (row: string[]) => string) =>
  Object.fromEntries(
    rows.map((row, index) => [
      `/${folder}/${index + 1}.html`,
      page(row[0], `<h1>${row[0]}</h1>${body(row)}`),
    ]),
  );

test('cards give people with their roles and addresses, and alumni are no members', async () => {
  const card = ([name, role, mail]) =>
    `<div class="c"><h3>${name}</h3><p>${role}</p><a href="mailto:${mail}@example.org">Email</a></div>`;
  const { of } = await readSite({
    '/': page('Home', '<h1>Welcome</h1>', 'Tide Lab'),
    '/team': page(
      'Team',
      `<h1>Team</h1>${each(
        [
          ['Prof. Ann Weaver', 'Professor, University of Ely', 'ann'],
          ['Ben Miller', 'PhD student', 'ben'],
          ['Carla Rossi', 'Postdoc', 'carla'],
        ],
        card,
      )}
       <h2>Alumni</h2>${each(
         [
           ['David Jones', 'PhD student', 'dj'],
           ['Eva Smith', 'Engineer', 'eva'],
         ],
         card,
       )}`,
      'Tide Lab',
    ),
  });
  expect(of('Person')['Ann Weaver']).toMatchObject({
    jobTitle: ['Professor'],
    affiliation: ['University of Ely'],
    email: ['ann@example.org'],
  });
  expect(of('Person')['Ben Miller'].memberOf).toEqual(['Tide Lab']);
  expect(of('Organization')['Tide Lab'].member).toEqual(['Ann Weaver', 'Ben Miller', 'Carla Rossi']);
  expect(of('Person')['Eva Smith'].alumniOf).toEqual(['Tide Lab']);
  expect(of('Person')['Eva Smith'].memberOf).toBeUndefined();
});

test('a German table of staff is read by its header', async () => {
  const rows = [
    ['Dr. Maren Holt', 'Leiterin', '030 1234567'],
    ['Jürgen Braun', 'Techniker', '030 7654321'],
    ['Sabine Vogel', 'Sekretariat', '030 5550000'],
  ];
  const { of } = await readSite({
    '/mitarbeitende': page(
      'Mitarbeitende',
      `<h1>Mitarbeitende</h1><table><tr><th>Name<th>Funktion<th>Telefon${each(rows, (row) => `<tr><td>${row.join('<td>')}`)}</table>`,
    ),
  });
  expect(of('Person')['Maren Holt']).toMatchObject({ jobTitle: ['Leiterin'], telephone: ['030 1234567'] });
  expect(Object.keys(of('Person'))).toHaveLength(3);
});

test.each([
  'Weaver, A., & Miller, B. (2019). Tides of the northern fens. <i>Journal of Marsh Studies</i>, 12(3), 1–20.',
  'A. Weaver and B. Miller, “Tides of the northern fens,” in <em>Journal of Marsh Studies</em>, vol. 12, 2019.',
  'Weaver A, Miller B. Tides of the northern fens. Journal of Marsh Studies. 2019;12(3):1-20.',
  '<a href="/t.pdf">Tides of the northern fens</a>. A. Weaver, B. Miller. Journal of Marsh Studies, 2019.',
  '<b>Tides of the northern fens</b><br>A. Weaver, B. Miller<br>Journal of Marsh Studies (2019)',
  '<a href="/t.pdf">Tides of the northern fens</a><br>A. Weaver, B. Miller. In Journal of Marsh Studies, May 2019',
])('a citation gives its title, authors, year and venue: %s', async (citation) => {
  const others = ['Salt in the lower meadows', 'Reeds and their roots'].map((title) =>
    citation.replace('Tides of the northern fens', title),
  );
  const { of } = await readSite({
    '/papers': page(
      'Papers',
      `<h1>Papers</h1><ul>${each([citation, ...others], (line) => `<li>${line}`)}</ul>`,
    ),
  });
  expect(of('ScholarlyArticle')['Tides of the northern fens']).toMatchObject({
    author: ['A. Weaver', 'B. Miller'],
    datePublished: [expect.stringMatching(/^2019/)],
    isPartOf: ['Journal of Marsh Studies'],
  });
});

test('French pages of recipes give ingredients, yield and times', async () => {
  const { of } = await readSite(
    pagesOf(
      'r',
      [['Tarte aux pommes'], ['Soupe au potiron']],
      () => `<p>Temps de préparation : 1 h 30</p><p>Pour 4 personnes</p>
      <h2>Ingrédients</h2><ul><li>200 g de farine<li>3 œufs</ul><h2>Préparation</h2><ol><li>Mélanger.<li>Cuire.</ol>`,
    ),
  );
  expect(of('Recipe')['Tarte aux pommes']).toMatchObject({
    recipeIngredient: ['200 g de farine', '3 œufs'],
    recipeInstructions: ['Mélanger.', 'Cuire.'],
    recipeYield: ['4 personnes'],
    prepTime: ['PT1H30M'],
  });
});

test('Spanish pages of data sets give publisher, licence and each keyword', async () => {
  const { of } = await readSite(
    pagesOf(
      'datos',
      [
        ['Calidad del aire', 'aire, salud'],
        ['Paradas de autobús', 'transporte'],
      ],
      ([, tags]) =>
        `<dl><dt>Organización<dd>Ayuntamiento de Soria<dt>Licencia<dd>CC BY 4.0<dt>Etiquetas<dd>${tags}</dl>`,
    ),
  );
  expect(of('Dataset')['Calidad del aire']).toMatchObject({
    publisher: ['Ayuntamiento de Soria'],
    license: ['CC BY 4.0'],
    keywords: ['aire', 'salud'],
  });
});

test('Italian cards of events give date, place and price', async () => {
  const rows = [
    ['Concerto di primavera', '12 maggio 2024, ore 21:00', 'Teatro Verdi'],
    ['Notte dei musei', '18 maggio 2024, ore 20:00', 'Palazzo Ducale'],
  ];
  const { of } = await readSite({
    '/eventi': page(
      'Eventi',
      `<h1>Eventi</h1>${each(rows, ([name, date, place]) => `<article><h2>${name}</h2><p>${date}</p><p>Luogo: ${place}</p><p>Ingresso: 10 €</p></article>`)}`,
    ),
  });
  expect(of('Event')['Concerto di primavera']).toMatchObject({
    startDate: ['2024-05-12T21:00:00'],
    location: ['Teatro Verdi'],
    offers: ['10'],
  });
});

test('Portuguese pages of courses give code and teacher', async () => {
  const { of } = await readSite(
    pagesOf(
      'disciplinas',
      [
        ['Álgebra Linear', 'MAT101', 'Ana Souza'],
        ['Cálculo Numérico', 'MAT202', 'João Pereira'],
      ],
      ([, code, teacher]) =>
        `<p><b>Código:</b> ${code}<br><b>Professora:</b> ${teacher}<br><b>Créditos:</b> 4</p>`,
    ),
  );
  expect(of('Course')['Álgebra Linear']).toMatchObject({
    courseCode: ['MAT101'],
    instructor: ['Ana Souza'],
    numberOfCredits: ['4'],
  });
});

test('Dutch pages of jobs give employer, place and date', async () => {
  const { of } = await readSite(
    pagesOf(
      'vacatures',
      [
        ['Ontwikkelaar', 'Acme BV', 'Utrecht'],
        ['Adviseur water', 'Stichting Dijk', 'Delft'],
      ],
      ([, firm, town]) =>
        `<ul><li>Werkgever: ${firm}<li>Standplaats: ${town}<li>Geplaatst op 3 maart 2024</ul>`,
    ),
  );
  expect(of('JobPosting').Ontwikkelaar).toMatchObject({
    hiringOrganization: ['Acme BV'],
    jobLocation: ['Utrecht'],
    datePosted: ['2024-03-03'],
  });
});

test('prices and pictures show products in a language with no word list', async () => {
  const rows = [
    ['Villasukat', '12,50 €'],
    ['Kahvikuppi', '8,00 €'],
    ['Pellavaliina', '24,90 €'],
  ];
  const { of } = await readSite({
    '/kauppa': `<html lang="fi">${each(rows, ([name, price]) => `<div class="x"><img src="a.png"><h3><a href="/${name}">${name}</a></h3><span>${price}</span></div>`)}`,
  });
  expect(Number(of('Product').Villasukat.offers[0])).toBe(12.5);
});

test('headings that say "Title by Author" give books, but not under "Music"', async () => {
  const list = each(
    [
      ['Emma', 'Jane Austen'],
      ['Middlemarch', 'George Eliot'],
    ],
    ([title, author]) => `<h2><cite>${title}</cite>, by ${author}</h2><p>A fine one.</p>`,
  );
  expect((await readSite({ '/a': page('Novels', `<h1>Novels</h1>${list}`) })).of('Book').Emma.author).toEqual(
    ['Jane Austen'],
  );
  expect(
    (await readSite({ '/a': page('Music', `<h1>Music</h1>${list}`, 'Town Library') })).of('Book'),
  ).toEqual({});
});

test.each([
  ['Software', 'SoftwareApplication'],
  ['Forschungsprojekte', 'Project'],
  ['Nos partenaires', 'Organization'],
])('linked cards under "%s" are of the class %s', async (heading, type) => {
  const cards = each(
    ['Tidewatch', 'Fenmap', 'Reedbed'],
    (name) =>
      `<div class="k"><h3><a href="https://${name}.example/">${name}</a></h3><p>It does one job.</p></div>`,
  );
  const { of } = await readSite({ '/a': page('A', `<h2>${heading}</h2>${cards}`) });
  expect(Object.keys(of(type))).toEqual(['Tidewatch', 'Fenmap', 'Reedbed']);
});

test('the page of a place names its manager, who works there', async () => {
  const { of } = await readSite(
    pagesOf(
      'branches',
      [
        ['Ely Library', 'Sue Osborne', '01353 616158'],
        ['March Library', 'Tom Baker', '01354 754754'],
      ],
      ([, manager, phone]) => `<p>Manager: <b>${manager}</b></p><p>Tel: ${phone}</p>`,
    ),
  );
  expect(of('Place')['Ely Library'].telephone).toEqual(['01353 616158']);
  expect(of('Person')['Sue Osborne']).toMatchObject({ jobTitle: ['Manager'], worksFor: ['Ely Library'] });
});

test('a timetable gives each talk its room, and its day by the dates on the home page', async () => {
  const talk = (title, speaker) => `<td><b>${title}</b><br>${speaker}`;
  const { of } = await readSite({
    '/': page('Home', '<h1>FenConf</h1><p>26 to 28 October 2017</p>'),
    '/schedule': page(
      'Schedule',
      `<h1>Schedule</h1><h2>Friday</h2><table><tr><th><th>Hall A<th>Room B
      <tr><td>10:00${talk('Draining the marsh', 'Ann Weaver')}${talk('Eels at scale', 'Ben Miller')}
      <tr><td>11:00<td colspan="2">Coffee break
      <tr><td>11:30${talk('Pumps and how they fail', 'Carla Rossi')}${talk('Peat for beginners', 'David Jones')}</table>`,
    ),
  });
  expect(Object.values(of('Event')).filter(({ location }) => location?.[0] === 'Hall A')).toHaveLength(2);
  expect(of('Event')['Coffee break']).toBeUndefined();
  expect(of('Event')['Eels at scale']).toMatchObject({
    startDate: ['2017-10-27T10:00:00'],
    location: ['Room B'],
    performer: ['Ben Miller'],
  });
});

test('like pages of a kind that schema.org lacks are one class, with properties from their labels', async () => {
  const { of } = await readSite(
    pagesOf(
      'd',
      ['Alias', 'Listen', 'Timeout', 'Redirect', 'Include'].map((name) => [`${name} Directive`]),
      ([name]) =>
        `<table><tr><th>Syntax:<td>${name} value<tr><th>Context:<td>server config, virtual host<tr><th>Status:<td>Core</table>`,
    ),
  );
  expect(Object.keys(of('directive'))).toHaveLength(5);
  expect(of('directive')['Alias Directive'].context).toEqual(['server config', 'virtual host']);
});

const peopleOf = async (html: string) =>
  (await readSite({ '/team': page('Team', `<h1>Team</h1>${html}`) })).of('Person');
const NAMES = ['Ann Weaver', 'Ben Miller', 'Carla Rossi'];

test('several labels on one plain line each give their value', async () => {
  const people = await peopleOf(
    each(
      NAMES,
      (name) => `<div><h3>${name}</h3><p>Phone: 01353 616158 Email: ${name[0]}@example.org</p></div>`,
    ),
  );
  expect(people['Ann Weaver']).toMatchObject({ telephone: ['01353 616158'], email: ['A@example.org'] });
});

test('a role after the name in a heading is a job title', async () => {
  const people = await peopleOf(
    each(NAMES, (name) => `<div><h3>${name}, Postdoc</h3><p>Likes eels</p></div>`),
  );
  expect(people['Ben Miller'].jobTitle).toEqual(['Postdoc']);
});

test.each([
  [
    'Professor of Ecology, University of Ely.',
    { jobTitle: ['Professor of Ecology'], affiliation: ['University of Ely'] },
  ],
  ['School of Botany, University of Ely', { affiliation: ['School of Botany, University of Ely'] }],
  ['Dr. en Física. Instituto de Física, UdelaR', { affiliation: ['Instituto de Física, UdelaR'] }],
  ['Ph.D., 2018, University of Texas at Austin', { alumniOf: ['University of Texas at Austin'] }],
  ['I work at Ely University.', {}],
])('the line "%s" under a name is taken apart', async (line, facts) => {
  const card = (name) =>
    `<div><h3>${name}</h3><p>${line.replace(/of |de /, name === NAMES[0] ? '$&' : `$&${name[0]}ay `)}</p></div>`;
  const { jobTitle, affiliation, alumniOf } = (await peopleOf(each(NAMES, card)))['Ann Weaver'];
  expect({ jobTitle, affiliation, alumniOf }).toEqual(facts);
});

test('what follows a full name and a comma is not its given name', async () => {
  const people = await peopleOf(`<ul>${each(NAMES, (name) => `<li>${name}, Zymergen`)}</ul>`);
  expect(Object.keys(people)).toEqual(NAMES);
});

test('a list that puts family names first gives them in the usual order', async () => {
  const people = await peopleOf(
    `<ul>${each(['Rossi Carla', 'Bianchi Marco', 'Ferrari Anna', 'Russo Paolo'], (name) => `<li>${name}`)}</ul>`,
  );
  expect(Object.keys(people)).toContain('Marco Bianchi');
});

test('dashes in a bibliography stand for the authors of the entry before', async () => {
  const { of } = await readSite({
    '/papers': page(
      'Papers',
      `<h1>Papers</h1><p>Weaver, Ann. 2018. “Salt in the lower meadows.” <i>Marsh Studies</i> 11.</p>
      <p>———. 2019. “Tides of the northern fens.” <i>Marsh Studies</i> 12.</p>
      <p>Miller, Ben. 2020. “Reeds and their roots.” arXiv:2001.01234.</p>`,
    ),
  });
  expect(of('ScholarlyArticle')['Tides of the northern fens'].author).toEqual(['Ann Weaver']);
  expect(of('ScholarlyArticle')['Reeds and their roots'].isPartOf).toEqual(['arXiv']);
});

test('a time with dots counts behind its label, and a time alone is no year', async () => {
  const { of } = await readSite({
    ...pagesOf(
      'events',
      [['Spring fair'], ['Eel day']],
      () => '<p>Date: 4 October 2019<br>Time: 10.00 - 19.00</p>',
    ),
    ...pagesOf('workshops', [['Knitting'], ['Chess']], () => '<p>1300-1400</p>'),
  });
  expect(of('Event')['Eel day']).toMatchObject({
    startDate: ['2019-10-04T10:00:00'],
    endDate: ['2019-10-04T19:00:00'],
  });
  expect(of('Event').Chess.startDate).toBeUndefined();
});

test('the times of a programme are on the one day that its page names', async () => {
  const rows = [
    ['10:00', 'Draining the marsh'],
    ['11:00', 'Eels at scale'],
    ['12:00', 'Peat for beginners'],
  ];
  const { of } = await readSite({
    '/programme': page(
      'Programme',
      `<h1>Programme</h1><p>4 October 2019</p><table>${each(rows, (row) => `<tr><td>${row.join('<td>')}`)}</table>`,
    ),
  });
  expect(of('Event')['Eels at scale'].startDate).toEqual(['2019-10-04T11:00:00']);
});

test('a card of software is named by its heading, not by its buttons', async () => {
  const card = (name) =>
    `<div><h2>${name}</h2><p>Maps the ${name} area</p><p><a href="https://code.example/${name}">Download the source code</a></p></div>`;
  const { of } = await readSite({
    '/a': page('Software', `<h1>Software</h1>${each(['Tidewatch', 'Fenmap', 'Reedbed'], card)}`),
  });
  expect(Object.keys(of('SoftwareApplication'))).toEqual(['Tidewatch', 'Fenmap', 'Reedbed']);
});

test('a link to its section before a heading is no part of the name', async () => {
  const product = (name) => page(name, `<h1><a href="/beef">Beef</a> / ${name}</h1><p>12,50 €</p>`);
  const { of } = await readSite({ '/products/a': product('Ribeye'), '/products/b': product('Brisket') });
  expect(Object.keys(of('Product'))).toEqual(['Ribeye', 'Brisket']);
});

test('a price keeps a currency that has an element of its own, and a count is no name', async () => {
  const card = ([name, count]) =>
    `<div><img src="a.png"><p><a href="/${name}#r">${count} reviews</a></p><p>${name}</p><p><span class="amount"><span>$</span>${count}.50</span> <a href="/cart">Add to cart</a></p></div>`;
  const { of } = await readSite({
    '/a': page(
      'Shop',
      each(
        [
          ['Mug', 12],
          ['Jug', 20],
          ['Plate', 8],
        ],
        card,
      ),
    ),
  });
  expect(Number(of('Product').Mug.offers[0])).toBe(12.5);
});

test('only the first DOI of an entry is its own', async () => {
  const entry = ([title, number]) =>
    `<div><h3>${title}</h3><p>Ann Weaver, Ben Miller</p><p><a href="https://doi.org/10.1000/${number}">DOI</a></p><p><a href="https://doi.org/10.5281/${number}">Data</a></p></div>`;
  const { of } = await readSite({
    '/papers': page(
      'Papers',
      `<h1>Papers</h1>${each(
        [
          ['Tides of the fens', 11],
          ['Salt in the meadows', 12],
        ],
        entry,
      )}`,
    ),
  });
  expect(of('ScholarlyArticle')['Tides of the fens'].sameAs).toEqual(['https://doi.org/10.1000/11']);
});

test('a button that unfolds an abstract is no label of the next line', async () => {
  const { of } = await readSite(
    pagesOf(
      'projects',
      [['Fenmap'], ['Reedbed']],
      ([name]) => `<div><button>Abstract</button></div><p>Weaver, A. 2019. ${name}</p>`,
    ),
  );
  expect(of('Project').Fenmap.description).toBeUndefined();
});

test('a title with its translation in brackets has both as other names', async () => {
  const title = 'Приливы северных болот (Tides of the northern fens)';
  const { of } = await readSite(
    pagesOf('events', [[title], ['Угри (online)']], () => '<p>Date: 4 October 2019</p>'),
  );
  expect(of('Event')[title].alternateName).toEqual(['Приливы северных болот', 'Tides of the northern fens']);
  expect(of('Event')['Угри (online)'].alternateName).toBeUndefined();
});

test('a label is the same whatever its brackets say', async () => {
  const { groups, of } = await readSite(
    pagesOf(
      'recipes',
      [
        ['Apple tart', '4'],
        ['Pea soup', '2'],
      ],
      ([, count]) =>
        `<h2>Ingredients (${count} servings)</h2><ul><li>200 g flour</ul><h2>Instructions (time: ${count} hours)</h2><ol><li>Mix.</ol>`,
    ),
  );
  expect(of('Recipe')['Pea soup'].recipeInstructions).toEqual(['Mix.']);
  expect(groups[0].fields.filter(({ property }) => property === 'recipeIngredient')).toHaveLength(1);
});

test('a project’s head and its members are all members', async () => {
  const { of } = await readSite(
    pagesOf(
      'projects',
      [['Fenmap'], ['Reedbed']],
      () => '<dl><dt>Head<dd>Ann Weaver<dt>Members<dd>Ben Miller<dd>Carla Rossi</dl>',
    ),
  );
  expect(of('Project').Fenmap.member).toEqual(['Ann Weaver', 'Ben Miller', 'Carla Rossi']);
});

test.each<readonly [string, string[] | undefined]>([
  ['NERC', ['NERC']],
  ['University of Ely', ['University of Ely']],
  ...['PI', 'CEO', 'USA', 'UK', 'PhD student', 'Institute Director', 'until 2020', 'on leave'].map(
    (remark) => [remark, undefined] as const,
  ),
])('a member with (%s) after the name has the affiliation %j', async (remark, affiliation) => {
  const members = `<dl><dt>Members<dd>Ben Miller (${remark})<dd>Carla Rossi</dl>`;
  const { of } = await readSite(pagesOf('projects', [['Fenmap'], ['Reedbed']], () => members));
  expect(of('Person')['Ben Miller'].affiliation).toEqual(affiliation);
  expect(of('Person')['Carla Rossi'].affiliation).toBeUndefined();
});

test.each([
  [
    'A. Weaver, Schreur, B. Miller and C. Rossi, "Tides of the northern fens", <i>Marsh Studies</i> 2019.',
    'Tides of the northern fens',
  ],
  [
    'A. Weaver and C. Rossi, "Opening the "black box" of the fens", <i>Marsh Studies</i> 2019.',
    'Opening the "black box" of the fens',
  ],
  [
    'Weaver, A.; Rossi, C. <a href="/t">Uncovering fen biosynthesis by tides</a> <i>Marsh</i>, 2019.',
    'Uncovering fen biosynthesis by tides',
  ],
  [
    'Weaver A. B., Miller, B., Hill S., & Rossi, C. (2019). Tides of the northern fens. Marsh Studies, 5(6), 7-9.',
    'Tides of the northern fens',
  ],
  [
    'Weaver A, Rossi C, Tides, reeds, and the fens, J. Marsh Stud., 2019 Apr 22;53(4):958-71',
    'Tides, reeds, and the fens',
  ],
  [
    'Weaver A, Rossi C, Tides of the northern fens, 12th Marsh Conference, Ely, Sept. 1, 2019',
    'Tides of the northern fens',
  ],
])('an odd citation keeps its title and last author: %s', async (citation, title) => {
  const { of } = await readSite({ '/papers': page('Papers', `<h1>Papers</h1><ul><li>${citation}</ul>`) });
  expect(of('ScholarlyArticle')[title].author).toContain('C. Rossi');
});

test('the venue on a paper’s page is without its year and volume, and no row of links', async () => {
  const { of } = await readSite(
    pagesOf(
      'publications',
      [
        ['Tides of the fens', 'Journal of Marsh Studies 2019;12:1-20.'],
        ['Salt in the meadows', 'Journal of Marsh Studies 2020.'],
        ['Reeds and roots', '<a href="https://a.example/">DOI</a> <a href="https://b.example/">PMID</a>'],
      ],
      ([, source]) => `<p>Ann Weaver, Ben Miller</p><p>${source}</p>`,
    ),
  );
  expect(Object.keys(of('CreativeWork'))).toEqual(['Journal of Marsh Studies']);
});

test('alumni whose cards have only a picture and a name are no members', async () => {
  const people = [
    ['Ann Weaver', 'Professor'],
    ['Ben Miller', 'PhD student'],
    ['Carla Rossi', 'Postdoc'],
    ['David Jones', ''],
    ['Eva Smith', ''],
  ];
  const cards = people.map(
    ([name, role], index) =>
      `<a href="/people/${index + 1}.html"><img src="${index}.jpg"><div><h3>${name}</h3>${role && `<p>${role}</p>`}</div></a>`,
  );
  const list = `<h1>People</h1><h4>Members</h4><div>${cards.slice(0, 3).join('')}</div>
    <h4>Alumni</h4><div>${cards.slice(3).join('')}</div>`;
  const { of } = await readSite({
    '/people/': page('People', list, 'Tide Lab'),
    ...Object.fromEntries(
      people.map(([name, role], index) => [
        `/people/${index + 1}.html`,
        page(name, `<h1>${name}</h1><p>${role || 'PhD student'}</p>`, 'Tide Lab'),
      ]),
    ),
  });
  expect(of('Organization')['Tide Lab'].member).toEqual(['Ann Weaver', 'Ben Miller', 'Carla Rossi']);
  expect(of('Person')['Eva Smith'].alumniOf).toEqual(['Tide Lab']);
});

test('a title after a comma is found though its first words pass for names', async () => {
  const cited = [
    'Ann Weaver, Ben Miller, Counting Moths and Night Bees with Simple Traps, ICGE 2016.',
    'Carla Rossi, Ann Weaver, How far bumblebees fly, Journal of Garden Ecology, 2015.',
    'Ann Weaver, Ben Miller and Carla Rossi won the prize for the best poster, ICGE 2016.',
  ];
  const list = each(cited, (text) => `<p>${text}</p>`);
  const papers = (await readSite({ '/papers': page('Papers', `<h1>Papers</h1>${list}`) })).of(
    'ScholarlyArticle',
  );
  expect(Object.keys(papers)).toEqual([
    'Counting Moths and Night Bees with Simple Traps',
    'How far bumblebees fly',
  ]);
  expect(Object.values(papers)[0].author).toEqual(['Ann Weaver', 'Ben Miller']);
});

test('under "Projects", entries with authors, a venue and a year are publications', async () => {
  const rows = [
    ['Counting Moths at Night', 'Ann Weaver, Ben Miller', 'International Conference on Insects (ICI), 2019'],
    ['Old Hedges Shelter Bees', 'Carla Rossi, Ann Weaver', 'European Conference on Gardens (ECG), 2020'],
    ['Tides of the Northern Fens', 'David Jones, Eva Smith', 'Journal of Marsh Research, 2021'],
  ];
  const read = (last: (row: string[]) => string) => {
    const card = (row: string[]) =>
      `<div class="c"><img src="a.png"><h4>${row[0]}</h4><p>${row[1]}<br><em>${last(row)}</em></p>
       <a href="https://code.example/${row[0].length}">Code</a></div>`;
    return readSite({ '/projects.html': page('Projects', `<h1>Projects</h1>${each(rows, card)}`) });
  };
  expect((await read((row) => row[2])).of('ScholarlyArticle')['Old Hedges Shelter Bees']).toMatchObject({
    author: ['Carla Rossi', 'Ann Weaver'],
    datePublished: ['2020'],
  });
  expect(Object.keys((await read((row) => `Since ${row[2].slice(-4)}`)).of('Project'))).toHaveLength(3);
});

test('a badge above the title of a project is no label, and neither a step nor a sentence is a project', async () => {
  const rows = [
    ['Publication', 'Reed Watch'],
    ['Dataset', 'Salty Mud'],
    ['Toolkit', 'Kite Survey'],
    ['Toolkit', 'Eel Count'],
    ['Toolkit', 'Otter Map'],
    ['Toolkit', 'Step 1: Upload your slides'],
    ['Toolkit', 'We study the paths of eels in the fens.'],
  ];
  const card = ([badge, name]) =>
    `<div class="card"><div>${badge}</div><h3>${name}</h3><p>What ${name} finds out about the wetlands of the east, and how it goes about that.</p></div>`;
  const { of } = await readSite({ '/projects': page('Projects', `<h1>Projects</h1>${each(rows, card)}`) });
  expect(Object.keys(of('Project'))).toEqual(rows.slice(0, 5).map(([, name]) => name));
});

test("a session's place follows its time, and a workshop's subtitle is no place", async () => {
  const rows = [
    ['Eels', '09:00-10:00, Room 1', 'Ann Weaver', 'First Workshop on Eels'],
    ['Otters', '10:00-11:00, Room 2', 'Ben Miller', 'Second Workshop on Otters'],
    ['Bitterns', '11:00-12:00, Main Hall', 'Carla Rossi', 'Symposium on Bitterns'],
  ];
  const card = ([name, when, speaker, subtitle]) =>
    `<div class="card"><h3>${name}</h3><p>${subtitle}</p><div>${when}</div><p>Speaker: ${speaker}</p></div>`;
  const { of } = await readSite({
    '/schedule': page('Schedule', `<h1>Schedule</h1><h2>3 May 2024</h2>${each(rows, card)}`),
  });
  expect(of('Event').Otters).toMatchObject({ location: ['Room 2'], startDate: ['2024-05-03T10:00:00'] });
});
