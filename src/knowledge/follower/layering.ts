/** Counts each triple's sources, so that it stays until the last one drops it, and gives it exactly one mark. */

import { layerOfMark, Mark } from '../../graph/marks.js';
import type { RowChange } from '../../graph/snapshot-writer.js';
import type { Layer } from '../../rdf/layers.js';
import { owl } from '../../rdf/vocabulary.js';
import { SURE, UNTRUE } from '../../reason/engine/grade.js';
import { ShownRows } from '../../reason/owl/trivia.js';
import type { Reasoner } from '../../reason/reasoner.js';
import { FIRST_CAPACITY, RowQueue, Tally, withRoom } from '../../reason/tables/columns.js';

type Source = 'stated' | 'mined' | 'confined';

export class Layering {
  readonly counts: Record<Layer, number> = { stated: 0, mined: 0, inferred: 0 };
  readonly #sources = { stated: new Tally(), mined: new Tally(), confined: new Tally() };
  #marks = new Uint8Array(FIRST_CAPACITY);
  readonly #touched = new RowQueue();
  readonly #reasoned: Iterable<number>[] = [];

  constructor(private readonly reasoner: Reasoner) {}

  /** As of the last `settle`. */
  layerAt(row: number): Layer | undefined {
    return layerOfMark(this.#marks[row] ?? 0);
  }

  hasSource(row: number): boolean {
    return this.#sources.stated.has(row) || this.#sources.mined.has(row);
  }

  count(rows: Int32Array, source: Source, action: 'add' | 'subtract'): void {
    const tally = this.#sources[source];
    for (let at = 0; at < rows.length; at++) {
      if (tally[action](rows[at]!)) this.#touched.push(rows[at]!);
    }
  }

  /** Takes what an update of the reasoner gives. */
  noteReasoned(lists: readonly Iterable<number>[]): void {
    this.#reasoned.push(...lists);
  }

  /** The rows that get another mark, or lose theirs. */
  settle(): RowChange[] {
    const shown = new ShownRows(this.reasoner.table);
    const sameAs = this.reasoner.table.terms.find(owl('sameAs'));
    const marks = withRoom(this.#marks, this.reasoner.table.end);
    this.#marks = marks;
    const byMark = new Map([0, ...Object.values(Mark)].map((mark) => [mark, new RowQueue()]));
    for (const rows of [this.#touched.empty(), ...this.#reasoned.splice(0)]) {
      for (const row of rows) {
        const mark = this.#dueMark(row, shown, sameAs);
        if (mark === marks[row]) continue;
        this.#countMark(marks[row]!, -1);
        this.#countMark(mark, 1);
        marks[row] = mark;
        byMark.get(mark)!.push(row);
      }
    }
    return Array.from(byMark, ([mark, rows]) =>
      mark === 0
        ? { mark: Mark.confined, added: [], removed: rows.empty() }
        : { mark: mark as Mark, added: rows.empty(), removed: [] },
    );
  }

  #countMark(mark: number, step: number): void {
    const layer = layerOfMark(mark);
    if (layer) this.counts[layer] += step;
  }

  #dueMark(row: number, shown: ShownRows, sameAs: number): number {
    const { stated, mined, confined } = this.#sources;
    if (stated.has(row)) return Mark.stated;
    const grade = this.reasoner.engine.gradeOf(row);
    if (mined.has(row)) return grade === SURE && shown.has(row) ? Mark.inferred : Mark.mined;
    // Identity takes up an inferred equality or refuses it. Either way it is no fact to show.
    const isShown = grade !== UNTRUE && shown.has(row) && this.reasoner.table.predicate(row) !== sameAs;
    if (isShown) return grade === SURE ? Mark.inferred : Mark.inferredFromMined;
    return confined.has(row) ? Mark.confined : 0;
  }
}
