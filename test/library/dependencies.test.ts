import { readFileSync } from 'node:fs';
import { subset } from 'semver';
import { expect, test } from 'vitest';

const { engines } = JSON.parse(readFileSync('package.json', 'utf8'));
const { packages } = JSON.parse(readFileSync('package-lock.json', 'utf8')) as {
  packages: Record<string, { dev?: boolean; engines?: { node?: string } }>;
};

test('every package of a production install admits each Node version that we admit', () => {
  const stricter = Object.entries(packages)
    .filter(([, { dev, engines: theirs }]) => !dev && !subset(engines.node, theirs?.node ?? '*'))
    .map(([path, { engines: theirs }]) => `${path}: ${theirs!.node}`);
  expect(stricter).toEqual([]);
});
