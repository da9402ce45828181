/** V8's settings for extraction, where each core has a worker and nearly all that a page needs dies with it. */

/** A page's whole tree fits, so it dies young instead of being copied. */
const SEMI_SPACE_MB = 32;

export const V8_FLAGS: readonly string[] = [
  `--min-semi-space-size=${SEMI_SPACE_MB}`,
  `--max-semi-space-size=${SEMI_SPACE_MB}`,
  // One object of a page that is made in the old generation would keep the whole tree alive.
  '--no-allocation-site-pretenuring',
  // A walk over a tree meets five kinds of node, one more than V8 would tell apart.
  '--max-valid-polymorphic-map-count=8',
  // V8 counts on idle cores for collecting and compiling. Left to itself, it spent half of a worker's time there.
  '--single-threaded-gc',
  '--max-inlined-bytecode-size=60',
  '--max-inlined-bytecode-size-cumulative=100',
  '--max-inlined-bytecode-size-absolute=300',
  // Later versions lack this flag, and have a cheaper compiler for code that is only warm.
  ...(process.version.startsWith('v20.') ? ['--interrupt-budget=600000'] : []),
];
