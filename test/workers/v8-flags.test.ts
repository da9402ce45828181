import { execFileSync } from 'node:child_process';
import { expect, it } from 'vitest';
import { THRIFTY_FLAG } from '../../src/cli/thrifty-heap.js';
import { V8_FLAGS } from '../../src/extract/workers/v8-flags.js';

it('sets only flags that this version of V8 has', () => {
  const known = execFileSync(process.execPath, ['--v8-options'], { encoding: 'utf8' });
  const names = [...V8_FLAGS, THRIFTY_FLAG].map((flag) => flag.replace(/^--no-/, '--').split('=')[0]);
  expect(names.filter((name) => !known.includes(`  ${name} `))).toEqual([]);
});
