import { readFile } from 'node:fs/promises';
import { buffer } from 'node:stream/consumers';
import { messageOf, Problem } from '../problem.js';

/** A file's text, or for `-` that of standard input. */
export async function readText(path: string): Promise<string> {
  const { decodeText } = await import('../decode-text.js');
  const bytes = await (path === '-' ? buffer(process.stdin) : readFile(path)).catch((error: unknown) => {
    throw new Problem('invalid', `Cannot read ${path}: ${messageOf(error)}`);
  });
  return decodeText(bytes);
}
