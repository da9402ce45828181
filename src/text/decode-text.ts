import { isUtf8 } from 'node:buffer';
import { decodeBuffer } from 'encoding-sniffer';

/** Bytes to text as browsers do it: a byte order mark, then the header's charset, then the document's own. */
export function decodeText(bytes: Uint8Array, charset?: string): string {
  return decodeBuffer(Buffer.from(bytes.buffer, bytes.byteOffset, bytes.byteLength), {
    transportLayerEncodingLabel: charset,
    defaultEncoding: isUtf8(bytes) ? 'utf-8' : 'windows-1252',
  });
}
