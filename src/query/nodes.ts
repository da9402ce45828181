/** Walks a parsed query, or any part of one. */

/** Any node of Traqula's tree, with the members that matter here. */
export interface Node {
  readonly type?: string;
  readonly subType?: string;
  readonly [member: string]: unknown;
}

export function* nodesIn(tree: unknown): Generator<Node> {
  const waiting = [tree];
  for (const node of waiting) {
    if (typeof node !== 'object' || node === null) continue;
    if ('type' in node) yield node as Node;
    for (const child of Object.values(node)) waiting.push(child);
  }
}

/** The name of a variable's node, and nothing for any other. */
export function nameOf(node: unknown): string | undefined {
  const { subType, value } = (node ?? {}) as Node;
  return subType === 'variable' ? (value as string) : undefined;
}

export function variablesIn(tree: unknown): string[] {
  return [...new Set(Array.from(nodesIn(tree), nameOf))].filter((name) => name !== undefined);
}
