/** The operator's SHACL shapes. A page that violates one gets a diagnostic, and keeps its facts. */

import { Problem } from '../problems/problem.js';
import { patternFault } from '../problems/syntax-faults.js';
import { RDF_MEDIA_TYPES } from '../rdf/formats.js';
import { readRdf } from '../rdf/read.js';
import { shortForm } from '../rdf/short-form.js';
import type { Term, Triple } from '../rdf/term.js';
import { isLiteral, valueOf } from '../rdf/term.js';
import { PREFIXES, rdf } from '../rdf/vocabulary.js';
import type { Documents } from '../store/documents.js';

const COUNTS = /^(?:min|max|qualifiedMin|qualifiedMax)(?:Count|Length)$/;
const LISTS = /^(?:in|and|or|xone|languageIn|ignoredProperties|alternativePath)$/;

export class Shapes {
  constructor(private readonly parts: { documents: Documents }) {}

  async list(): Promise<string[]> {
    return (await this.parts.documents.list('shapes')).map(({ name }) => name);
  }

  /** As Turtle. */
  async get(name: string): Promise<string> {
    const shapes = await this.parts.documents.find('shapes', name);
    if (!shapes) throw notFound(name);
    return shapes.text;
  }

  /** A running server then checks the kept pages again. */
  async put(name: string, turtle: string): Promise<void> {
    const { triples } = await readRdf(turtle, RDF_MEDIA_TYPES.turtle, 'urn:ontoloom:shapes:');
    if (!triples.some(([, predicate]) => predicate.startsWith(`<${PREFIXES.sh}`))) {
      throw new Problem(
        'invalid',
        `This Turtle holds no SHACL shape: it uses no property of ${PREFIXES.sh}.`,
      );
    }
    const lists = new Set<Term>([
      rdf('nil'),
      ...triples.flatMap(([node, key]) => (key === rdf('first') ? node : [])),
    ]);
    for (const triple of triples) {
      const fault = faultOf(triple, triples, lists);
      if (fault) throw new Problem('invalid', `${shortForm(triple[1])} ${shortForm(triple[2])} ${fault}.`);
    }
    await this.parts.documents.put('shapes', { name, mediaType: RDF_MEDIA_TYPES.turtle, text: turtle });
  }

  async delete(name: string): Promise<void> {
    if (!(await this.parts.documents.delete('shapes', name))) throw notFound(name);
  }
}

/** What is wrong with a constraint, such that it would fail on every page or check nothing. */
function faultOf(
  [shape, key, value]: Triple,
  triples: readonly Triple[],
  lists: ReadonlySet<Term>,
): string | undefined {
  const name = key.startsWith(PREFIXES.sh, 1) ? valueOf(key).slice(PREFIXES.sh.length) : '';
  if (LISTS.test(name)) return lists.has(value) ? undefined : 'must be a list in round brackets';
  if (COUNTS.test(name)) {
    return isLiteral(value) && /^\+?\d+$/.test(valueOf(value)) ? undefined : 'must be a whole number';
  }
  if (name !== 'pattern') return undefined;
  if (!isLiteral(value)) return 'must be a text in quotes';
  const flags = triples.find(([node, other]) => node === shape && other === `<${PREFIXES.sh}flags>`)?.[2];
  const fault = patternFault(valueOf(value), flags ? valueOf(flags) : '');
  return fault && `is not a regular expression: ${fault}`;
}

function notFound(name: string): Problem {
  return new Problem('not-found', `There are no shapes named "${name}".`);
}
