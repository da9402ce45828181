/** A made-up department's site with no markup but menus, lists and links. */

export const GROUPS = {
  databases: { name: 'Database Group', people: ['Maren Holt', 'Tomas Okafor', 'Ines Varga'] },
  vision: { name: 'Vision Group', people: ['Daniel Brandt', 'Priya Raman', 'Laura Meyer'] },
  theory: { name: 'Theory Group', people: ['Peter Novak', 'Sarah Klein'] },
};
export const FACULTY = ['Maren Holt', 'Tomas Okafor', 'Daniel Brandt', 'Priya Raman', 'Peter Novak'];
export const STUDENTS = ['Ines Varga', 'Laura Meyer', 'Sarah Klein'];

export const pathOf = (name: string) => `/~${name.split(' ')[1].toLowerCase()}/`;
export const link = (path: string, label: string) => `<a href="${path}">${label}</a>`;
export const list = (items: string[]) => `<ul>${items.map((item) => `<li>${item}</li>`).join('')}</ul>`;

export function htmlPage(title: string, main: string, menu = '') {
  return `<!doctype html><html lang="en"><title>${title}</title><nav>${menu}</nav><main><h1>${title}</h1>${main}</main>`;
}

export function departmentPages(): Record<string, string> {
  const menu = list([
    link('/', 'Home'),
    link('/people', 'People') + list([link('/faculty', 'Faculty'), link('/students', 'Students')]),
    link('/groups', 'Research Groups'),
    link('/admissions', 'Admissions'),
    link('/login', 'Log in'),
  ]);
  const page = (title: string, main: string) => htmlPage(title, main, menu);
  const roll = (names: string[]) => list(names.map((name) => link(pathOf(name), name)));
  const pages = {
    '/': page(
      'Computing',
      `<p>We teach computing. Read ${link('/admissions', 'the enrolment rules')} first.</p>`,
    ),
    '/people': page('People', '<p>These are the people who work and study here.</p>'),
    '/faculty': page('Faculty', roll(FACULTY)),
    '/students': page('Students', roll(STUDENTS)),
    '/admissions': page('Admissions', '<p>Send your papers by the end of May.</p>'),
    '/groups': page(
      'Research Groups',
      list(Object.entries(GROUPS).map(([key, { name }]) => link(`/g/${key}`, name))),
    ),
  };
  for (const [key, { name, people }] of Object.entries(GROUPS)) {
    pages[`/g/${key}`] = page(name, `<p>The group meets every week.</p><h2>Members</h2>${roll(people)}`);
    for (const person of people) {
      pages[pathOf(person)] = page(
        person,
        `<p>${person} works in the ${link(`/g/${key}`, name)}. ${person} lives in Vienna.</p>`,
      );
    }
  }
  return pages;
}
