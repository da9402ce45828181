/**
 * V8 lets a heap grow to four times its live size before it collects. That saves time in a small server, and
 * wastes hundreds of megabytes in a large one. The flag holds for the whole process, so a library must not set it.
 */

import { setFlagsFromString } from 'node:v8';

/** A little less than a million quads take. */
const LARGE_BYTES = 650e6;
const CHECK_MS = 1000;
export const THRIFTY_FLAG = '--heap-growing-percent=30';

export function collectSoonerOnceLarge(): void {
  const timer = setInterval(() => {
    if (process.memoryUsage.rss() < LARGE_BYTES) return;
    setFlagsFromString(THRIFTY_FLAG);
    clearInterval(timer);
  }, CHECK_MS).unref();
}
