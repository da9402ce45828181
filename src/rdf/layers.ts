import { Problem } from '../problems/problem.js';

/** Each triple of the merged graph is in exactly one of these. `src/graph/marks.ts` says which. */
export const LAYERS = ['stated', 'mined', 'inferred'] as const;

export type Layer = (typeof LAYERS)[number];

/** Reads a choice such as `stated,inferred`. No choice means all three. */
export function parseLayers(choice: string | undefined): Layer[] {
  const names = choice?.toLowerCase().match(/[^\s,]+/g) ?? LAYERS;
  const unknown = names.find((name) => !LAYERS.includes(name as Layer));
  if (unknown) {
    throw new Problem('invalid', `There is no layer "${unknown}". Choose from ${LAYERS.join(', ')}.`);
  }
  return LAYERS.filter((layer) => names.includes(layer));
}
