/**
 * The HTML standard's tokenizer, for a document that is in memory whole. It feeds parse5's tree builder.
 * parse5's own tokenizer streams, and so visits each character through a state machine; this one jumps
 * with `indexOf` over text, attribute values, comments and scripts, which are most of a page.
 */

import { decodeHTML, decodeHTMLAttribute } from 'entities/decode';
import type { TokenHandler } from 'parse5';
import { Token, Tokenizer, TokenizerMode } from 'parse5';
import type { Name } from './names.js';
import { nameAt } from './names.js';

const { TokenType } = Token;

/** The tree builder says through its own tokenizer how the text that follows is to be read. */
type TreeBuilder = TokenHandler & {
  readonly tokenizer: Pick<Tokenizer, 'state' | 'inForeignNode'>;
};

const SLASH = 0x2f;
const EQUALS = 0x3d;
const GREATER_THAN = 0x3e;
const EXCLAMATION_MARK = 0x21;
const QUESTION_MARK = 0x3f;
const QUOTE = 0x22;
const APOSTROPHE = 0x27;

/** Which ASCII characters are white space, or end a name or a value. */
const SPACE = 1;
const ENDS_VALUE = 2;
const ENDS_TAG_NAME = 4;
const ENDS_ATTRIBUTE_NAME = 8;
const LETTER = 16;
const ENDS_ALL = ENDS_VALUE | ENDS_TAG_NAME | ENDS_ATTRIBUTE_NAME;
const TRAITS = Uint8Array.from({ length: 128 }, (_, code) => {
  const character = String.fromCharCode(code);
  if (' \t\n\f'.includes(character)) return SPACE | ENDS_ALL;
  if (code === GREATER_THAN) return ENDS_ALL;
  if (code === SLASH) return ENDS_TAG_NAME | ENDS_ATTRIBUTE_NAME;
  if (code === EQUALS) return ENDS_ATTRIBUTE_NAME;
  return /[a-z]/i.test(character) ? LETTER : 0;
});

const COMMENT_END = /--!?>/g;
const SCRIPT_LANDMARK = /<!--|-->|<\/?script[ \t\n\f/>]/gi;

export class HtmlTokenizer {
  /** Where the last tag began and ended. */
  tagStart = 0;
  position = 0;
  readonly #source: string;
  readonly #builder: TreeBuilder;
  readonly #isXhtml: boolean;

  /** `source` has no carriage returns or null characters. In XHTML, any element may close itself. */
  constructor(source: string, builder: TreeBuilder, isXhtml: boolean) {
    this.#source = source;
    this.#builder = builder;
    this.#isXhtml = isXhtml;
  }

  run(): void {
    const source = this.#source;
    while (this.position < source.length) {
      const start = this.#nextMarkup();
      if (start > this.position) this.#text(decode(source.slice(this.position, start)));
      this.position = start;
      if (start < source.length) this.#markup();
    }
    this.#builder.onEof({ type: TokenType.EOF, location: null });
  }

  #nextMarkup(): number {
    const source = this.#source;
    for (let at = source.indexOf('<', this.position); at >= 0; at = source.indexOf('<', at + 1)) {
      const next = source.charCodeAt(at + 1);
      if (traitsOf(next) & LETTER || next === EXCLAMATION_MARK || next === QUESTION_MARK) return at;
      if (next === SLASH && at + 2 < source.length) return at;
    }
    return source.length;
  }

  #markup(): void {
    const source = this.#source;
    const start = this.position;
    this.tagStart = start;
    if (this.#traitsAt(start + 1) & LETTER) return this.#startTag();
    if (source.charCodeAt(start + 1) === SLASH) {
      if (this.#traitsAt(start + 2) & LETTER) return this.#endTag();
      const text = this.#takeUntil('>', start + 2);
      return text === '' ? undefined : this.#comment(text);
    }
    if (source.startsWith('<!--', start)) return this.#comment(this.#takeComment());
    if (source.startsWith('<![CDATA[', start) && (this.#isXhtml || this.#builder.tokenizer.inForeignNode)) {
      return this.#text(this.#takeUntil(']]>', start + '<![CDATA['.length));
    }
    const text = this.#takeUntil('>', source[start + 1] === '?' ? start + 1 : start + 2);
    if (/^doctype/i.test(text)) this.#doctype(`<!${text}>`);
    else this.#comment(text);
  }

  #startTag(): void {
    const token = this.#takeTag(TokenType.START_TAG, this.position + 1);
    if (!token) return;
    const { tagName } = token;
    const { tokenizer } = this.#builder;
    this.#builder.onStartTag(token);
    const mode = tokenizer.state;
    tokenizer.state = TokenizerMode.DATA;
    if (this.#isXhtml && token.selfClosing && !token.ackSelfClosing) {
      this.#builder.onEndTag({ ...token, type: TokenType.END_TAG, attrs: [] });
    } else if (mode !== TokenizerMode.DATA) {
      const start = this.position;
      const end = mode === TokenizerMode.SCRIPT_DATA ? this.#scriptEnd() : this.#rawTextEnd(tagName);
      const text = this.#source.slice(start, end);
      this.#text(mode === TokenizerMode.RCDATA ? decode(text) : text);
      this.position = end;
    }
  }

  #endTag(): void {
    const token = this.#takeTag(TokenType.END_TAG, this.position + 2);
    if (token) this.#builder.onEndTag(token);
  }

  /** Nothing when the document ends inside the tag. */
  #takeTag(type: Token.TagToken['type'], nameStart: number): Token.TagToken | undefined {
    const source = this.#source;
    const { text: tagName, tagID } = this.#takeName(nameStart, ENDS_TAG_NAME);
    const attrs: Token.Attribute[] = [];
    let selfClosing = false;
    while (this.position < source.length) {
      const code = source.charCodeAt(this.position);
      if (code === GREATER_THAN) {
        this.position++;
        return { type, tagName, tagID, selfClosing, ackSelfClosing: false, attrs, location: null };
      }
      selfClosing = code === SLASH;
      if (selfClosing || this.#traitsAt(this.position) & SPACE) this.position++;
      else {
        const name = this.#takeName(this.position, ENDS_ATTRIBUTE_NAME).text;
        attrs.push({ name, value: this.#takeValue() });
      }
    }
    return undefined;
  }

  /** The first character belongs to the name whatever it is. */
  #takeName(start: number, ending: number): Name {
    const source = this.#source;
    const { length } = source;
    let hash = source.charCodeAt(start);
    let end = start + 1;
    for (; end < length; end++) {
      const code = source.charCodeAt(end);
      if (traitsOf(code) & ending) break;
      hash = (hash * 31 + code) & 0xffffff;
    }
    this.position = end;
    return nameAt(source, start, end, hash);
  }

  #takeValue(): string {
    const source = this.#source;
    const equals = this.#afterSpace(this.position);
    if (source.charCodeAt(equals) !== EQUALS) return '';
    const start = this.#afterSpace(equals + 1);
    const first = source.charCodeAt(start);
    let value: string;
    if (first === QUOTE || first === APOSTROPHE) {
      value = this.#takeUntil(first === QUOTE ? '"' : "'", start + 1);
    } else {
      this.position = start;
      while (this.position < source.length && !(this.#traitsAt(this.position) & ENDS_VALUE)) this.position++;
      value = source.slice(start, this.position);
    }
    return value.includes('&') ? decodeHTMLAttribute(value) : value;
  }

  #takeComment(): string {
    const start = this.position + '<!--'.length;
    if (this.#source.startsWith('>', start) || this.#source.startsWith('->', start)) {
      this.#takeUntil('>', start);
      return '';
    }
    COMMENT_END.lastIndex = start;
    const end = COMMENT_END.exec(this.#source);
    this.position = end ? COMMENT_END.lastIndex : this.#source.length;
    return end ? this.#source.slice(start, end.index) : this.#source.slice(start).replace(/(?:--!|--?)$/, '');
  }

  #takeUntil(delimiter: string, start: number): string {
    const end = this.#source.indexOf(delimiter, start);
    this.position = end < 0 ? this.#source.length : end + delimiter.length;
    return this.#source.slice(start, end < 0 ? undefined : end);
  }

  /** Inside `<!--`, a script may write a whole script element, whose end tag does not end it. */
  #scriptEnd(): number {
    const source = this.#source;
    const firstEnd = this.#rawTextEnd('script');
    if (!source.slice(this.position, firstEnd).includes('<!--')) return firstEnd;
    let escapes = 0;
    SCRIPT_LANDMARK.lastIndex = this.position;
    for (let found = SCRIPT_LANDMARK.exec(source); found; found = SCRIPT_LANDMARK.exec(source)) {
      const [landmark] = found;
      if (landmark === '<!--') {
        escapes ||= 1;
        // Its own dashes may be those of `-->`.
        SCRIPT_LANDMARK.lastIndex -= 2;
      } else if (landmark === '-->') escapes = 0;
      else if (landmark[1] !== '/') escapes &&= 2;
      else if (escapes === 2) escapes = 1;
      else return found.index;
    }
    return source.length;
  }

  #rawTextEnd(tagName: string): number {
    const source = this.#source;
    if (tagName === 'plaintext') return source.length;
    for (let at = source.indexOf('<', this.position); at >= 0; at = source.indexOf('<', at + 1)) {
      const nameEnd = at + 2 + tagName.length;
      const mayEnd = source.charCodeAt(at + 1) === SLASH && this.#traitsAt(nameEnd) & ENDS_TAG_NAME;
      if (mayEnd && source.slice(at + 2, nameEnd).toLowerCase() === tagName) return at;
    }
    return source.length;
  }

  /** The tree builder treats leading white space apart; after that, it makes no difference. */
  #text(text: string): void {
    let spaces = 0;
    while (spaces < text.length && traitsOf(text.charCodeAt(spaces)) & SPACE) spaces++;
    if (spaces > 0) {
      const chars = text.slice(0, spaces);
      this.#builder.onWhitespaceCharacter({ type: TokenType.WHITESPACE_CHARACTER, chars, location: null });
    }
    if (spaces < text.length) {
      this.#builder.onCharacter({ type: TokenType.CHARACTER, chars: text.slice(spaces), location: null });
    }
  }

  /** A page has one, so it is left to parse5. */
  #doctype(markup: string): void {
    const handler: Pick<TokenHandler, 'onDoctype' | 'onEof'> = {
      onDoctype: (token) => this.#builder.onDoctype(token),
      onEof: () => undefined,
    };
    new Tokenizer({}, handler as TokenHandler).write(markup, true);
  }

  #comment(data: string): void {
    this.#builder.onComment({ type: TokenType.COMMENT, data, location: null });
  }

  #afterSpace(start: number): number {
    let end = start;
    while (this.#traitsAt(end) & SPACE) end++;
    return end;
  }

  #traitsAt(position: number): number {
    return position < this.#source.length ? traitsOf(this.#source.charCodeAt(position)) : 0;
  }
}

function traitsOf(code: number): number {
  return code < 128 ? TRAITS[code]! : 0;
}

function decode(text: string): string {
  return text.includes('&') ? decodeHTML(text) : text;
}
