import { expect, test } from 'vitest';
import { median, medianRun } from '../../bench/median.js';

test('the median is the middle number, or the larger of two', () => {
  expect(median([100, 9, 20])).toBe(20);
  expect(median([4, 1, 3, 2])).toBe(3);
  expect(() => median([])).toThrow('at least one sample');
});

test('the median run comes with all that it measured', async () => {
  const runs = [
    { seconds: 9, megabytes: 1 },
    { seconds: 2, megabytes: 2 },
    { seconds: 3, megabytes: 3 },
  ];
  const next = () => Promise.resolve(runs.shift()!);
  expect(await medianRun(next, ({ seconds }) => seconds, 3)).toEqual({ seconds: 3, megabytes: 3 });
});
