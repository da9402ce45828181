import fc from 'fast-check';
import { expect, test } from 'vitest';
import type { Point, TreeNode } from '../../src/web/example/poincare.js';
import { focusThatShows, layOutTree, seenFrom, squaredLength } from '../../src/web/example/poincare.js';

const coordinate = fc.double({ min: -0.65, max: 0.65, noNaN: true });
const points: fc.Arbitrary<Point> = fc.tuple(coordinate, coordinate);

test('a dragged point ends under the pointer', () => {
  fc.assert(
    fc.property(points, points, (point, pointer) => {
      const [x, y] = seenFrom(focusThatShows(point, pointer), point);
      expect([x, y]).toEqual([expect.closeTo(pointer[0]), expect.closeTo(pointer[1])]);
    }),
    { seed: 1 },
  );
});

test('every node lies in the disk, apart from all others', () => {
  const tree = (depth: number): TreeNode<number> => ({
    item: depth,
    children: depth > 0 ? [1, 2, 3, 4, 5].map(() => tree(depth - 1)) : [],
  });
  const positions = layOutTree(tree(3)).map((node) => node.position);
  expect(positions).toHaveLength(156);
  for (const position of positions) {
    expect(squaredLength(position)).toBeLessThan(1);
    expect(positions.filter((other) => squaredLength(seenFrom(position, other)) < 0.01)).toHaveLength(1);
  }
});
