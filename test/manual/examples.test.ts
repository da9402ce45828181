/**
 * Follows the manual as a reader does: saves each block marked `file=NAME`, types each command of a `console`
 * block into a shell, and compares what it prints. The task pages go on from where the tutorial ends.
 */

import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { delimiter, join, resolve } from 'node:path';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { spawnServer } from '../support/command.js';
import { temporaryFolder } from '../support/server.js';

/** Those that change the harvest come last: a wrapper gives the people new IRIs, and a pattern drops a page. */
const TASK_PAGES = [
  'providers',
  'crawling',
  'markup',
  'things',
  'mining',
  'extractors',
  'facts',
  'identity',
  'corrections',
  'reasoning',
  'flogic',
  'library',
  'operations',
  'wrappers',
  'sources',
];

const cwd = temporaryFolder();
const programs = join(cwd, 'node_modules/.bin');
const env = {
  ...process.env,
  PATH: `${programs}${delimiter}${process.env.PATH}`,
  ONTOLOOM_CRAWL_DELAY_MS: '0',
  npm_config_offline: 'true',
};
let siteHost: string;

beforeAll(async () => {
  mkdirSync(programs, { recursive: true });
  symlinkSync(resolve('.'), join(cwd, 'node_modules/ontoloom'));
  const program = `#!/bin/sh\nexec node "${resolve('dist/cli/main.js')}" "$@"\n`;
  writeFileSync(join(programs, 'ontoloom'), program, { mode: 0o755 });

  const site = spawn(process.execPath, ['node_modules/ontoloom/examples/serve-site.js', '0'], { cwd });
  const [greeting] = await once(site.stdout, 'data');
  siteHost = /127\.0\.0\.1:\d+/.exec(String(greeting))![0];
  return () => void site.kill();
});

test('the tutorial prints what it shows', () => {
  follow('tutorial');
});

test('the tutorial shows the shipped site and extractor as they are', () => {
  const blocks = blocksOf('tutorial');
  const shown = (language: string) => blocks.find((block) => block.language === language)!.text;
  expect(readFileSync('examples/site/publications.html', 'utf8')).toContain(shown('html'));
  expect(readFileSync('examples/grant-extractor.js', 'utf8')).toContain(shown('js'));
});

describe("with the tutorial's server", () => {
  let server: Awaited<ReturnType<typeof spawnServer>>;
  beforeAll(async () => (server = await spawnServer(['serve', '--allow-host', siteHost], { cwd })));
  afterAll(() => server.stop());

  test.each(TASK_PAGES)('%s.md prints what it shows', (page) => {
    follow(page);
  });
});

function blocksOf(page: string) {
  const markdown = readFileSync(`docs/${page}.md`, 'utf8').replaceAll('127.0.0.1:8000', siteHost);
  const blocks = markdown.matchAll(/^```(\w+)(?: file=(\S+))?\n(.*?)^```/gms);
  return Array.from(blocks, ([, language, file, text]) => ({ language, file, text }));
}

function follow(page: string) {
  /** A command starts with `$`, and goes on after a backslash or within single quotes. */
  const command = /^\$ ((?:'[^']*'|\\\n|[^'\n])*)\n/gm;
  const blocks = blocksOf(page);
  expect(blocks.map(({ language }) => language)).toContain('console');
  for (const { language, file, text } of blocks) {
    if (file) writeFileSync(join(cwd, file), text);
    if (language !== 'console') continue;
    const script = ['exec 2>&1', ...Array.from(text.matchAll(command), ([, line]) => line)].join('\n');
    const { stdout, status } = spawnSync('bash', ['-ec', script], { cwd, env, encoding: 'utf8' });
    expect(stdout.replace(/ +/g, ' ')).toMatch(patternOf(text.replace(command, '')));
    expect(status).toBe(0);
  }
}

/** Columns may have any width, and `…` stands for a part of a line or, on its own, for any lines. */
function patternOf(output: string) {
  const pattern = output
    .replace(/ +/g, ' ')
    .replace(/[\\^$.*+?()[\]{}|]/g, '\\$&')
    .replace(/^…\n/gm, '(?:.*\n)*')
    .replaceAll('…', '.*');
  return new RegExp(`^${pattern}$`);
}
