/**
 * Loads Oxigraph with its heap grown in one step. Left alone it grows page by page, and each step sets
 * off a garbage collection, which makes loading three times as slow. Untouched pages cost no memory.
 */

import { createRequire } from 'node:module';
import type * as Oxigraph from 'oxigraph';

const HEAP_BYTES = 2 ** 30 + 2 ** 29;

interface Allocator {
  readonly __wbindgen_malloc: (bytes: number, alignment: number) => number;
  readonly __wbindgen_free: (address: number, bytes: number, alignment: number) => void;
}

type InstanceClass = new (...parameters: unknown[]) => { exports: Allocator };

/** The package does not export its instance, so it is caught as it is made. */
function load(): typeof Oxigraph {
  const { WebAssembly: wasm } = globalThis as unknown as { WebAssembly: { Instance: InstanceClass } };
  const { Instance } = wasm;
  wasm.Instance = class extends Instance {
    constructor(...parameters: unknown[]) {
      super(...parameters);
      const { __wbindgen_malloc: allocate, __wbindgen_free: free } = this.exports;
      free(allocate(HEAP_BYTES, 1), HEAP_BYTES, 1);
    }
  };
  try {
    return createRequire(import.meta.url)('oxigraph') as typeof Oxigraph;
  } finally {
    wasm.Instance = Instance;
  }
}

export const oxigraph = load();
