/** The hashes that the shipped models are keyed on. A change here means training them again. */

/** FNV-1a over UTF-16 code units, cut to 30 bits so that V8 never boxes it. */
export function hashText(text: string): number {
  let hash = 0x811c9dc5 | 0;
  for (let index = 0; index < text.length; index++) {
    hash = Math.imul(hash ^ text.charCodeAt(index), 0x01000193);
  }
  return combine(hash, text.length);
}

/** One hash from two, where order matters. */
export function combine(first: number, second: number): number {
  const mixed = Math.imul(Math.imul(first, 0x2c1b3c6d) ^ second, 0x85ebca6b);
  return (mixed ^ (mixed >>> 15)) & 0x3fffffff;
}
