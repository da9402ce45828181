/** Reads the variables, names and values of one statement, and keeps its variables' scopes apart. */

import type { OntologyTerms, TermKind } from '../rdf/ontology-terms.js';
import type { Iri, Literal } from '../rdf/term.js';
import { datatypeOf, isLiteral, languageText, literal, localNameOf, valueOf } from '../rdf/term.js';
import { xsd } from '../rdf/vocabulary.js';
import type { Operand, Variable } from './syntax.js';
import { isVariable } from './syntax.js';
import type { Token, Tokens } from './tokens.js';

const ESCAPES: Readonly<Record<string, string>> = { n: '\n', r: '\r', t: '\t' };
const ADDRESS = /^[^\s<>"{}|\\^`]+$/;
/** The search for a like name takes time in step with this. */
const MAX_COMPARED_LENGTH = 100;

export class Operands {
  /** Where each variable first stands. */
  readonly places = new Map<Variable, Token>();
  /** The outermost scope also holds the variables that nothing declares. */
  readonly #scopes = [new Map<string, Variable>()];

  constructor(
    private readonly tokens: Tokens,
    private readonly terms: OntologyTerms,
  ) {}

  /** Reads `A, B, C` after a quantifier. They stay in scope until `leave`. */
  declare(): Variable[] {
    const scope = new Map<string, Variable>();
    do {
      const token = this.tokens.next;
      if (token.kind !== 'name') throw this.tokens.unexpected('a variable');
      if (scope.has(token.text)) throw this.tokens.problem(token, `${token.text} is declared twice.`);
      scope.set(token.text, this.fresh(token.text, this.tokens.take()));
    } while (this.tokens.accept(','));
    this.#scopes.push(scope);
    return [...scope.values()];
  }

  leave(): void {
    this.#scopes.pop();
  }

  fresh(name: string, token: Token): Variable {
    let variable: Variable = `?${name}`;
    for (let number = this.places.size; this.places.has(variable); number++) variable = `?${name}_${number}`;
    this.places.set(variable, token);
    return variable;
  }

  /** `kind` is what the position calls for, which decides between `Publication` and `publication`. */
  read(kind?: TermKind): Operand {
    const token = this.tokens.next;
    if (token.kind === 'name') return this.resolve(this.tokens.take(), kind);
    if (token.kind === 'iri') return this.#readIri();
    if (token.kind === 'text') return this.#readText();
    if (token.kind !== 'number') {
      throw this.tokens.unexpected(kind ? `a ${kind}` : 'a variable, name or value');
    }
    const { text } = this.tokens.take();
    if (/e/i.test(text)) return literal(text, xsd('double'));
    return literal(text, xsd(text.includes('.') ? 'decimal' : 'integer'));
  }

  resolve(token: Token, kind?: TermKind): Operand {
    const name = token.text;
    if (name === '_') return this.fresh('any', token);
    const declared = this.#scopes.findLast((scope) => scope.has(name))?.get(name);
    if (declared) return declared;
    if (name === 'true' || name === 'false') return literal(name, xsd('boolean'));

    const term = this.terms.find(name, kind) ?? this.terms.find(name);
    const isCapitals = name === name.toUpperCase() && name !== name.toLowerCase();
    // In `R[lastName->>Name]`, Name is far likelier an undeclared variable than the attribute `name`.
    const looksLikeVariable =
      isCapitals || (term?.kind === 'property' && kind !== 'property' && !this.tokens.isAt('['));
    if (term && (!looksLikeVariable || localNameOf(term.iri) === name)) return term.iri;
    if (isCapitals) {
      const variable = this.fresh(name, token);
      this.#scopes[0]!.set(name, variable);
      return variable;
    }
    throw this.tokens.problem(
      token,
      `The ontology has no ${kind ?? 'name'} "${name}". ${this.#advice(name, kind)}`,
    );
  }

  /** Quoted text names an object where it is an address, as in page annotations. */
  asObject(operand: Operand): Iri | Variable | undefined {
    if (isVariable(operand) || !isLiteral(operand)) return operand;
    const address = valueOf(operand);
    return datatypeOf(operand) === xsd('string') && ADDRESS.test(address)
      ? this.terms.expand(address)
      : undefined;
  }

  #advice(name: string, kind: TermKind | undefined): string {
    if (Object.hasOwn(this.terms.prefixes, name) && this.tokens.isAt(':')) {
      return `Put a prefixed name in angle brackets: <${name}:…>.`;
    }
    const nearest = this.terms.nearest(name.slice(0, MAX_COMPARED_LENGTH), kind);
    const question = nearest ? `Did you mean "${nearest}"? ` : '';
    return `${question}Declare a variable with FORALL or EXISTS, and put text in quotes.`;
  }

  #readIri(): Iri {
    const token = this.tokens.next;
    if (token.kind !== 'iri') throw this.tokens.unexpected('a name in angle brackets, such as <xsd:date>');
    const name = this.tokens.take().text.slice(1, -1);
    const expanded = /^(?:mailto|tel):/.test(name) ? (token.text as Iri) : this.terms.expand(name);
    if (expanded) return expanded;
    throw this.tokens.problem(token, `The prefix of ${token.text} is unknown. Write the whole IRI.`);
  }

  #readText(): Literal {
    const quoted = this.tokens.take().text.slice(1, -1);
    const text = quoted.replace(/\\(u[\da-fA-F]{4}|.)/g, (_, escape: string) =>
      escape.length > 1 ? String.fromCharCode(parseInt(escape.slice(1), 16)) : (ESCAPES[escape] ?? escape),
    );
    if (this.tokens.next.kind === 'language') return languageText(text, this.tokens.take().text.slice(1));
    return this.tokens.accept('^^') ? literal(text, this.#readIri()) : literal(text);
  }
}
