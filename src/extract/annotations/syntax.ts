/**
 * Parses the value of an `onto` attribute. The language is that of Ontobroker (Fensel, Decker, Erdmann and
 * Studer, 1998), with several statements to an attribute:
 *
 *     statement = object [":" name] ["[" name "=" object {";" name "=" object} "]"]
 *               | name "(" object "," object {"," object} ")"
 */

import { quote } from '../../rdf/repair.js';

export interface Token {
  /** A `word` stands bare, `quoted` text in quotes, and a `bracketed` name in angle brackets. */
  readonly kind: 'word' | 'quoted' | 'bracketed' | 'symbol' | 'end';
  readonly text: string;
  readonly offset: number;
}

export interface Description {
  readonly subject: Token;
  readonly className: Token | undefined;
  readonly attributes: readonly { readonly name: Token; readonly value: Token }[];
}

export interface Relationship {
  readonly name: Token;
  readonly objects: readonly Token[];
}

/** What is wrong with a statement, and where in the attribute. */
export class Mistake {
  constructor(
    readonly message: string,
    readonly offset: number,
  ) {}
}

/** Word processors curl quotes. A hyphen belongs to a word unless it begins an arrow, and a dot unless it comes last. */
const TOKEN =
  /"([^"]*)"|'([^']*)'|[“„]([^“”„]*)[”“]|‘([^‘’]*)’|<([^<>\s]*)>|((?:[\p{L}\p{M}\p{N}_+@]|-(?!>)|\.(?!\s*(?:;|$)))+)|->>?|\S/gu;

const ASSIGNMENTS = new Set(['=', '->', '->>']);

/** A statement that does not parse becomes a mistake, and the others still count. */
export function parseStatements(text: string): (Description | Relationship | Mistake)[] {
  return new StatementParser(text).parseAll();
}

function tokenOf(match: RegExpExecArray): Token {
  const offset = match.index;
  const quoted = match[1] ?? match[2] ?? match[3] ?? match[4];
  if (quoted !== undefined) return { kind: 'quoted', text: quoted, offset };
  if (match[5] !== undefined) return { kind: 'bracketed', text: match[5], offset };
  return { kind: match[6] === undefined ? 'symbol' : 'word', text: match[0], offset };
}

class StatementParser {
  readonly #tokens: readonly Token[];
  #position = 0;

  constructor(text: string) {
    this.#tokens = [
      ...Array.from(text.matchAll(TOKEN), tokenOf),
      { kind: 'end', text: '', offset: text.length },
    ];
  }

  get #next(): Token {
    return this.#tokens[this.#position]!;
  }

  parseAll(): (Description | Relationship | Mistake)[] {
    const statements: (Description | Relationship | Mistake)[] = [];
    while (this.#next.kind !== 'end') {
      if (this.#accept(';')) continue;
      const start = this.#position;
      try {
        const statement = this.#statement();
        // F-logic ends a statement with a full stop, and so do its writers' annotations.
        this.#accept('.');
        if (!this.#isAtStatementEnd()) this.#fail('";" between two statements');
        statements.push(statement);
      } catch (error) {
        if (!(error instanceof Mistake)) throw error;
        statements.push(error);
        this.#skipStatementAt(start);
      }
    }
    return statements;
  }

  #statement(): Description | Relationship {
    const first = this.#object();
    if (first.kind !== 'quoted' && this.#accept('(')) return { name: first, objects: this.#objects() };
    const className = this.#accept(':') ? this.#name('the name of a class') : undefined;
    const attributes = this.#accept('[') ? this.#attributes() : [];
    if (!className && attributes.length === 0) this.#fail('":" and a class, or "[" and attributes');
    return { subject: first, className, attributes };
  }

  #attributes(): Description['attributes'] {
    const attributes = [];
    for (;;) {
      const name = this.#name('the name of an attribute');
      if (this.#next.kind !== 'symbol' || !ASSIGNMENTS.has(this.#next.text)) this.#fail('"=" and a value');
      this.#position++;
      attributes.push({ name, value: this.#object() });
      const isSeparated = this.#accept(';') || this.#accept(',');
      if (this.#accept(']')) return attributes;
      if (!isSeparated) this.#fail('";" or "]" (text of several words needs quotes)');
    }
  }

  #objects(): Token[] {
    const objects = [this.#object()];
    while (this.#accept(',')) objects.push(this.#object());
    if (objects.length < 2) this.#fail('"," and a second object');
    if (!this.#accept(')')) this.#fail('"," or ")"');
    return objects;
  }

  #object(): Token {
    if (this.#next.kind === 'symbol' || this.#next.kind === 'end') {
      this.#fail('page, tag, href, body or a value');
    }
    return this.#tokens[this.#position++]!;
  }

  #name(expected: string): Token {
    if (this.#next.kind !== 'word' && this.#next.kind !== 'bracketed') this.#fail(expected);
    return this.#tokens[this.#position++]!;
  }

  /** Goes on to the next `;` outside square brackets. A bracket that is never closed hides none. */
  #skipStatementAt(start: number): void {
    for (this.#position = start; !this.#isAtStatementEnd(); this.#position++) {
      if (!this.#isSymbol('[')) continue;
      const opening = this.#position++;
      while (this.#next.kind !== 'end' && !this.#isSymbol('[') && !this.#isSymbol(']')) this.#position++;
      if (!this.#isSymbol(']')) this.#position = opening;
    }
  }

  #isAtStatementEnd(): boolean {
    return this.#next.kind === 'end' || this.#isSymbol(';');
  }

  #isSymbol(symbol: string): boolean {
    return this.#next.kind === 'symbol' && this.#next.text === symbol;
  }

  #accept(symbol: string): boolean {
    if (!this.#isSymbol(symbol)) return false;
    this.#position++;
    return true;
  }

  #fail(expected: string): never {
    const { kind, text, offset } = this.#next;
    throw new Mistake(`Expected ${expected}, but found ${kind === 'end' ? 'the end' : quote(text)}.`, offset);
  }
}
