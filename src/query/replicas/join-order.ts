/**
 * Makes a join start from its rarest pattern. Oxigraph has no statistics: to it `?s a schema:Article` and
 * `?s schema:name "Ada"` are equally selective, and it starts from the one that is written first. So the
 * matches of each such anchor are counted, and the common ones are rewritten as a path with an empty
 * alternative, which means the same but is estimated to be larger.
 *
 * The inside of OPTIONAL is planned as if nothing were bound, and then run for each row outside.
 * It should start from that row, so its common anchors are made to look larger than any pattern.
 */

import { LRUCache } from 'lru-cache';
import { Draft } from '../draft.js';
import type { Token } from '../tokens.js';

/** Starting from fewer matches than this is never slow. Their count is not kept, since it is quickly made. */
const FEW = 50;
/** Counting stops here, after some milliseconds. */
const MANY = 10_000;
/** A query with more is machine-made, and counting would be its main cost. */
const MAX_ANCHORS = 12;
/** An outdated count costs time, and never changes an answer. */
const COUNT_LIFE_MILLIS = 60_000;

const NOTHING = '<urn:ontoloom:nothing>';
const LITERAL = /\s*("(?:[^"\\\n]|\\.)+"(?:@[\w-]+|\^\^(?:<[^>]*>|[\w-]*:\w+))?|'[^'\\\n]+'|\d+\b)/y;
/** In SPARQL 1.2's reified triples and annotations, a predicate cannot be a path. */
const REIFICATION = /<<|\{\||~\s*[?$<_]/;

/** A predicate with a constant object. */
interface Anchor {
  readonly predicate: Token;
  readonly text: string;
  readonly isOptional: boolean;
}

export class JoinOrder {
  readonly #counts = new LRUCache<string, number>({ max: 1000, ttl: COUNT_LIFE_MILLIS, ttlResolution: 0 });

  /** `countRows` runs a query that selects one number. */
  constructor(private readonly countRows: (query: string) => number) {}

  improve(text: string): string {
    const query = new Draft(text);
    const anchors = anchorsOf(query);
    const hasChoice = anchors.length > 1 || anchors[0]?.isOptional;
    if (!hasChoice || anchors.length > MAX_ANCHORS || REIFICATION.test(text)) return text;

    const prologue = text.slice(0, query.tokens[0]?.start);
    const counted = anchors.map((anchor) => ({ ...anchor, count: this.#count(prologue, anchor) }));
    const least = Math.min(...counted.filter(({ isOptional }) => !isOptional).map(({ count }) => count));
    for (const { predicate, isOptional, count } of counted) {
      if (count <= FEW || (!isOptional && count === least)) continue;
      const written = text.slice(predicate.start, predicate.end);
      query.replace(predicate, `(${written}|${NOTHING}${isOptional ? '+' : ''})`);
    }
    return query.toString();
  }

  #count(prologue: string, { text }: Anchor): number {
    const query = `${prologue} SELECT (COUNT(*) AS ?n) { SELECT ?s { ?s ${text} } LIMIT ${MANY} }`;
    const count = this.#counts.get(query) ?? this.countRows(query);
    if (count > FEW && !this.#counts.has(query)) this.#counts.set(query, count);
    return count;
  }
}

function anchorsOf(query: Draft): Anchor[] {
  const { tokens, text } = query;
  const anchors: Anchor[] = [];
  let position = tokens.findIndex((token) => token.text === '{');
  // A CONSTRUCT's first group is its template, even when it is its pattern too.
  if (tokens[0]?.text === 'CONSTRUCT') position = query.closerOf(position);

  let optionalEnd = -1;
  for (position++; position > 0 && position < tokens.length; position++) {
    const [previous, predicate, next] = [tokens[position - 1]!, tokens[position]!, tokens[position + 1]];
    if (predicate.text === '(') position = query.closerOf(position);
    if (previous.text === 'OPTIONAL') optionalEnd = Math.max(optionalEnd, query.closerOf(position));
    if (!isName(predicate) && predicate.text !== 'A') continue;
    const gap = text.slice(previous.end, predicate.start).trim();
    const followsSubject = gap === '' && (previous.kind === 'variable' || previous.text === '[');
    if (!followsSubject && (!gap.endsWith(';') || gap.includes('#'))) continue;

    LITERAL.lastIndex = predicate.end;
    const isNameNext = next && isName(next) && text.slice(predicate.end, next.start).trim() === '';
    const object = isNameNext ? next.text : LITERAL.exec(text)?.[1];
    if (object) {
      anchors.push({
        predicate,
        text: `${text.slice(predicate.start, predicate.end)} ${object}`,
        isOptional: position < optionalEnd,
      });
    }
  }
  return anchors;
}

function isName({ kind, text }: Token): boolean {
  return kind === 'iri' || (kind === 'name' && !text.startsWith('_:'));
}
