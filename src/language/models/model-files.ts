/** The files under `data/language`, which `bench/train/language.ts` writes. */

import { readFileSync } from 'node:fs';
import { brotliDecompressSync } from 'node:zlib';
import { packagePath } from '../../package/package-path.js';

export function modelPath(name: string): string {
  return packagePath(`data/language/${name}.br`);
}

export function readModelBytes(name: string): ArrayBuffer {
  return new Uint8Array(brotliDecompressSync(readFileSync(modelPath(name)))).buffer;
}

export function readModelText(name: string): string {
  return new TextDecoder().decode(readModelBytes(name));
}

/** Puts off loading until the first call, and keeps the result. */
export function lazily<Value>(load: () => Value): () => Value {
  let value: Value | undefined;
  return () => (value ??= load());
}
