/**
 * A recursive-descent parser for one statement, in the part of F-logic (Kifer, Lausen and Wu) that
 * Ontobroker made its query language:
 *
 *     statement = ["FORALL" variables] [formula] ["<-" formula] "."
 *     formula   = all {"OR" all}
 *     all       = unit {("AND" | ",") unit}
 *     unit      = "NOT" unit | "EXISTS" variables formula | "(" formula ")"
 *               | operand comparator operand | name "(" molecule "," molecule ")" | molecule
 *     molecule  = operand [(":" | "::") operand] ["[" attribute {";" attribute} "]"]
 *     attribute = operand ("->>" | "->" | "=" | "=>>" | "=>") (molecule | "{" molecule {"," molecule} "}")
 */

import type { Problem } from '../problems/problem.js';
import type { OntologyTerms } from '../rdf/ontology-terms.js';
import type { Iri } from '../rdf/term.js';
import { rdf, rdfs } from '../rdf/vocabulary.js';
import { Operands } from './operands.js';
import type { Formula, Operand, Variable } from './syntax.js';
import { isNumber, isPlainText, isVariable } from './syntax.js';
import type { Token, Tokens } from './tokens.js';

export interface Statement {
  readonly start: Token;
  readonly variables: readonly Variable[];
  readonly head: Formula | undefined;
  readonly body: Formula | undefined;
  /** An error that points at a variable, whose name opens the message. */
  problemWith(variable: Variable, complaint: string): Problem;
}

const MAX_NESTING = 50;

export function parseStatement(tokens: Tokens, terms: OntologyTerms): Statement {
  return new StatementParser(tokens, terms).parse();
}

class StatementParser {
  readonly #operands: Operands;
  #depth = 0;
  #isInBody = false;

  constructor(
    private readonly tokens: Tokens,
    private readonly terms: OntologyTerms,
  ) {
    this.#operands = new Operands(tokens, terms);
  }

  parse(): Statement {
    const { tokens } = this;
    const start = tokens.next;
    const variables = tokens.accept('FORALL') ? this.#operands.declare() : [];
    const head = tokens.isAt('<-') ? undefined : this.#formula();
    this.#isInBody = true;
    const body = tokens.accept('<-') && this.#formula();
    if (tokens.next.kind !== 'end') tokens.expect('.', body ? 'AND, OR or a full stop' : '"<-"');

    const problemWith = (variable: Variable, complaint: string): Problem => {
      const token = this.#operands.places.get(variable)!;
      return tokens.problem(token, `${token.text} ${complaint}`);
    };
    return { start, variables, head, body, problemWith };
  }

  #formula(): Formula {
    const parts = [this.#all()];
    while (this.tokens.accept('OR')) parts.push(this.#all());
    return join('or', parts);
  }

  #all(): Formula {
    const parts = [this.#nested(() => this.#unit())];
    while (this.tokens.accept('AND', ',')) parts.push(this.#nested(() => this.#unit()));
    return join('and', parts);
  }

  #unit(): Formula {
    if (this.tokens.accept('NOT')) return { kind: 'not', part: this.#nested(() => this.#unit()) };
    if (this.tokens.accept('EXISTS')) {
      this.#operands.declare();
      const formula = this.#formula();
      this.#operands.leave();
      return formula;
    }
    if (this.tokens.accept('(')) {
      const formula = this.#formula();
      this.tokens.expect(')', 'AND, OR or ")"');
      return formula;
    }
    return this.#atom();
  }

  #atom(): Formula {
    const { tokens } = this;
    const start = tokens.next;
    const left = start.kind === 'name' ? this.#leadingName(tokens.take()) : this.#operands.read();
    const comparator = tokens.accept('=', '!=', '<', '<=', '>', '>=');
    if (comparator) return { kind: 'comparison', comparator, left, right: this.#operands.read() };

    const parts: Formula[] = [];
    if (tokens.accept('(')) {
      const subject = this.#object(tokens.next, this.#molecule(parts));
      tokens.expect(',');
      this.#value(subject, this.#object(start, left), parts);
      tokens.expect(')');
    } else if (tokens.isAt(':', '::', '[')) {
      this.#describe(this.#object(start, left), parts);
    } else {
      throw tokens.unexpected('":", "::", "[" or a comparison');
    }
    return join('and', parts);
  }

  #leadingName(name: Token): Operand {
    return this.#operands.resolve(name, this.tokens.isAt('(') ? 'property' : undefined);
  }

  /** Gives the molecule's object, and adds what it says of it to `parts`. */
  #molecule(parts: Formula[]): Operand {
    const start = this.tokens.next;
    const operand = this.#operands.read();
    if (!this.tokens.isAt(':', '::', '[')) return operand;
    const object = this.#object(start, operand);
    this.#nested(() => this.#describe(object, parts));
    return object;
  }

  #describe(subject: Iri | Variable, parts: Formula[]): void {
    const { tokens } = this;
    const link = tokens.accept(':', '::');
    if (link) {
      const type = this.#object(tokens.next, this.#operands.read('class'));
      parts.push({
        kind: 'pattern',
        pattern: [subject, link === ':' ? rdf('type') : rdfs('subClassOf'), type],
      });
    }
    if (!tokens.accept('[')) return;
    do this.#attribute(subject, parts);
    while (tokens.accept(';', ',') && !tokens.isAt(']'));
    tokens.expect(']', '";" or "]"');
  }

  #attribute(subject: Iri | Variable, parts: Formula[]): void {
    const { tokens } = this;
    const property = this.#object(tokens.next, this.#operands.read('property'));
    if (tokens.accept('=>>', '=>')) {
      const type = this.#object(tokens.next, this.#operands.read('class'));
      parts.push({ kind: 'signature', pattern: [subject, property, type] });
      return;
    }
    if (!tokens.accept('->>', '->', '=')) throw tokens.unexpected('"->>" or "=>>"');
    const isSet = tokens.accept('{');
    do this.#value(subject, property, parts);
    while (isSet && tokens.accept(','));
    if (isSet) tokens.expect('}', '"," or "}"');
  }

  #value(subject: Iri | Variable, property: Iri | Variable, parts: Formula[]): void {
    const start = this.tokens.next;
    const written = this.#molecule(parts);
    const isLink = !isVariable(property) && this.terms.get(property)?.values === 'resources';
    const value = (isLink && this.#operands.asObject(written)) || written;
    // These match more than one term: text in any language, a number in any spelling.
    if (this.#isInBody && (isPlainText(value) || isNumber(value))) {
      const found = this.#operands.fresh('value', start);
      parts.push(
        { kind: 'pattern', pattern: [subject, property, found] },
        { kind: 'comparison', comparator: '=', left: found, right: value },
      );
    } else {
      parts.push({ kind: 'pattern', pattern: [subject, property, value] });
    }
  }

  #object(start: Token, operand: Operand): Iri | Variable {
    const object = this.#operands.asObject(operand);
    if (object) return object;
    throw this.tokens.problem(start, 'Only a variable, a name or a URL can stand here, not a value.');
  }

  #nested<Result>(read: () => Result): Result {
    if (++this.#depth > MAX_NESTING) {
      throw this.tokens.problem(
        this.tokens.next,
        `This is nested over ${MAX_NESTING} deep. Write it flatter.`,
      );
    }
    const result = read();
    this.#depth--;
    return result;
  }
}

function join(kind: 'and' | 'or', parts: readonly Formula[]): Formula {
  if (parts.length === 1) return parts[0]!;
  return { kind, parts: parts.flatMap((part) => (part.kind === kind ? part.parts : part)) };
}
