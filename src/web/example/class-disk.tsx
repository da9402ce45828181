/** An ontology's classes in the Poincaré disk: drag to move, click to choose, or use the arrow keys. */

import type { VNode } from 'preact';
import { useEffect, useMemo, useRef, useState } from 'preact/hooks';
import type { Placed, Point, TreeNode } from './poincare.js';
import { between, focusThatShows, layOutTree, seenFrom, squaredLength, translate } from './poincare.js';

const RADIUS = 230;
const GLIDE_MS = 350;
const DRAG_PIXELS = 4;
/** Nearer the rim than this, a class is too small to draw, and then too small to name. */
const LEAST_SCALE = { drawn: 0.015, named: 0.1 };
const LETTER = { width: 0.58, height: 1.25 };

type Class = Placed<string>;

interface Props {
  /** Of class names; the root stands for any class. */
  readonly tree: TreeNode<string>;
  readonly titleOf: (name: string) => string;
  readonly chosen: string | undefined;
  readonly onChoose: (name: string | undefined) => void;
}

export function ClassDisk({ tree, titleOf, chosen, onChoose }: Props): VNode {
  const classes = useMemo(() => layOutTree(tree), [tree]);
  const current = classes.find((node) => node.parent && node.item === chosen) ?? classes[0]!;
  const [focus, setFocus] = useGlidingFocus(current.position);
  const drag = useRef<{ grabbed: Point; x: number; y: number; hasMoved: boolean }>(undefined);
  const choose = (node: Class | undefined): void => node && onChoose(node.parent && node.item);

  function move(event: PointerEvent & { currentTarget: SVGSVGElement }): void {
    const start = drag.current;
    if (!start || event.buttons === 0) return;
    start.hasMoved ||= Math.hypot(event.clientX - start.x, event.clientY - start.y) > DRAG_PIXELS;
    if (!start.hasMoved) return;
    // Once captured, the pointer's release is no click on a class.
    event.currentTarget.setPointerCapture(event.pointerId);
    setFocus(focusThatShows(start.grabbed, pointOf(event)));
  }

  function step(event: KeyboardEvent): void {
    const siblings = current.parent?.children ?? [];
    const beside = (offset: number): Class | undefined =>
      siblings.at((siblings.indexOf(current) + offset) % siblings.length);
    const moves = {
      ArrowUp: current.parent,
      ArrowDown: current.children[0],
      ArrowLeft: beside(-1),
      ArrowRight: beside(1),
    };
    if (!(event.key in moves)) return;
    event.preventDefault();
    choose(moves[event.key as keyof typeof moves]);
  }

  const marks = marksOf(classes, focus, titleOf);
  return (
    <figure class="disk">
      <svg
        viewBox={`${-RADIUS - 20} ${-RADIUS - 20} ${2 * RADIUS + 40} ${2 * RADIUS + 40}`}
        role="application"
        aria-label="Classes"
        aria-describedby="disk-help"
        tabindex={0}
        onKeyDown={step}
        onPointerMove={move}
        onPointerDown={(event) => {
          drag.current = {
            grabbed: translate(pointOf(event), focus),
            x: event.clientX,
            y: event.clientY,
            hasMoved: false,
          };
        }}
      >
        <circle class="plane" r={RADIUS} />
        <path class="branches" d={marks.map((mark) => mark.branch).join('')} />
        {marks
          .filter((mark) => mark.scale > LEAST_SCALE.drawn)
          .toReversed()
          .map(({ node, x, y, scale, fontSize }) => (
            <g
              key={node.parent ? node.item : ''}
              class={node === current ? 'class chosen' : 'class'}
              data-class={titleOf(node.item)}
              onClick={() => choose(node)}
            >
              <title>{titleOf(node.item)}</title>
              <circle cx={x} cy={y} r={1.5 + 8 * scale} />
              {fontSize && (
                <text x={x} y={y + 8 * scale + fontSize + 2} font-size={fontSize}>
                  {titleOf(node.item)}
                </text>
              )}
            </g>
          ))}
      </svg>
      <figcaption id="disk-help">
        <span role="status">
          Chosen: <strong>{titleOf(current.item)}</strong>.
        </span>{' '}
        Drag to move and click to choose. Keys: ↑ broader, ↓ narrower, ← → siblings.
      </figcaption>
    </figure>
  );
}

function useGlidingFocus(target: Point): [Point, (focus: Point) => void] {
  const [focus, setFocus] = useState(target);
  useEffect(() => {
    const start = performance.now();
    const duration = matchMedia('(prefers-reduced-motion: reduce)').matches ? 1 : GLIDE_MS;
    let frame = requestAnimationFrame(function glide() {
      const share = Math.min(1, (performance.now() - start) / duration);
      setFocus(between(focus, target, share * (2 - share)));
      if (share < 1) frame = requestAnimationFrame(glide);
    });
    return () => cancelAnimationFrame(frame);
  }, [target]);
  return [focus, setFocus];
}

/** The pointer's place in the disk, kept a little inside the rim, which is infinitely far away. */
function pointOf(event: PointerEvent & { currentTarget: SVGSVGElement }): Point {
  const { x, y } = new DOMPoint(event.clientX, event.clientY).matrixTransform(
    event.currentTarget.getScreenCTM()!.inverse(),
  );
  const divisor = Math.max(RADIUS, Math.hypot(x, y) / 0.95);
  return [x / divisor, y / divisor];
}

interface Mark {
  readonly node: Class;
  readonly x: number;
  readonly y: number;
  readonly scale: number;
  /** The line from its parent, as path data. */
  readonly branch: string;
  /** Set if there is room for its name. */
  fontSize?: number;
}

/** The largest first. Those nearer the middle get their names first, and no two names overlap. */
function marksOf(classes: readonly Class[], focus: Point, titleOf: Props['titleOf']): Mark[] {
  const marks = new Map<Class | undefined, Mark>();
  for (const node of classes) {
    const point = seenFrom(focus, node.position);
    const [x, y, scale] = [point[0] * RADIUS, point[1] * RADIUS, 1 - squaredLength(point)];
    const parent = marks.get(node.parent);
    const branch =
      parent && Math.max(scale, parent.scale) > LEAST_SCALE.drawn ? `M${parent.x} ${parent.y}L${x} ${y}` : '';
    marks.set(node, { node, x, y, scale, branch });
  }

  const sorted = [...marks.values()].sort((one, other) => other.scale - one.scale);
  const taken: { x: number; y: number; width: number; height: number }[] = [];
  for (const mark of sorted.filter(({ scale }) => scale > LEAST_SCALE.named)) {
    const size = 10 + 4 * mark.scale;
    const box = {
      x: mark.x,
      y: mark.y + 8 * mark.scale,
      width: titleOf(mark.node.item).length * size * LETTER.width,
      height: size * LETTER.height,
    };
    const overlaps = taken.some(
      ({ x, y, width, height }) =>
        2 * Math.abs(x - box.x) < width + box.width && 2 * Math.abs(y - box.y) < height + box.height,
    );
    if (overlaps || Math.abs(box.x) + box.width / 2 > RADIUS + 20) continue;
    taken.push(box);
    mark.fontSize = size;
  }
  return sorted;
}
