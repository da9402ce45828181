/** Cuts F-logic into tokens, and reports errors at their line and column. */

import { Problem } from '../problems/problem.js';

export interface Token {
  readonly kind: 'name' | 'iri' | 'text' | 'language' | 'number' | 'symbol' | 'end';
  /** As written, but a keyword is a `symbol` in capitals, and a comparison has its usual spelling. */
  readonly text: string;
  readonly offset: number;
  readonly line: number;
}

const KEYWORDS = new Set(['FORALL', 'EXISTS', 'AND', 'OR', 'NOT']);
/** Enough of a token to find it in the text. */
const QUOTED_LENGTH = 40;

/** Comparisons as Prolog, SQL and C spell them. */
const SYNONYMS = new Map([
  ['=<', '<='],
  ['<>', '!='],
  ['==', '='],
]);

/** The first that matches wins. Curly quotes come with text that is pasted from a document. */
const SHAPES: readonly (readonly [Token['kind'] | 'space', RegExp])[] = [
  ['space', /\s+|(?:\/\/|#).*|\/\*[^]*?\*\//y],
  ['name', /[\p{L}_][\p{L}\p{N}_]*/uy],
  ['iri', /<[A-Za-z][\w+.-]*:[^\s<>"{}|\\^`]*>/y],
  ['text', /"[^"\\\n]*(?:\\.[^"\\\n]*)*"|'[^'\\\n]*(?:\\.[^'\\\n]*)*'|“[^”\n]*”/y],
  ['language', /@[A-Za-z]+(?:-[A-Za-z\d]+)*/y],
  ['number', /[+-]?\d+(?:\.\d+)?(?:[eE][+-]?\d+)?/y],
  ['symbol', /->>?|=>>?|<-|::|\^\^|[<>!=]=|=<(?![A-Za-z][\w+.-]*:)|<>|[<>=:;,.()[\]{}]/y],
];

export class Tokens {
  #position = 0;
  readonly #tokens: Token[] = [];

  constructor(readonly source: string) {
    let offset = 0;
    let line = 1;
    while (offset < source.length) {
      const { kind, text } = this.#readAt(offset, line);
      const keyword = text.toUpperCase();
      if (kind === 'space') line += text.split('\n').length - 1;
      else if (KEYWORDS.has(keyword)) this.#tokens.push({ kind: 'symbol', text: keyword, offset, line });
      else this.#tokens.push({ kind, text: SYNONYMS.get(text) ?? text, offset, line });
      offset += text.length;
    }
    this.#tokens.push({ kind: 'end', text: '', offset, line });
  }

  get next(): Token {
    return this.#tokens[this.#position]!;
  }

  /** Where the last token taken ends. */
  get offset(): number {
    const last = this.#tokens[this.#position - 1];
    return last ? last.offset + last.text.length : 0;
  }

  take(): Token {
    const token = this.next;
    if (token.kind !== 'end') this.#position++;
    return token;
  }

  isAt(...symbols: string[]): boolean {
    return this.next.kind === 'symbol' && symbols.includes(this.next.text);
  }

  /** Takes the next token if it is one of these. */
  accept<Text extends string>(...symbols: Text[]): Text | undefined {
    return this.isAt(...symbols) ? (this.take().text as Text) : undefined;
  }

  expect(symbol: string, wanted = `"${symbol}"`): void {
    if (!this.accept(symbol)) throw this.unexpected(wanted);
  }

  unexpected(wanted: string): Problem {
    const found =
      this.next.kind === 'end' ? 'the text ends' : `found ${this.next.text.slice(0, QUOTED_LENGTH)}`;
    return this.problem(this.next, `Expected ${wanted}, but ${found}.`);
  }

  problem({ offset, line }: Pick<Token, 'offset' | 'line'>, message: string): Problem {
    const column = offset - this.source.slice(0, offset).lastIndexOf('\n');
    return new Problem('invalid', `Line ${line}, column ${column}: ${message}`, { line, column });
  }

  #readAt(offset: number, line: number): { kind: Token['kind'] | 'space'; text: string } {
    for (const [kind, shape] of SHAPES) {
      shape.lastIndex = offset;
      const text = shape.exec(this.source)?.[0];
      if (text) return { kind, text };
    }
    const character = String.fromCodePoint(this.source.codePointAt(offset)!);
    const message = `"'“`.includes(character)
      ? 'This quotation is not closed on its line.'
      : `${JSON.stringify(character)} has no meaning here.`;
    throw this.problem({ offset, line }, message);
  }
}
