/** How pages' bodies and readings are kept. */

import { promisify } from 'node:util';
import { brotliCompressSync, brotliDecompress, constants } from 'node:zlib';

/** Brotli's lowest quality packs HTML to a fifth, in less time than a trip to another thread takes. */
const FAST = { params: { [constants.BROTLI_PARAM_QUALITY]: constants.BROTLI_MIN_QUALITY } };

export function compress(content: Uint8Array | string): Uint8Array {
  return brotliCompressSync(content, FAST);
}

export const decompress: (packed: Uint8Array) => Promise<Buffer> = promisify(brotliDecompress);
