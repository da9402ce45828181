import { loc } from '../build.js';
import type { Node } from '../nodes.js';

/** In place, so that its parent need not be known. */
export function replace(node: Node, other: object): void {
  for (const key of Object.keys(node)) Reflect.deleteProperty(node, key);
  Object.assign(node, other, { loc });
}
