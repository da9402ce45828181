import { readdirSync, readFileSync } from 'node:fs';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { spawnServer } from '../support/command.js';
import { rowsOf, temporaryFolder } from '../support/server.js';

const folder = temporaryFolder();
let demo: Awaited<ReturnType<typeof spawnServer>>;
beforeAll(
  async () =>
    (demo = await spawnServer(['demo'], { cwd: folder, env: { TMPDIR: folder }, isAsDeployed: true })),
);
afterAll(() => demo.stop('SIGKILL'));

function firstInReadme(language: string) {
  return readFileSync('README.md', 'utf8').split(`\`\`\`${language}\n`)[1].split('\n```')[0];
}

test("the README's first example shows a line of the plain site, and what the demo prints", () => {
  expect(readFileSync('data/demo/lab/publications.html', 'utf8')).toContain(firstInReadme('html'));
  expect(firstInReadme('text')).toContain('person-publications');
  expect(demo.output.stdout).toContain(`\n${firstInReadme('text')}\n\n`);
});

test('the plain site states nothing, and each of its people is listed once', async () => {
  const peopleIn = async (layers: string) =>
    rowsOf(await demo.admin('GET', `/api/templates/people?layers=${layers}`));
  const { index } = await demo.admin('GET', '/api/providers/dogwood-lab');
  const isOfLab = ({ person }) => person.includes(`${new URL(index).host}/`);
  expect((await peopleIn('stated,inferred')).filter(isOfLab)).toEqual([]);
  expect((await peopleIn('stated,inferred,mined')).filter(isOfLab).map(({ name }) => name)).toEqual([
    'Clara Rossi',
    'Eva Novak',
    'Kenji Tanaka',
    'Nora Lindqvist',
    'P. Duarte',
    'Samuel Mensah',
  ]);
  expect(await demo.admin('GET', '/api/providers/dogwood-lab/wrappers')).toEqual([]);
});

test('the demo prints an inferred answer, shows every extractor at work and leaves nothing behind', async () => {
  expect(demo.output.stdout).toMatch(/Ines Varga +varga@alder\.example +Alder Institute/);

  const atWork = await demo.select('SELECT DISTINCT ?extractor { ?graph ol:extractor ?extractor }');
  expect(atWork.map((row) => row.extractor)).toEqual(
    expect.arrayContaining(await demo.admin('GET', '/api/extractors')),
  );

  expect((await demo.stop('SIGINT')).code).toBe(0);
  expect(readdirSync(folder)).toEqual([]);
});
