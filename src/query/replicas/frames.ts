/** Messages on a pipe: two lengths, a JSON head and a body of bytes. Node's own IPC takes twice as long. */
export interface Frame<Head> {
  readonly head: Head;
  readonly body: Buffer;
}

const LENGTHS_BYTES = 8;

export function encodeFrame(head: object, body = ''): Buffer {
  const json = JSON.stringify(head);
  const headBytes = Buffer.byteLength(json);
  const bodyBytes = Buffer.byteLength(body);
  const frame = Buffer.allocUnsafe(LENGTHS_BYTES + headBytes + bodyBytes);
  frame.writeUInt32LE(headBytes, 0);
  frame.writeUInt32LE(bodyBytes, 4);
  frame.write(json, LENGTHS_BYTES);
  frame.write(body, LENGTHS_BYTES + headBytes);
  return frame;
}

export class FrameReader<Head> {
  #chunks: Buffer[] = [];
  #length = 0;
  #needed = LENGTHS_BYTES;

  /** Gives the frames that a chunk completes. They may share its memory. */
  push(chunk: Buffer): Frame<Head>[] {
    this.#chunks.push(chunk);
    this.#length += chunk.length;
    if (this.#length < this.#needed) return [];

    const frames: Frame<Head>[] = [];
    let bytes = this.#chunks.length === 1 ? chunk : Buffer.concat(this.#chunks);
    for (this.#needed = sizeOf(bytes); bytes.length >= this.#needed; this.#needed = sizeOf(bytes)) {
      const bodyStart = LENGTHS_BYTES + bytes.readUInt32LE(0);
      const head = JSON.parse(bytes.toString('utf8', LENGTHS_BYTES, bodyStart)) as Head;
      frames.push({ head, body: bytes.subarray(bodyStart, this.#needed) });
      bytes = bytes.subarray(this.#needed);
    }
    this.#chunks = bytes.length > 0 ? [bytes] : [];
    this.#length = bytes.length;
    return frames;
  }
}

/** Of the first frame, as far as is known. */
function sizeOf(bytes: Buffer): number {
  return LENGTHS_BYTES + (bytes.length < LENGTHS_BYTES ? 0 : bytes.readUInt32LE(0) + bytes.readUInt32LE(4));
}
