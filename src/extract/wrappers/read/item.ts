/** What a wrapper read for one thing: each field's texts or nested things. */
export interface Item {
  readonly [field: string]: readonly (string | Item)[];
}

export function valuesOf(item: Item, field: string): readonly (string | Item)[] {
  return (Object.hasOwn(item, field) && item[field]) || [];
}

export function textsOf(item: Item, field: string): string[] {
  return valuesOf(item, field).filter((value) => typeof value === 'string');
}

export function recordsOf(item: Item, field: string): Item[] {
  return valuesOf(item, field).filter((value) => typeof value !== 'string');
}

/** The texts at every depth. */
export function textsIn(item: Item): string[] {
  return Object.values(item)
    .flat()
    .flatMap((value) => (typeof value === 'string' ? value : textsIn(value)));
}

export function filledCount(item: Item): number {
  return Object.values(item).filter((values) => values.length > 0).length;
}
