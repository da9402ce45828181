import { readFileSync } from 'node:fs';
import type { Triple } from 'ontoloom';
import { fromLine } from '../../dist/rdf/lines.js';
import { dataSetPath } from '../data-sets.js';

export const UNIV_BENCH = 'http://swat.cse.lehigh.edu/onto/univ-bench.owl#';

const linesOf = (file: string): string[] =>
  readFileSync(dataSetPath('lubm', file), 'utf8').trimEnd().split('\n');

export function lubmOntology(): Triple[] {
  return linesOf('ontology.nt').map(fromLine);
}

/** LUBM(1), or several copies of it whose universities, and so all their members, are renamed. */
export function* lubmData(copies: number): Generator<Triple> {
  const lines = linesOf('lubm1.nt');
  for (let copy = 0; copy < copies; copy++) {
    for (const line of lines) {
      yield fromLine(copy === 0 ? line : line.replace(/University\d+/g, `$&copy${copy}`));
    }
  }
}
