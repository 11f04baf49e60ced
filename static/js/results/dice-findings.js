// What a turn's record proves, and where it, the page and the reader's own evidence disagree.
// A finding is { tone, code, ...values }; templates/embeds/dice_findings.html has each code's words.

import { dieFace, fingerprint, hashesOf, turnKey } from "./dice-scheme.js";

const FORMAT = 1;

const good = (code, values) => ({ tone: "success", code, ...values });
const aside = (code, values) => ({ tone: "info", code, ...values });
const doubt = (code, values) => ({ tone: "warning", code, ...values });
const fault = (code, values) => ({ tone: "error", code, ...values });

const NEW_SECRETS = ["rewritten", "restored", "imported"];
const hasNote = (record, note) => record.events.some(({ code }) => code === `play.note.${note}`);
const idOf = ({ name, index }) => `${name}#${index}`;
const placeOf = (die) => ({ name: die.name, number: die.index + 1, element: die.element });

/**
 * `text` and `previousText` are this turn's record.json and the one before, or null.
 * `page` is what the reader sees: { game, turn, figures, dice }.
 * `reader` is what they bring: { commitment, receipts } as pasted, and `kept` receipts.
 */
export async function examine(text, previousText, page, reader) {
  try {
    const record = JSON.parse(text);
    if (record.format !== FORMAT) return [fault("unreadable")];
    if (record.game !== page.game || record.turn !== page.turn) return [fault("other_turn")];
    return [
      ...(await onDice(record, page.dice)),
      await onCommitment(record),
      ...(await onChain(record, previousText)),
      await onHash(record, text, page.figures),
      ...onForum(record, reader.commitment),
      ...onReceipts(record, reader),
      ...(record.seeded ? [doubt("seeded")] : []),
    ];
  } catch {
    // A forged record can be broken in any way.
    return [fault("unreadable")];
  }
}

function diceOf(rolls) {
  return rolls.flatMap(({ name, sides, faces, first = 0, given = [] }) =>
    faces.map((face, at) => ({ name, sides, face, index: first + at, isGiven: given.includes(first + at) })),
  );
}

async function onDice(record, shown) {
  const key = await turnKey(record.secret, record.seeded ? [] : record.salts.map(({ salt }) => salt));
  const rollsIn = (events) => events.flatMap(({ rolls = [] }) => rolls);
  const open = diceOf([...record.rolls, ...rollsIn(record.events)]);
  const recorded = [...open, ...diceOf(rollsIn(record.details?.events ?? []))];
  const onPage = new Map(shown.map((die) => [idOf(die), die]));
  const forgery =
    (await firstForged(key, recorded, "forged_in_record", onPage)) ??
    // A player's or the GM's page also has secret dice, which only the key can vouch for.
    (await firstForged(key, shown, "forged_on_page", onPage)) ??
    firstMisdescribed(recorded, shown) ??
    firstNotShown(open, onPage);

  const given = shown.filter((die) => die.isGiven);
  const count = shown.length - given.length;
  const verdict = forgery ?? (count ? good("dice", { count }) : aside("no_dice"));
  return given.length ? [verdict, doubt("given", { dice: given })] : [verdict];
}

async function firstForged(key, dice, code, onPage) {
  for (const die of dice.filter(({ isGiven }) => !isGiven)) {
    const found = await dieFace(key, die.name, die.index, die.sides);
    if (found !== die.face) return fault(code, { ...placeOf(onPage.get(idOf(die)) ?? die), stated: die.face, found });
  }
  return null;
}

function firstMisdescribed(recorded, shown) {
  const known = new Map(recorded.map((die) => [idOf(die), die]));
  const differs = (die, twin) => twin && ["face", "sides", "isGiven"].some((part) => die[part] !== twin[part]);
  const odd = [...shown, ...recorded].find((die) => differs(die, known.get(idOf(die))));
  return odd && fault("misdescribed", placeOf(odd));
}

function firstNotShown(open, onPage) {
  const absent = open.find((die) => !onPage.has(idOf(die)));
  return absent && fault("not_shown", placeOf(absent));
}

async function onCommitment({ secret, commitment: hash }) {
  return (await fingerprint(secret)) === hash ? good("commitment", { hash }) : fault("bad_commitment", { hash });
}

async function onHash(record, text, figures) {
  const hashes = await hashesOf(text);
  if (hashes.record !== record.hash) return fault("bad_hash");
  if (hashes.details && hashes.details !== record.details_hash) return fault("bad_hash");
  const stated = [record.commitment, record.secret, record.hash, record.next_commitment].filter(Boolean);
  return figures.join() === stated.join() ? good("hash", { hash: record.hash }) : fault("other_figures");
}

async function onChain(record, previousText) {
  if (record.turn === 0) return [aside("set_up")];
  if (!previousText || (await hashesOf(previousText)).record !== record.previous) return [fault("broken_chain")];
  const promised = JSON.parse(previousText).next_commitment;
  const replayed = hasNote(record, "replayed") ? [doubt("replayed")] : [];
  if (promised === record.commitment) return [good("chained"), ...replayed];
  const causes = NEW_SECRETS.filter((note) => hasNote(record, note));
  if (causes.length) return [...causes.map((note) => doubt(note)), ...replayed];
  return [fault("unpromised", { hash: promised ?? "—" })];
}

/** Forums break a long word with spaces, line breaks or invisible characters. */
function hashesIn(pasted) {
  const text = pasted.toLowerCase().replace(/\p{Cf}/gu, "");
  const whole = text.match(/(?<![0-9a-f])[0-9a-f]{64}(?![0-9a-f])/g);
  const joined = text.replace(/\s/g, "");
  return whole ?? (/^([0-9a-f]{64})+$/.test(joined) ? joined.match(/.{64}/g) : []);
}

function onForum(record, pasted) {
  if (!pasted.trim()) return [];
  const hashes = hashesIn(pasted);
  if (!hashes.length) return [doubt("no_commitment")];
  // A post that already tells the secret is no witness of a promise.
  if (hashes.includes(record.secret)) {
    return [doubt(hashes.includes(record.hash) ? "forum_same_turn" : "forum_other_hash")];
  }
  if (hashes.includes(record.commitment)) return [good("forum")];
  return [(NEW_SECRETS.some((note) => hasNote(record, note)) ? doubt : fault)("forum_differs")];
}

function onReceipts(record, { receipts: pasted, kept }) {
  const typed = hashesIn(pasted);
  const own = new Set([...kept, ...typed]);
  const findings = [...own].map((hash) => onReceipt(record, hash));
  for (const seat of new Set(findings.map((finding) => finding.seat).filter(Boolean))) {
    const all = record.salts.filter((each) => each.seat === seat);
    const mine = all.filter(({ salt }) => own.has(salt));
    if (mine.length < all.length) findings.push(aside("more_receipts", { seat, count: all.length, own: mine.length }));
  }
  return pasted.trim() && !typed.length ? [...findings, doubt("no_receipt")] : findings;
}

function onReceipt(record, hash) {
  const entry = record.salts.find(({ salt }) => salt === hash);
  if (entry) return good(record.seeded ? "receipt_unused" : "receipt", { hash, seat: entry.seat });
  const wasReopened = hasNote(record, "reopened") || hasNote(record, "changed_after_lock");
  return wasReopened ? doubt("receipt_late", { hash }) : fault("receipt_missing", { hash });
}
