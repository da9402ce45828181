/** A site repeats its names, labels and dates, and each is met in both readings of it. */

import { BoundedMap } from '../../collections/bounded-map.js';

const MOST_KEPT = 20_000;

export function remembered<Result>(read: (text: string) => Result): (text: string) => Result {
  const results = new BoundedMap<string, Result>(MOST_KEPT);
  return (text) => {
    const known = results.get(text);
    if (known !== undefined || results.has(text)) return known as Result;
    const result = read(text);
    results.set(text, result);
    return result;
  };
}
