/** A graph as one compressed value. Workers pack it, so the main thread only compares and stores. */
import { hash } from 'node:crypto';
import { constants, deflateRawSync, inflateRawSync } from 'node:zlib';
import { fromLine, toLine, toSortedLines } from './lines.js';
import type { Triple } from './term.js';

/** Why a guess was made. */
export interface Evidence {
  readonly triple: Triple;
  /** From 0 to 1. */
  readonly confidence: number;
  readonly sentence?: string;
}

export interface PackedGraph {
  readonly size: number;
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
    digest: hash('sha256', text + rows, 'base64url'),
    triples: packText(text),
    evidence: evidence.length > 0 ? packText(rows) : null,
  };
}

export function unpackLines(packed: Uint8Array): string[] {
  const text = unpackText(packed);
  return text === '' ? [] : text.split('\n');
}

export function unpackTriples(graph: Pick<PackedGraph, 'triples'>): Triple[] {
  return unpackLines(graph.triples).map(fromLine);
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

export function unpackText(packed: Uint8Array): string {
  return inflateRawSync(packed).toString();
}
