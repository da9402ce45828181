/** The reference pages are made from the definitions. `npm run docs` writes them; these tests compare. */

import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import type { Command } from 'commander';
import { expect, test } from 'vitest';
import { createProgram } from '../../src/cli/program.js';
import { WHO_MAY_CALL } from '../../src/http/openapi.js';
import { ROUTE_GROUPS } from '../../src/http/route-table.js';
import type { Setting } from '../../src/settings/setting.js';
import { environmentNameOf, SETTING_GROUPS } from '../../src/settings/settings.js';

const code = (text: string) => `\`${text}\``;

function table(header: string[], rows: string[][]) {
  const lines = [header, header.map(() => '---'), ...rows];
  return lines
    .map((cells) => `| ${cells.map((cell) => cell.replaceAll('|', '\\|')).join(' | ')} |`)
    .join('\n');
}

/** Keeps the page's own introduction, and replaces what follows the marker. */
async function expectReference(page: string, sections: string[]) {
  const marker = '<!-- From here on, `npm run docs` writes this page. -->';
  const [introduction] = readFileSync(`docs/${page}`, 'utf8').split(marker);
  await expect(`${introduction}${[marker, ...sections].join('\n\n')}\n`).toMatchFileSnapshot(
    `../../docs/${page}`,
  );
}

test('every setting is documented', async () => {
  const rowOf = ([key, setting]: [string, Setting<unknown>]) => [
    `${code(key)}<br>${code(environmentNameOf(key))}`,
    String(setting.default) && code(String(setting.default)),
    setting.description,
  ];
  const sections = Object.entries(SETTING_GROUPS).map(
    ([title, settings]) =>
      `## ${title}\n\n${table(['Setting', 'Default', 'Meaning'], Object.entries<Setting<unknown>>(settings).map(rowOf))}`,
  );
  await expectReference('settings.md', sections);
});

test('every route is documented', async () => {
  const sections = Object.entries(ROUTE_GROUPS).map(([title, routes]) => {
    const rows = routes.map((route) => [
      code(`${route.method} ${route.path}`),
      WHO_MAY_CALL[route.access],
      route.summary,
    ]);
    return `## ${title}\n\n${table(['Request', 'For', 'What'], rows)}`;
  });
  await expectReference('http-api.md', sections);
});

test('every command is documented', async () => {
  const rowsOf = (command: Command, path: string): string[][] =>
    command.commands.flatMap((child) => {
      const name = `${path} ${child.name()}`.trim();
      const usage = child
        .usage()
        .replace(/\[(options|command)\]/g, '')
        .trim();
      const options = child.options.map((option) => code(option.long ?? option.flags)).join(' ');
      return [[code(`${name} ${usage}`.trim()), child.description(), options], ...rowsOf(child, name)];
    });
  await expectReference('commands.md', [table(['Command', 'What', 'Options'], rowsOf(createProgram(), ''))]);
});

const PAGES = readdirSync('docs').filter((file) => file.endsWith('.md'));

test('the README lists every page', () => {
  const readme = readFileSync('README.md', 'utf8');
  expect(PAGES.filter((page) => !readme.includes(`(docs/${page})`))).toEqual([]);
});

/** The anchors that GitHub gives a page's headings. */
function anchorsOf(file: string) {
  const headings = readFileSync(file, 'utf8').match(/(?<=^#+ ).*/gm) ?? [];
  return headings.map((heading) =>
    heading
      .toLowerCase()
      .replace(/[^\p{L}\d _-]/gu, '')
      .replaceAll(' ', '-'),
  );
}

test.each(['README.md', 'CHANGELOG.md', ...PAGES.map((page) => `docs/${page}`)])(
  'the links in %s lead somewhere',
  (page) => {
    const links = [...readFileSync(page, 'utf8').matchAll(/\]\(([^)#:]*)(?:#([^)]*))?\)/g)];
    const broken = links.filter(([, path, anchor]) => {
      const file = path ? join(dirname(page), path) : page;
      return !existsSync(file) || (anchor && !anchorsOf(file).includes(anchor));
    });
    expect(broken.map(([link]) => link)).toEqual([]);
  },
);

test('the architecture page names every folder of the source', () => {
  const page = readFileSync('docs/architecture.md', 'utf8');
  const folders = readdirSync('src', { withFileTypes: true }).filter((entry) => entry.isDirectory());
  expect(folders.map((folder) => folder.name).filter((name) => !page.includes(`\`src/${name}\``))).toEqual(
    [],
  );
});
