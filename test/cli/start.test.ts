import { expect, test } from 'vitest';
import { runCommand } from '../support/command.js';

test('a command starts without the libraries that only the server needs', async () => {
  const { code, stderr } = await runCommand(['--help'], { env: { NODE_DEBUG: 'esm' } });
  const loaded = new Set(Array.from(stderr.matchAll(/node_modules\/([\w@-]+)\//g), ([, name]) => name));
  expect(code).toBe(0);
  expect([...loaded].sort()).toEqual(['commander', 'fastest-levenshtein']);
});
