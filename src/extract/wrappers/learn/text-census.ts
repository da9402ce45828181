import { isText } from 'domhandler';
import type { Scope } from '../read/scope.js';
import { placesIn } from './locate.js';

/** Counts the pages or records on which each text appears. What most of them have belongs to the template. */
export class TextCensus {
  readonly #keys = new Map<Scope, Set<string>>();
  readonly #counts = new Map<string, number>();

  constructor(readonly scopes: readonly Scope[]) {
    for (const scope of scopes) {
      const texts = placesIn(scope).filter((place) => isText(place.node));
      const keys = new Set(texts.map((place) => place.key));
      this.#keys.set(scope, keys);
      for (const key of keys) this.#counts.set(key, (this.#counts.get(key) ?? 0) + 1);
    }
  }

  /** The share of the other pages that have a text which one page has. */
  spread(key: string): number {
    return Math.max((this.#counts.get(key) ?? 0) - 1, 0) / Math.max(this.scopes.length - 1, 1);
  }

  has(scope: Scope, key: string): boolean {
    return this.#keys.get(scope)?.has(key) ?? false;
  }
}
