import { fromLine } from '../rdf/lines.js';
import type { Iri, Quad } from '../rdf/term.js';

/** Reads a line of the N-Quads that the follower sends. */
export function fromQuadLine(line: string): Quad {
  const graphStart = line.lastIndexOf(' <');
  return [...fromLine(`${line.slice(0, graphStart)} .`), line.slice(graphStart + 1, -2) as Iri];
}
