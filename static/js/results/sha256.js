// SHA-256 (FIPS 180-4) and HMAC (RFC 2104) on byte arrays.
// Browsers give WebCrypto only to secure pages, so a portal on plain HTTP needs the long way.

const BLOCK = 64;

const PRIMES = [];
for (let number = 2; PRIMES.length < 64; number++) {
  if (PRIMES.every((prime) => number % prime)) PRIMES.push(number);
}
const fraction = (root) => Math.floor((root % 1) * 2 ** 32);
const START = PRIMES.slice(0, 8).map((prime) => fraction(Math.sqrt(prime)));
const ROUNDS = PRIMES.map((prime) => fraction(Math.cbrt(prime)));

const turned = (word, bits) => (word >>> bits) | (word << (32 - bits));

function padded(bytes) {
  const all = new Uint8Array(Math.ceil((bytes.length + 9) / BLOCK) * BLOCK);
  all.set(bytes);
  all[bytes.length] = 0x80;
  const view = new DataView(all.buffer);
  view.setBigUint64(all.length - 8, BigInt(bytes.length) * 8n);
  return view;
}

function schedule(view, offset) {
  const words = new Uint32Array(64);
  for (let i = 0; i < 16; i++) words[i] = view.getUint32(offset + 4 * i);
  for (let i = 16; i < 64; i++) {
    const far = words[i - 15];
    const near = words[i - 2];
    const farMix = turned(far, 7) ^ turned(far, 18) ^ (far >>> 3);
    const nearMix = turned(near, 17) ^ turned(near, 19) ^ (near >>> 10);
    words[i] = words[i - 16] + farMix + words[i - 7] + nearMix;
  }
  return words;
}

function compressed(state, words) {
  let working = state;
  for (let i = 0; i < 64; i++) {
    const [a, b, c, d, e, f, g, h] = working;
    const choice = (e & f) ^ (~e & g);
    const majority = (a & b) ^ (a & c) ^ (b & c);
    const first = h + (turned(e, 6) ^ turned(e, 11) ^ turned(e, 25)) + choice + ROUNDS[i] + words[i];
    const second = (turned(a, 2) ^ turned(a, 13) ^ turned(a, 22)) + majority;
    working = [(first + second) >>> 0, a, b, c, (d + first) >>> 0, e, f, g];
  }
  return state.map((word, i) => (word + working[i]) >>> 0);
}

function digestByHand(bytes) {
  const view = padded(bytes);
  let state = START;
  for (let offset = 0; offset < view.byteLength; offset += BLOCK) {
    state = compressed(state, schedule(view, offset));
  }
  const digest = new DataView(new ArrayBuffer(32));
  state.forEach((word, i) => digest.setUint32(4 * i, word));
  return digest.buffer;
}

export async function sha256(bytes) {
  const { subtle } = crypto;
  return new Uint8Array(subtle ? await subtle.digest("SHA-256", bytes) : digestByHand(bytes));
}

export async function hmac(key, bytes) {
  const block = new Uint8Array(BLOCK);
  block.set(key.length > BLOCK ? await sha256(key) : key);
  const keyed = (pad, rest) => sha256(Uint8Array.from([...block.map((byte) => byte ^ pad), ...rest]));
  return keyed(0x5c, await keyed(0x36, bytes));
}
