/**
 * Lays a tree out in the Poincaré disk, after Lamping, Rao and Pirolli's hyperbolic browser. Each node
 * shares a wedge among its children; since the plane's room grows exponentially, every subtree gets as
 * much of it as the root. Moving the focus is one Möbius transformation of the fixed layout.
 */

/** A complex number inside the unit circle. */
export type Point = readonly [x: number, y: number];

export interface TreeNode<Item> {
  readonly item: Item;
  readonly children: readonly TreeNode<Item>[];
}

export interface Placed<Item> {
  readonly item: Item;
  readonly position: Point;
  readonly parent: Placed<Item> | undefined;
  readonly children: Placed<Item>[];
}

/** How far apart neighbouring siblings stand, and how near a child may be to its parent. */
const SPACING = 0.12;
const LEAST_DISTANCE = 0.36;

const times = ([a, b]: Point, [c, d]: Point): Point => [a * c - b * d, a * d + b * c];
const conjugate = ([x, y]: Point): Point => [x, -y];
const scaled = ([x, y]: Point, factor: number): Point => [x * factor, y * factor];
const plus = ([a, b]: Point, [c, d]: Point): Point => [a + c, b + d];
const polar = (radius: number, angle: number): Point => [radius * Math.cos(angle), radius * Math.sin(angle)];
const angleOf = ([x, y]: Point): number => Math.atan2(y, x);

export const squaredLength = ([x, y]: Point): number => x * x + y * y;

/** Moves the plane so that the origin goes to `offset`. */
export function translate(point: Point, offset: Point): Point {
  const divisor = plus([1, 0], times(conjugate(offset), point));
  return scaled(times(plus(point, offset), conjugate(divisor)), 1 / squaredLength(divisor));
}

/** Where a point appears when `focus` is in the middle. */
export function seenFrom(focus: Point, point: Point): Point {
  return translate(point, scaled(focus, -1));
}

/** The focus from which `point` appears at `place`. */
export function focusThatShows(point: Point, place: Point): Point {
  const difference = plus(point, scaled(place, -1));
  const product = times(point, place);
  return scaled(plus(difference, times(product, conjugate(difference))), 1 / (1 - squaredLength(product)));
}

/** The point at a share of the hyperbolic distance from one to another. */
export function between(from: Point, to: Point, share: number): Point {
  const way = seenFrom(from, to);
  return translate(polar(Math.tanh(share * Math.atanh(Math.sqrt(squaredLength(way)))), angleOf(way)), from);
}

/** Parents come before their children. */
export function layOutTree<Item>(root: TreeNode<Item>): Placed<Item>[] {
  const all: Placed<Item>[] = [];

  function place(
    node: TreeNode<Item>,
    parent: Placed<Item> | undefined,
    position: Point,
    direction: number,
    halfWedge: number,
  ): void {
    const placed: Placed<Item> = { item: node.item, position, parent, children: [] };
    all.push(placed);
    parent?.children.push(placed);

    // A larger subtree gets a wider wedge, but not so much wider that it crowds out its siblings.
    const weights = node.children.map((child) => sizeOf(child) ** 0.4);
    const total = weights.reduce((sum, weight) => sum + weight, 0);
    let start = direction - halfWedge;
    for (const [index, child] of node.children.entries()) {
      const half = (halfWedge * weights[index]!) / total;
      const middle = start + half;
      start += 2 * half;
      const distance = distanceFor(half);
      const childPosition = translate(polar(distance, middle), position);
      const childDirection = angleOf(seenFrom(childPosition, translate(polar(1, middle), position)));
      const childHalf = Math.abs(angleOf(seenFrom([distance, 0], polar(1, half))));
      place(child, placed, childPosition, childDirection, Math.min(childHalf, Math.PI * 0.6));
    }
  }

  place(root, undefined, [0, 0], 0, Math.PI);
  return all;
}

function sizeOf(node: TreeNode<unknown>): number {
  return node.children.reduce((sum, child) => sum + sizeOf(child), 1);
}

/** The narrower a child's wedge, the further out it must stand to keep its spacing. */
function distanceFor(halfWedge: number): number {
  const room = ((1 - SPACING ** 2) * Math.sin(Math.min(halfWedge, Math.PI / 2))) / (2 * SPACING);
  return Math.max(LEAST_DISTANCE, Math.hypot(room, 1) - room);
}
