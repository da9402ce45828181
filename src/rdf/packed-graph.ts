/** A graph as one compressed value. Workers pack it, so the main thread only compares and stores. */

import { createHash, hash } from 'node:crypto';
import { constants, deflateRawSync, inflateRawSync } from 'node:zlib';
import { fromLine, toLine, toSortedLines } from './lines.js';
import type { Triple } from './term.js';

const LINE_BREAK = 0x0a;
const SPACE = 0x20;
/** Above the length of an ordinary line. */
const BYTES_PER_WEIGHT = 300;

/** Why a guess was made. */
export interface Evidence {
  readonly triple: Triple;
  /** From 0 to 1. */
  readonly confidence: number;
  readonly sentence?: string;
}

export interface PackedGraph {
  readonly size: number;
  /** What it counts for against the size limit. */
  readonly weight: number;
  /** Equal for equal triples and evidence. */
  readonly digest: string;
  /** Sorted N-Triples, compressed. */
  readonly triples: Uint8Array;
  readonly evidence: Uint8Array | null;
}

export function packGraph(triples: Iterable<Triple>, evidence: readonly Evidence[] = []): PackedGraph {
  const lines = toSortedLines(triples);
  const text = lines.join('\n');
  const rows = JSON.stringify(evidence.map((item) => [toLine(item.triple), item.confidence, item.sentence]));
  return {
    size: lines.length,
    weight: weightOf(lines.length, text),
    digest: hash('sha256', text + rows, 'base64url'),
    triples: packText(text),
    evidence: evidence.length > 0 ? packText(rows) : null,
  };
}

/** Of so many triples with that text: their number, or more if they are long. */
export function weightOf(size: number, text: string): number {
  return Math.max(size, Math.floor(Buffer.byteLength(text) / BYTES_PER_WEIGHT));
}

export function unpackLines(packed: Uint8Array): string[] {
  const text = unpackText(packed);
  return text === '' ? [] : text.split('\n');
}

/** Nothing if they are damaged. */
export function tryUnpackLines(packed: Uint8Array): string[] | undefined {
  try {
    return unpackLines(packed);
  } catch {
    return undefined;
  }
}

/** Whether it still holds what was packed. Deflate has no checksum, so damage may unpack without an error. */
export function isSound({ digest, triples, evidence }: Omit<PackedGraph, 'size'>): boolean {
  try {
    const rows = evidence ? inflate(evidence) : '[]';
    return createHash('sha256').update(inflate(triples)).update(rows).digest('base64url') === digest;
  } catch {
    return false;
  }
}

export function unpackTriples(graph: Pick<PackedGraph, 'triples'>): Triple[] {
  return unpackLines(graph.triples).map(fromLine);
}

/** Only the triples with one of these predicates. The others never become text, which a large graph needs. */
export function unpackTriplesWith(
  graph: Pick<PackedGraph, 'triples'>,
  predicates: ReadonlySet<string>,
): Triple[] {
  const bytes = inflate(graph.triples);
  const triples: Triple[] = [];
  for (let start = 0; start < bytes.length;) {
    const lineBreak = bytes.indexOf(LINE_BREAK, start);
    const end = lineBreak < 0 ? bytes.length : lineBreak;
    const afterSubject = bytes.indexOf(SPACE, start) + 1;
    const predicate = bytes.toString('utf8', afterSubject, bytes.indexOf(SPACE, afterSubject));
    if (predicates.has(predicate)) triples.push(fromLine(bytes.toString('utf8', start, end)));
    start = end + 1;
  }
  return triples;
}

export function unpackEvidence(graph: Pick<PackedGraph, 'evidence'>): Evidence[] {
  if (!graph.evidence) return [];
  const rows = JSON.parse(unpackText(graph.evidence)) as [string, number, string | null][];
  return rows.map(([line, confidence, sentence]) => ({
    triple: fromLine(line),
    confidence,
    sentence: sentence ?? undefined,
  }));
}

export function packText(text: string): Uint8Array {
  return deflateRawSync(text, { level: constants.Z_BEST_SPEED });
}

/** Packed lines take about this many times as much room once they are unpacked. */
const USUAL_PACKING_RATIO = 12;

/** Zlib's usual buffer is many times a small graph's size, and the allocator keeps tens of megabytes of that garbage. */
function inflate(packed: Uint8Array): Buffer {
  const expectedBytes = constants.Z_MIN_CHUNK + packed.length * USUAL_PACKING_RATIO;
  return inflateRawSync(packed, { chunkSize: Math.min(expectedBytes, constants.Z_DEFAULT_CHUNK) });
}

export function unpackText(packed: Uint8Array): string {
  return inflate(packed).toString();
}

/** The first line of a packed text that starts so. The others are not decoded. */
export function unpackLine(packed: Uint8Array, opening: string): string | undefined {
  const bytes = inflate(packed);
  const wanted = Buffer.from(opening);
  for (let start = 0; start < bytes.length;) {
    const lineBreak = bytes.indexOf(LINE_BREAK, start);
    const end = lineBreak < 0 ? bytes.length : lineBreak;
    if (wanted.equals(bytes.subarray(start, start + wanted.length))) {
      return bytes.toString('utf8', start, end);
    }
    start = end + 1;
  }
  return undefined;
}
