/** Answers that are kept until the facts change. Each belongs to one revision of the engine. */

import { LRUCache } from 'lru-cache';
import type { Engine } from './engine.js';

/** What an entry takes besides its key and body. */
const ENTRY_BYTES = 500;
/** One long answer must not push out all the short ones. */
const LARGEST_SHARE = 1 / 4;

export class AnswerCache<Answer extends { readonly body: Buffer; readonly revision: number }> {
  readonly #engine: Pick<Engine, 'revision'>;
  readonly #answers: LRUCache<string, Answer> | undefined;
  #revision: number;

  constructor(engine: Pick<Engine, 'revision'>, megabytes: number) {
    this.#engine = engine;
    this.#revision = engine.revision;
    if (megabytes === 0) return;
    const maxSize = megabytes * 2 ** 20;
    this.#answers = new LRUCache<string, Answer>({
      maxSize,
      maxEntrySize: maxSize * LARGEST_SHARE,
      // A body is a view of the frame that brought it, which is a little longer.
      sizeCalculation: (answer, key) => ENTRY_BYTES + 2 * key.length + answer.body.buffer.byteLength,
    });
  }

  get(key: string): Answer | undefined {
    if (this.#revision !== this.#engine.revision) {
      this.#revision = this.#engine.revision;
      if (this.#answers?.size) this.#answers.clear();
    }
    return this.#answers?.get(key);
  }

  /** Keeps an answer only if nothing has changed since the revision at which it was asked for. */
  set(key: string, answer: Answer): void {
    const { revision } = answer;
    if (revision === this.#engine.revision && revision === this.#revision) this.#answers?.set(key, answer);
  }
}
