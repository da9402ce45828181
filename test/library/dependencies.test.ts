import { readdirSync, readFileSync } from 'node:fs';
import { subset } from 'semver';
import { expect, test } from 'vitest';

const { dependencies, engines } = JSON.parse(readFileSync('package.json', 'utf8'));
const { packages } = JSON.parse(readFileSync('package-lock.json', 'utf8')) as {
  packages: Record<string, { dev?: boolean; engines?: { node?: string } }>;
};

test('every package of a production install admits each Node version that we admit', () => {
  const stricter = Object.entries(packages)
    .filter(([, { dev, engines: theirs }]) => !dev && !subset(engines.node, theirs?.node ?? '*'))
    .map(([path, { engines: theirs }]) => `${path}: ${theirs!.node}`);
  expect(stricter).toEqual([]);
});

test('the source uses every production dependency', () => {
  const source = readdirSync('src', { recursive: true, encoding: 'utf8' })
    .filter((file) => file.endsWith('.ts') && !file.startsWith('web/'))
    .map((file) => readFileSync(`src/${file}`, 'utf8'))
    .join('\n');
  const isUsed = (name: string): boolean => source.includes(`'${name}'`) || source.includes(`${name}/`);
  expect(Object.keys(dependencies).filter((name) => !isUsed(name))).toEqual([]);
});
