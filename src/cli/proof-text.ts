/** Writes a proof as numbered lines, each naming the lines that it follows from. */

import { shortForm } from '../rdf/short-form.js';
import type { Term } from '../rdf/term.js';

export interface PrintedStep {
  readonly triple: readonly string[];
  readonly rule?: string;
  readonly premises: readonly number[];
  /** Where it comes from, in words. */
  readonly origins: readonly string[];
}

export function proofText(
  steps: readonly PrintedStep[],
  prefixes?: Readonly<Record<string, string>>,
): string {
  const width = String(steps.length).length;
  const lines = steps.flatMap(({ triple, rule, premises, origins }, place) => {
    const from = premises.length > 0 ? ` from ${premises.map((premise) => premise + 1).join(', ')}` : '';
    const reasons = [...(rule ? [`follows${from} by ${rule.replace(/\s+/g, ' ')}`] : []), ...origins];
    return [
      `${String(place + 1).padStart(width)}. ${triple.map((term) => shortForm(term as Term, prefixes)).join(' ')}`,
      ...reasons.map((reason) => `${' '.repeat(width + 4)}${reason}`),
    ];
  });
  return lines.join('\n');
}
