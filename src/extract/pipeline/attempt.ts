/** One extractor's turn. One that fails costs only its own output, which becomes `keep`. */

import type { Diagnostic } from '../../problems/diagnostic.js';
import type { Facts, Keep, LoadDocument } from '../extractor.js';
import { failureOf, stepFailure } from './report.js';

/** The pipeline's line to whoever watches over it. */
export interface Supervisor {
  readonly loadDocument: LoadDocument;
  /** Extractors that had to be stopped in an earlier attempt at this job, each with the reason. */
  readonly stopped: Readonly<Record<string, Diagnostic>>;
  /** Announces the extractor that is about to run, or the pipeline's own work by `OWN_FACTS`. */
  begin(step: string): void;
}

/** What the extractors that have had their turn hand on to those that need them. */
export class Findings {
  readonly #byExtractor = new Map<string, unknown>();

  note(extractor: string, findings: unknown): void {
    this.#byExtractor.set(extractor, findings);
  }

  readonly of = <Found>({ name }: { readonly name: string }): Found | undefined =>
    this.#byExtractor.get(name) as Found | undefined;
}

export async function attempt<Result>(
  name: string,
  supervisor: Supervisor,
  work: () => Promise<Result>,
): Promise<Result | Keep> {
  if (Object.hasOwn(supervisor.stopped, name)) {
    return { keep: true, diagnostics: [supervisor.stopped[name]!] };
  }
  supervisor.begin(name);
  try {
    return await work();
  } catch (error) {
    const { code, message } = failureOf(error);
    return { keep: true, diagnostics: [stepFailure(name, code, message)] };
  }
}

export function isKeep(result: Facts | Keep | undefined): result is Keep {
  return (result as Partial<Keep> | undefined)?.keep === true;
}
