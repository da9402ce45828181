/** The built-in extractors and the operator's own, by name. */

import { pathToFileURL } from 'node:url';
import { messageOf, Problem } from '../../problems/problem.js';
import { BUILT_IN_EXTRACTORS } from '../built-in.js';
import type { Extractor } from '../extractor.js';

/** The graph with a page's own type and title goes by this name, as if an extractor had made it. */
export const OWN_FACTS = 'page';

/** The step that checks a page against the operator's shapes. */
export const SHAPES = 'shapes';

/** A name becomes part of its graphs' IRIs. */
const VALID_NAME = /^[a-z][\w-]*$/i;

export class Catalogue {
  readonly #loaders = new Map(Object.entries(BUILT_IN_EXTRACTORS));

  static async open(modulePaths: readonly string[]): Promise<Catalogue> {
    const catalogue = new Catalogue();
    for (const path of modulePaths) {
      const extractor = await importExtractor(path);
      if ([OWN_FACTS, SHAPES, ...catalogue.names].includes(extractor.name)) {
        throw new Problem(
          'invalid',
          `The extractor in ${path} needs another name: "${extractor.name}" is taken.`,
        );
      }
      catalogue.#loaders.set(extractor.name, async () => extractor);
    }
    return catalogue;
  }

  get names(): string[] {
    return [...this.#loaders.keys()];
  }

  /** The chosen extractors and all that they need, each after its needs. */
  async inOrder(chosen: readonly string[]): Promise<Extractor[]> {
    const ordered = new Map<string, Extractor>();
    const add = async (name: string, dependants: readonly string[]): Promise<void> => {
      if (ordered.has(name)) return;
      if (dependants.includes(name)) {
        throw new Problem('invalid', `Extractors need each other: ${[...dependants, name].join(' needs ')}.`);
      }
      const extractor = await this.#load(name);
      for (const need of extractor.needs ?? []) await add(need, [...dependants, name]);
      ordered.set(name, extractor);
    };
    const { names } = this;
    for (const name of chosen.toSorted((a, b) => names.indexOf(a) - names.indexOf(b))) await add(name, []);
    return [...ordered.values()];
  }

  #load(name: string): Promise<Extractor> {
    const load = this.#loaders.get(name);
    if (load) return load();
    throw new Problem('invalid', `There is no extractor "${name}". Choose from ${this.names.join(', ')}.`);
  }
}

async function importExtractor(path: string): Promise<Extractor> {
  let extractor: Partial<Extractor> | undefined;
  try {
    extractor = ((await import(pathToFileURL(path).href)) as { default?: Partial<Extractor> }).default;
  } catch (error) {
    const isUncompiled = (error as NodeJS.ErrnoException | null)?.code === 'ERR_UNKNOWN_FILE_EXTENSION';
    const cause = isUncompiled
      ? 'this Node runs only JavaScript. Compile it, and name the .js file.'
      : messageOf(error);
    throw new Problem('invalid', `The extractor module ${path} could not be loaded: ${cause}`);
  }
  const isNamed = typeof extractor?.name === 'string' && VALID_NAME.test(extractor.name);
  if (isNamed && typeof extractor?.version === 'number' && typeof extractor.page === 'function') {
    return extractor as Extractor;
  }
  throw new Problem(
    'invalid',
    `The default export of ${path} is no extractor. It needs a "name" of letters, digits and hyphens, a "version" number and a "page" function.`,
  );
}
