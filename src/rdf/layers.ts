import { Problem } from '../problem.js';
import type { Iri } from './term.js';

/** Each triple of the merged graph is in exactly one layer: the first of these that gives it. */
export const LAYERS = ['stated', 'mined', 'inferred'] as const;

export type Layer = (typeof LAYERS)[number];

/** The graphs in which replicas hold the layers. */
export const LAYER_GRAPHS: Readonly<Record<Layer, Iri>> = {
  stated: '<urn:ontoloom:layer:stated>',
  mined: '<urn:ontoloom:layer:mined>',
  inferred: '<urn:ontoloom:layer:inferred>',
};

/** Reads a choice such as `stated,inferred`. No choice means all three. */
export function parseLayers(choice: string | undefined): Layer[] {
  const names = choice?.toLowerCase().match(/[^\s,]+/g) ?? LAYERS;
  const unknown = names.find((name) => !LAYERS.includes(name as Layer));
  if (unknown) {
    throw new Problem('invalid', `There is no layer "${unknown}". Choose from ${LAYERS.join(', ')}.`);
  }
  return LAYERS.filter((layer) => names.includes(layer));
}
