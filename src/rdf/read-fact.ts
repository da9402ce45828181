import { messageOf, Problem } from '../problems/problem.js';
import { RDF_MEDIA_TYPES } from './formats.js';
import { readRdf } from './read.js';
import type { Triple } from './term.js';

const EXAMPLE = 'Write one triple, such as: <https://example.org/ann> a schema:Person';

/** Reads one triple as people type it: Turtle, with no need for declarations or the final full stop. */
export async function readFact(text: string, prefixes: Readonly<Record<string, string>>): Promise<Triple> {
  const declarations = Object.entries(prefixes)
    .filter(([prefix]) => text.includes(`${prefix}:`))
    .map(([prefix, namespace]) => `PREFIX ${prefix}: <${namespace}> `);
  const statement = text.trimEnd().endsWith('.') ? text : `${text} .`;
  const { triples } = await readRdf(declarations.join('') + statement, RDF_MEDIA_TYPES.turtle, '').catch(
    (error: unknown) => {
      throw new Problem('invalid', `${messageOf(error)} ${EXAMPLE}`);
    },
  );
  const [triple, another] = triples;
  if (!triple || another) throw new Problem('invalid', EXAMPLE);
  return triple;
}
