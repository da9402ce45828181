import { execFile } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { promisify } from 'node:util';
import { expect, test } from 'vitest';

test("the package's types compile in a project that checks them and lacks our dev dependencies", async () => {
  const options = '--ignoreConfig --noEmit --strict --module nodenext --types node --listFiles'.split(' ');
  const entries = ['dist/index.d.ts', 'dist/server.d.ts'];
  const { stdout: files } = await promisify(execFile)('node_modules/.bin/tsc', [...options, ...entries]);

  const { devDependencies } = JSON.parse(readFileSync('package.json', 'utf8'));
  const used = Object.keys(devDependencies).filter((name) => files.includes(`/node_modules/${name}/`));
  expect(used.filter((name) => !['@types/node', 'typescript'].includes(name))).toEqual([]);
});
