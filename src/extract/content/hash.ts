/** FNV-1a, cut to 30 bits so that hashes stay small integers, which make quick map keys. */
export const EMPTY_HASH = 0x011c9dc5;

export function mix(hash: number, code: number): number {
  return Math.imul(hash ^ code, 0x01000193) & 0x3fffffff;
}

export function hashText(text: string): number {
  let hash = EMPTY_HASH;
  for (let index = 0; index < text.length; index++) hash = mix(hash, text.charCodeAt(index));
  return hash;
}
