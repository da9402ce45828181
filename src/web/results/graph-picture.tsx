/** Triples as a picture, laid out once by forces. */

import type { SimulationNodeDatum } from 'd3-force';
import { forceCollide, forceLink, forceManyBody, forceSimulation, forceX, forceY } from 'd3-force';
import type { VNode } from 'preact';
import { useMemo } from 'preact/hooks';
import type { Term } from '../../rdf/term.js';
import { isIri, localNameOf, valueOf } from '../../rdf/term.js';
import { entityHref } from '../components/terms.js';
import { shorten, shortNameOf } from '../format.js';
import type { Row } from './answer.js';
import { useLabels } from './labels.js';

const MAX_TRIPLES = 80;
const NAME_LENGTH = 24;
const MARGIN = { x: 90, y: 30 };

interface Node extends SimulationNodeDatum {
  readonly term: Term;
  x: number;
  y: number;
}

interface Edge {
  readonly source: Node;
  readonly target: Node;
  readonly property: Term;
}

export function GraphPicture({ triples, centre }: { triples: readonly Row[]; centre?: Term }): VNode {
  const shown = triples.slice(0, MAX_TRIPLES);
  const { nodes, edges } = useMemo(() => layOut(shown), [JSON.stringify(shown)]);
  const labels = useLabels(nodes.map((node) => node.term));
  const left = Math.min(...nodes.map((node) => node.x)) - MARGIN.x;
  const top = Math.min(...nodes.map((node) => node.y)) - MARGIN.y;
  const width = Math.max(...nodes.map((node) => node.x)) + MARGIN.x - left;
  const height = Math.max(...nodes.map((node) => node.y)) + MARGIN.y - top;

  return (
    <figure class="graph">
      <svg
        viewBox={`${left} ${top} ${width} ${height}`}
        style={{ maxWidth: `${width}px` }}
        role="group"
        aria-label="The facts as a graph"
      >
        <marker
          id="arrow"
          viewBox="0 0 8 8"
          refX="16"
          refY="4"
          markerWidth="8"
          markerHeight="8"
          orient="auto"
        >
          <path d="M0 0 8 4 0 8z" />
        </marker>
        {edges.map(({ source, target, property }) => (
          <g class="edge">
            <line x1={source.x} y1={source.y} x2={target.x} y2={target.y} marker-end="url(#arrow)" />
            <text x={(source.x + target.x) / 2} y={(source.y + target.y) / 2}>
              {shorten(isIri(property) ? localNameOf(property) : '', NAME_LENGTH)}
            </text>
          </g>
        ))}
        {nodes.map(({ term, x, y }) => {
          const name = labels.get(term) ?? (isIri(term) ? shortNameOf(term) : valueOf(term));
          const mark = (
            <g class={term === centre ? 'node centre' : isIri(term) ? 'node' : 'node value'}>
              <title>{name}</title>
              <circle cx={x} cy={y} r={7} />
              <text x={x} y={y + 22}>
                {shorten(name, NAME_LENGTH)}
              </text>
            </g>
          );
          return isIri(term) ? <a href={entityHref(valueOf(term))}>{mark}</a> : mark;
        })}
      </svg>
      {triples.length > MAX_TRIPLES && <figcaption>The first {MAX_TRIPLES} triples are shown.</figcaption>}
    </figure>
  );
}

function layOut(triples: readonly Row[]): { nodes: Node[]; edges: Edge[] } {
  const byTerm = new Map<Term, Node>();
  const nodeOf = (term: Term): Node =>
    byTerm.get(term) ?? byTerm.set(term, { term, x: Number.NaN, y: Number.NaN }).get(term)!;
  // Of several properties between two things one is drawn, or their names would hide each other.
  const pairs = new Map(
    triples.toReversed().map((triple) => [[triple[0]!, triple[2]!].sort().join(), triple]),
  );
  const edges = [...pairs.values()].map(([subject, property, value]) => ({
    source: nodeOf(subject!),
    target: nodeOf(value!),
    property: property!,
  }));
  const nodes = [...byTerm.values()];
  forceSimulation(nodes)
    .force('links', forceLink<Node, Edge>(edges).distance(150))
    .force('charge', forceManyBody().strength(-450))
    .force('room', forceCollide(48))
    .force('x', forceX().strength(0.04))
    .force('y', forceY().strength(0.08))
    .stop()
    .tick(300);
  return { nodes, edges };
}
