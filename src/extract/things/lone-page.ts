/**
 * What one page shows by itself, for the extractors that leave out what `things` has read. Most of a page's lists are
 * never asked about, so each is judged only when a question touches it.
 */

import type { Element } from 'domhandler';
import { getOrInsert } from '../../collections/get-or-insert.js';
import { lazily } from '../../language/models/model-files.js';
import type { Lesson } from '../extractor.js';
import type { Source } from './groups.js';
import { listOf, pageGroupOf, Survey } from './groups.js';
import type { Box } from './line-reader.js';
import type { ReadPage } from './outline-reader.js';
import type { Lines } from './page-reading.js';
import { PageReading } from './page-reading.js';
import { thingsOn } from './page-things.js';
import { Plans } from './plans.js';
import { overridesIn } from './understanding.js';

export class LonePage {
  readonly #source: Source;
  readonly #survey = new Survey();
  readonly #judged = new Set<string>();
  /** By the lists that were read. */
  readonly #readings = new Map<string, PageReading>();

  constructor(
    url: string,
    private readonly read: ReadPage,
    private readonly lessons: readonly Lesson[],
  ) {
    this.#source = { url, outline: read.outline };
  }

  readonly #plans = lazily(() => {
    this.#survey.addPage(this.#source);
    return new Plans(this.#survey, overridesIn(this.lessons));
  });

  readonly #boxes = lazily(() => new Map<Element, Box>(this.read.boxes.map((box) => [box.element, box])));

  /** For each line, the lists that have an item over it. */
  readonly #listsByLine = lazily(() => {
    const { lines, items } = this.read.outline;
    const pages = pageGroupOf(this.#source);
    const byLine = lines.map((): string[] => []);
    const lists = new Map<string, string>();
    for (const { path, start, end } of items) {
      const list = getOrInsert(lists, path, () => listOf(pages, path));
      for (let line = start; line < end; line++) byLine[line]!.push(list);
    }
    return byLine;
  });

  linesOf(element: Element): Lines | undefined {
    const box = this.#boxes().get(element);
    return box && [box.start, box.end];
  }

  isUnderstood(element: Element): boolean {
    const lines = this.linesOf(element);
    if (!lines) return false;
    const lists = this.#withThings(
      new Set(
        this.#listsByLine()
          .slice(...lines)
          .flat(),
      ),
    );
    const reading = getOrInsert(this.#readings, lists.join('\n'), () => {
      const things = thingsOn(this.#source, this.#survey, this.#plans(), new Set(lists));
      return new PageReading(this.read.outline, things);
    });
    return reading.hasMostOf(lines);
  }

  #withThings(lists: ReadonlySet<string>): string[] {
    const plans = this.#plans();
    const fresh = new Set([...lists].filter((list) => !this.#judged.has(list)));
    for (const list of fresh) this.#judged.add(list);
    if (fresh.size > 0) plans.planLists([...this.#survey.addLists(this.#source, fresh)]);
    return [...lists].filter((list) => plans.lists.has(list)).sort();
  }
}
