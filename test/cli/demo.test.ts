import { readdirSync } from 'node:fs';
import { expect, onTestFinished, test } from 'vitest';
import { spawnServer } from '../support/command.js';
import { temporaryFolder } from '../support/server.js';

test('the demo prints a first answer, shows every extractor at work and leaves nothing behind', async () => {
  const folder = temporaryFolder();
  const demo = await spawnServer(['demo'], { cwd: folder, env: { TMPDIR: folder } });
  onTestFinished(() => demo.stop('SIGKILL').then(() => {}));
  expect(demo.output.stdout).toMatch(/Ines Varga +varga@alder\.example +Alder Institute/);

  const atWork = await demo.select('SELECT DISTINCT ?extractor { ?graph ol:extractor ?extractor }');
  expect(atWork.map((row) => row.extractor)).toEqual(
    expect.arrayContaining(await demo.admin('GET', '/api/extractors')),
  );

  expect((await demo.stop('SIGINT')).code).toBe(0);
  expect(readdirSync(folder)).toEqual([]);
});
