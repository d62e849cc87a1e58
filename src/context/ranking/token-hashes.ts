/** Digits are a fourth class, which needs no name. */
const [OTHER, LOWER, UPPER] = [0, 1, 2];
const CLASS_OF_BYTE = Uint8Array.from({ length: 256 }, (_, byte) => {
  const character = String.fromCharCode(byte);
  return [/[a-z]/, /[A-Z]/, /\d/].findIndex((pattern) => pattern.test(character)) + 1;
});
/** Looked up once: in a `vm` context, such as Jest's, reading a global for every byte is slow. */
const { imul } = Math;
const LOWER_CASE_BIT = 0x20;
const HASH_PRIME = 0x9e3779b1 | 0;

/** A window encodes the character classes of a byte and the next two bytes, in two bits each. */
const WINDOWS = 64;
const LOOKAHEAD_BYTES = 2;
/** Indexed by window: all bits set if the token continues after the first byte, otherwise 0. */
const CONTINUATION_MASKS = Int32Array.from({ length: WINDOWS }, (_, window) =>
  continuesToken(window >> 4, (window >> 2) & 3, window & 3) ? -1 : 0,
);
/** Indexed by window: 1 if the first byte ends a token. */
const TOKEN_END_FLAGS = CONTINUATION_MASKS.map((mask, window) => (mask === 0 && window >> 4 !== OTHER ? 1 : 0));

function continuesToken(current: number, next: number, afterNext: number): boolean {
  if (current !== UPPER) return current !== OTHER && next === current;
  // The last capital letter of `ISOString` starts the next token.
  return next === LOWER || (next === UPPER && afterNext !== LOWER);
}

/**
 * Tokenizes `content` like `splitIdentifierTokens`, writes the token hashes to `hashes`, and returns their count. Uses
 * lookup tables instead of branches, because token boundaries defeat branch prediction.
 */
export function hashTokens(content: Buffer, hashes: Int32Array): number {
  const [classes, continuationMasks, tokenEndFlags] = [CLASS_OF_BYTE, CONTINUATION_MASKS, TOKEN_END_FLAGS];
  const end = content.length | 0;
  let tokenCount = 0;
  let hash = 0;
  let window = 0;
  let byte = 0;
  let next = 0;
  for (let index = 0; index < end + LOOKAHEAD_BYTES; index++) {
    const afterNext = index < end ? (content[index] as number) : 0;
    window = ((window << 2) | (classes[afterNext] as number)) & (WINDOWS - 1);
    hash = hashByte(hash, byte);
    hashes[tokenCount] = hash;
    tokenCount = (tokenCount + (tokenEndFlags[window] as number)) | 0;
    hash &= continuationMasks[window] as number;
    byte = next;
    next = afterNext;
  }
  return tokenCount;
}

export function hashWord(word: string): number {
  return Buffer.from(word).reduce(hashByte, 0);
}

export function hashPair(first: number, second: number): number {
  return imul(imul(first, 31) + second + 1, HASH_PRIME);
}

/** Case-insensitive. The large multiplier spreads even a short word over the high bits. */
function hashByte(hash: number, byte: number): number {
  return imul(hash ^ (byte | LOWER_CASE_BIT), HASH_PRIME);
}
