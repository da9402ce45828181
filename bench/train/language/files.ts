import { writeFileSync } from 'node:fs';
import { brotliCompressSync } from 'node:zlib';
import { modelPath } from '../../../dist/language/models/model-files.js';

export function writeModel(name: string, content: string | Uint8Array | Int8Array | Uint16Array): void {
  const packed = brotliCompressSync(content);
  writeFileSync(modelPath(name), packed);
  console.log(`${name}: ${Math.round(packed.length / 1024)} KB`);
}
