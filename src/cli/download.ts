import { createWriteStream } from 'node:fs';
import { rename, rm } from 'node:fs/promises';
import { pipeline } from 'node:stream/promises';
import type { Command } from 'commander';
import type { RequestOptions } from './client.js';
import { withClient } from './connect.js';

/** Streams a reply to a file, or without one to standard output. */
export function download(
  command: Command,
  path: string,
  { query, accept, output }: Pick<RequestOptions, 'query'> & { accept: string; output?: string },
): Promise<void> {
  return withClient(command, async (client) => {
    const { body } = await client.send('GET', path, {
      query,
      headers: { accept, 'accept-encoding': 'identity' },
    });
    if (output) await writeWhole(output, body!);
    else await pipeline(body!, process.stdout, { end: false });
  });
}

/** A failed export leaves an earlier file of that name as it was. */
async function writeWhole(file: string, content: AsyncIterable<Uint8Array>): Promise<void> {
  const unfinished = `${file}.unfinished`;
  try {
    await pipeline(content, createWriteStream(unfinished));
    await rename(unfinished, file);
  } finally {
    await rm(unfinished, { force: true });
  }
}
