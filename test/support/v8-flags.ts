/** A test's threads end too soon to repay V8's costliest optimising, which takes a quarter of a server's start. */
export const SHORT_LIVED = [
  '--no-turbo-inlining',
  '--single-threaded-gc',
  ...(process.version.startsWith('v20.') ? ['--interrupt-budget=1000000'] : []),
];
