/** The triples of CONSTRUCT and DESCRIBE, as batches with the variables `s`, `p` and `o`, and how they are written. */

import { getOrInsert } from '../../collections/get-or-insert.js';
import { Kind } from '../../graph/term-value.js';
import { Problem } from '../../problems/problem.js';
import type { RdfFormat } from '../../rdf/formats.js';
import { RDF_MEDIA_TYPES } from '../../rdf/formats.js';
import { survivesRdfXml } from '../../rdf/rdf-xml-syntax.js';
import type { Triple } from '../../rdf/term.js';
import { writeRdf } from '../../rdf/write.js';
import type { Slot, TriplePattern, Variable } from '../algebra/algebra.js';
import { isVariable, triple } from '../algebra/algebra.js';
import type { Context } from '../context.js';
import type { Batch } from '../operators/batch.js';
import { BATCH_ROWS, columnOf, inBatches, slice, where, withoutWeights } from '../operators/batch.js';
import { scan } from '../operators/scan.js';
import { distinct } from '../operators/select.js';
import { TupleTable } from '../operators/tuple-table.js';
import type { QueryTerms } from '../query-terms.js';
import type { Output } from './output.js';
import { piece } from './output.js';

const PARTS = ['s', 'p', 'o'];

/** The template's blank nodes are the variables that begin with `#`. */
export function construct(
  template: readonly TriplePattern[],
  solutions: Iterable<Batch>,
  context: Context,
): Iterable<Batch> {
  const slots = template.flatMap(({ subject, predicate, object }) => [subject, predicate, object]);
  const hasBlankNodes = slots.some((slot) => isVariable(slot) && slot.startsWith('#'));
  const step = Math.ceil(BATCH_ROWS / template.length);
  const filled = function* (): Generator<Batch> {
    if (template.length === 0) return;
    for (const weighted of solutions) {
      for (const batch of hasBlankNodes ? withoutWeights(weighted, context.budget) : [weighted]) {
        for (let start = 0; start < batch.length; start += step) {
          context.budget.checkStop();
          yield fill(slots, slice(batch, start, start + step), context.terms);
        }
      }
    }
  };
  return distinct(filled(), PARTS, context.budget);
}

/** A solution's triples stay together. Those that RDF does not allow are left out. */
function fill(slots: readonly Slot[], batch: Batch, terms: QueryTerms): Batch {
  const tripleCount = slots.length / PARTS.length;
  const length = batch.length * tripleCount;
  const [s, p, o] = PARTS.map(() => new Int32Array(length)) as [Int32Array, Int32Array, Int32Array];
  const blankNodes = new Map<Variable, Int32Array>();
  slots.forEach((slot, place) => {
    let ids: Int32Array;
    if (!isVariable(slot)) ids = new Int32Array(batch.length).fill(slot);
    else if (!slot.startsWith('#')) ids = columnOf(batch, slot);
    else {
      ids = getOrInsert(blankNodes, slot, () => new Int32Array(batch.length).map(() => terms.newBlankNode()));
    }
    const column = [s, p, o][place % PARTS.length]!;
    for (let row = 0, at = Math.floor(place / PARTS.length); row < batch.length; row++, at += tripleCount) {
      column[at] = ids[row]!;
    }
  });
  const isAllowed = new Uint8Array(length);
  for (let row = 0; row < length; row++) {
    const hasResource = s[row] !== 0 && terms.kindOf(s[row]!) <= Kind.iri;
    isAllowed[row] = Number(hasResource && terms.kindOf(p[row]!) === Kind.iri && o[row] !== 0);
  }
  const columns = new Map(Object.entries({ s, p, o }));
  return where({ length, columns }, isAllowed, 1);
}

/** The triples of each resource, and of the blank nodes that they lead to. */
export function* describe(
  resources: readonly Slot[],
  solutions: Iterable<Batch>,
  context: Context,
): Generator<Batch> {
  const subjects = new TupleTable(1, context.budget);
  const add = (ids: Int32Array): void => void subjects.add([ids], ids.length);
  for (const batch of solutions) {
    for (const slot of resources) {
      add(isVariable(slot) ? columnOf(batch, slot).filter(Boolean) : Int32Array.of(slot));
    }
  }
  const triplesOf = scan(triple('s', 'p', 'o', undefined), new Set(PARTS), context);
  for (let done = 0; done < subjects.size;) {
    const waiting = subjects.column(0, done);
    done = subjects.size;
    for (const batch of inBatches({ length: waiting.length, columns: new Map([['s', waiting]]) })) {
      for (const triples of triplesOf(batch)) {
        add(columnOf(triples, 'o').filter((id) => context.terms.kindOf(id) === Kind.blankNode));
        yield triples;
      }
    }
  }
}

const [SPACE, LINE_END, SAME_SUBJECT] = [piece(' '), piece(' .\n'), piece(' ;\n\t')];

/** N-Triples is N-Quads too. Turtle and TriG only leave out a subject that is repeated. */
export function writeLinesOfTriples(batches: Iterable<Batch>, format: RdfFormat, output: Output): void {
  const isTurtle = format === 'turtle' || format === 'trig';
  const writeTerm = (id: number): void => {
    output.load(id);
    output.copy(output.start, output.end);
  };
  let subject = 0;
  for (const batch of batches) {
    const [s, p, o] = PARTS.map((part) => columnOf(batch, part));
    for (let row = 0; row < batch.length; row++) {
      if (isTurtle && s![row] === subject) output.put(SAME_SUBJECT);
      else {
        if (subject !== 0) output.put(LINE_END);
        subject = s![row]!;
        writeTerm(subject);
        output.put(SPACE);
      }
      writeTerm(p![row]!);
      output.put(SPACE);
      writeTerm(o![row]!);
    }
  }
  if (subject !== 0) output.put(LINE_END);
}

/** JSON-LD and RDF/XML are written as exports are. */
export async function writeDocument(
  batches: Iterable<Batch>,
  format: RdfFormat,
  context: Context,
): Promise<Uint8Array> {
  const decoded = function* (): Generator<Triple[]> {
    for (const batch of batches) {
      const columns = PARTS.map((part) => columnOf(batch, part));
      const triples = Array.from(
        columns[0]!,
        (_id, row) => columns.map((ids) => context.terms.termOf(ids[row]!)) as unknown as Triple,
      );
      const misfit = format === 'rdfxml' && triples.find((one) => !survivesRdfXml(one));
      if (misfit) {
        throw new Problem(
          'not-acceptable',
          `RDF/XML cannot hold the ${misfit[1]} of ${misfit[0]}. Ask for Turtle or JSON-LD.`,
        );
      }
      yield triples;
    }
  };
  const texts: string[] = [];
  for await (const text of writeRdf(decoded(), RDF_MEDIA_TYPES[format])) {
    context.budget.spend(text.length);
    texts.push(text);
  }
  return new TextEncoder().encode(texts.join(''));
}
