import { readFile } from 'node:fs/promises';
import { buffer } from 'node:stream/consumers';
import { messageOf, Problem } from '../problems/problem.js';

/** A file's bytes, or for `-` those of standard input. */
export function readBytes(path: string): Promise<Buffer> {
  return (path === '-' ? buffer(process.stdin) : readFile(path)).catch((error: unknown) => {
    throw new Problem('invalid', `Cannot read ${path}: ${messageOf(error)}`);
  });
}

export async function readText(path: string): Promise<string> {
  const { decodeText } = await import('../text/decode-text.js');
  return decodeText(await readBytes(path));
}
