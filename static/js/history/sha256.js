// SHA-256 and HMAC, as in FIPS 180-4 and RFC 2104. Browsers withhold their own from a page served over plain HTTP.

const PRIMES = [];
for (let number = 2; PRIMES.length < 64; number++) {
  if (PRIMES.every((prime) => number % prime)) PRIMES.push(number);
}
const fraction = (root) => Math.floor((root % 1) * 2 ** 32);
const START = PRIMES.slice(0, 8).map((prime) => fraction(Math.sqrt(prime)));
const ROUNDS = PRIMES.map((prime) => fraction(Math.cbrt(prime)));
const BLOCK = 64;

const rotate = (word, bits) => (word >>> bits) | (word << (32 - bits));

function padded(bytes) {
  const blocks = new Uint8Array(Math.ceil((bytes.length + 9) / BLOCK) * BLOCK);
  blocks.set([...bytes, 0x80]);
  const view = new DataView(blocks.buffer);
  view.setUint32(blocks.length - 4, bytes.length * 8);
  return view;
}

function compress(state, message, offset) {
  const words = Uint32Array.from({ length: 64 }, (_, i) => (i < 16 ? message.getUint32(offset + 4 * i) : 0));
  for (let i = 16; i < 64; i++) {
    const [far, near] = [words[i - 15], words[i - 2]];
    words[i] = words[i - 16] + words[i - 7]
      + (rotate(far, 7) ^ rotate(far, 18) ^ (far >>> 3)) + (rotate(near, 17) ^ rotate(near, 19) ^ (near >>> 10));
  }
  let [a, b, c, d, e, f, g, h] = state;
  for (let i = 0; i < 64; i++) {
    const first = h + (rotate(e, 6) ^ rotate(e, 11) ^ rotate(e, 25)) + ((e & f) ^ (~e & g)) + ROUNDS[i] + words[i];
    const second = (rotate(a, 2) ^ rotate(a, 13) ^ rotate(a, 22)) + ((a & b) ^ (a & c) ^ (b & c));
    [a, b, c, d, e, f, g, h] = [(first + second) | 0, a, b, c, (d + first) | 0, e, f, g];
  }
  return [a, b, c, d, e, f, g, h].map((word, i) => (state[i] + word) | 0);
}

/** Takes and returns arrays of bytes. */
export function sha256(bytes) {
  const message = padded(bytes);
  let state = START;
  for (let offset = 0; offset < message.byteLength; offset += BLOCK) state = compress(state, message, offset);
  return state.flatMap((word) => [24, 16, 8, 0].map((shift) => (word >>> shift) & 0xff));
}

export function hmac(key, bytes) {
  const short = key.length > BLOCK ? sha256(key) : key;
  const masked = (mask) => Array.from({ length: BLOCK }, (_, i) => (short[i] ?? 0) ^ mask);
  return sha256([...masked(0x5c), ...sha256([...masked(0x36), ...bytes])]);
}

export const toHex = (bytes) => bytes.map((byte) => byte.toString(16).padStart(2, "0")).join("");
export const fromHex = (hex) => hex.match(/../g).map((pair) => parseInt(pair, 16));
