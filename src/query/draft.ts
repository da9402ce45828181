import { PREFIXES } from '../rdf/vocabulary.js';
import { tooIntricate } from './limits.js';
import type { Token } from './tokens.js';
import { tokenize } from './tokens.js';

/** Far beyond what people write, and well within the engine's stack. */
const MAX_NESTING = 100;
const ABSOLUTE = /^[a-z][a-z\d+.-]*:/i;

/** A query's tokens, what its prologue declares, and the changes to make to its text. */
export class Draft {
  /** Those after the prologue. */
  readonly tokens: readonly Token[];
  readonly words = new Set<string>();
  readonly prefixes = new Map<string, string>();
  #base: string | undefined;
  /** For the position of each opening bracket, that of the closing one. */
  readonly #closers = new Map<number, number>();
  readonly #edits: { start: number; end: number; text: string }[] = [];

  constructor(
    readonly text: string,
    base?: string,
  ) {
    this.#base = base && URL.parse(base)?.href;
    const tokens = tokenize(text);
    const isRelative = (token: Token): boolean => token.kind === 'iri' && !ABSOLUTE.test(token.text.slice(1));
    if (this.#base && tokens.some(isRelative)) this.insert(0, `BASE <${this.#base}> `);
    this.tokens = tokens.slice(this.#readPrologue(tokens));
    const open: number[] = [];
    this.tokens.forEach(({ kind, text: word }, position) => {
      if (kind !== 'word') return;
      this.words.add(word);
      if ('{(['.includes(word) && open.push(position) > MAX_NESTING) throw tooIntricate();
      if ('})]'.includes(word)) this.#closers.set(open.pop() ?? -1, position);
    });
  }

  #readPrologue(tokens: readonly Token[]): number {
    for (let position = 0; ;) {
      const [keyword, first, second] = [tokens[position], tokens[position + 1], tokens[position + 2]];
      if (keyword?.text === 'PREFIX' && first && second) {
        this.prefixes.set(first.text.slice(0, -1), this.addressOf(second));
        position += 3;
      } else if (keyword?.text === 'BASE' && first) {
        this.#base = this.addressOf(first);
        position += 2;
      } else if (keyword?.text === 'VERSION') position += 1;
      else return position;
    }
  }

  /** The position of the bracket that closes the one at a position. */
  closerOf(position: number): number {
    return this.#closers.get(position) ?? this.tokens.length;
  }

  /** The position of the first such word between two positions and outside any brackets there, or else `end`. */
  findOutside(word: string, start: number, end: number): number {
    for (let position = start; position < end; position = (this.#closers.get(position) ?? position) + 1) {
      if (this.tokens[position]?.text === word) return position;
    }
    return end;
  }

  /** What an IRI or a prefixed name stands for. */
  addressOf({ kind, text }: Pick<Token, 'kind' | 'text'>): string {
    if (kind === 'iri') {
      const address = text.slice(1, -1);
      return !this.#base || ABSOLUTE.test(address)
        ? address
        : (URL.parse(address, this.#base)?.href ?? address);
    }
    const colon = text.indexOf(':');
    const prefix = text.slice(0, colon);
    return (
      (this.prefixes.get(prefix) ?? usualNamespace(prefix) ?? '') + text.slice(colon + 1).replaceAll('\\', '')
    );
  }

  replace({ start, end }: Pick<Token, 'start' | 'end'>, text: string): void {
    this.#edits.push({ start, end, text });
  }

  insert(offset: number, text: string): void {
    this.replace({ start: offset, end: offset }, text);
  }

  toString(): string {
    let result = '';
    let copied = 0;
    for (const { start, end, text } of this.#edits.sort((a, b) => a.start - b.start || a.end - b.end)) {
      result += this.text.slice(copied, start) + text;
      copied = end;
    }
    return result + this.text.slice(copied);
  }
}

export function usualNamespace(prefix: string): string | undefined {
  return Object.hasOwn(PREFIXES, prefix) ? PREFIXES[prefix as keyof typeof PREFIXES] : undefined;
}
