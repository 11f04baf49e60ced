// The scheme of docs/dice.md. It is written apart from rules/dice.py, so that each checks the other.

import { hmac, sha256 } from "./sha256.js";

const LAP = 2 ** 32;
const STRING_OR_NUMBER = /"[^"\\]*(?:\\.[^"\\]*)*"|-?\d[\d.eE+-]*/g;

const bytesOf = (text) => new TextEncoder().encode(text);
export const hex = (bytes) => [...bytes].map((byte) => byte.toString(16).padStart(2, "0")).join("");

export async function fingerprint(text) {
  return hex(await sha256(bytesOf(text)));
}

export function turnKey(secret, salts) {
  return hmac(bytesOf(secret), bytesOf([...salts].sort().join("\n")));
}

export async function dieFace(key, name, index, sides) {
  if (!Number.isInteger(sides) || sides < 1 || sides > LAP) throw new RangeError(`No die has ${sides} sides.`);
  for (let attempt = 0; ; attempt++) {
    const digest = await hmac(key, bytesOf(`${name}#${index}#${attempt}`));
    const number = new DataView(digest.buffer).getUint32(0);
    if (number < LAP - (LAP % sides)) return (number % sides) + 1;
  }
}

/** The hash of a record's text, and that of its details or else null. */
export async function hashesOf(text) {
  const { shash: _, sdetails: details, ...covered } = marked(text);
  return {
    record: await fingerprint(written(covered)),
    details: details ? await fingerprint(written(details)) : null,
  };
}

export function canonical(text) {
  return written(marked(text));
}

/** JSON with "s" before each string and key, and each number as its own digits after "n".
 * JavaScript's numbers would round a long integer, and write some fractions in another way. */
function marked(text) {
  const mark = (token) => (token.startsWith('"') ? `"s${token.slice(1)}` : `"n${token}"`);
  return JSON.parse(text.replace(STRING_OR_NUMBER, mark));
}

function written(value) {
  if (typeof value === "string") {
    return value.startsWith("s") ? JSON.stringify(value.slice(1)) : numeral(value.slice(1));
  }
  if (Array.isArray(value)) return `[${value.map(written).join(",")}]`;
  if (value === null || typeof value === "boolean") return String(value);
  const pairs = Object.keys(value).sort(byCodePoint).map((key) => `${written(key)}:${written(value[key])}`);
  return `{${pairs.join(",")}}`;
}

function numeral(digits) {
  if (/^-?\d+$/.test(digits)) return BigInt(digits).toString();
  return Number.isInteger(Number(digits)) ? BigInt(Number(digits)).toString() : digits;
}

/** JavaScript's own order is by UTF-16 unit, which puts an emoji before a full-width letter. */
function byCodePoint(one, other) {
  let at = 0;
  while (at < one.length && one[at] === other[at]) at++;
  return (one.codePointAt(at) ?? -1) - (other.codePointAt(at) ?? -1);
}
