// Changes to one ship's typed orders (rules/hexfleet/orders.py). Each works in place.

const SHARES = ["movement", "weapons", "shields"];
const SIDES = ["bow", "port", "starboard", "stern"];

const isAttack = (step) => step.do === "attack";
const isTurning = (step) => step.do === "face" || step.do === "turn";
const isUntimed = (step) => isAttack(step) && step.when === "best";

/** A ship's entry in the orders, which is added if there is none. */
export function entryOf(orders, id) {
  orders.ships ??= [];
  let entry = orders.ships.find((each) => each.ship === id);
  if (!entry) orders.ships.push((entry = { ship: id }));
  entry.steps ??= [];
  entry.energy ??= {};
  return entry;
}

export function targetsOf(entry) {
  return entry.steps.filter(isAttack).map((step) => step.target);
}

/** Add a move in place of the final turns, before the attacks that choose their own moment. */
function addMove(entry, move) {
  const kept = entry.steps.findLastIndex((step) => !isUntimed(step) && !isTurning(step)) + 1;
  entry.steps = [...entry.steps.slice(0, kept), move, ...entry.steps.slice(kept).filter(isUntimed)];
}

export function flyOn(entry, hex) {
  addMove(entry, { do: "go", hex });
  entry.withdraw = false;
}

export function face(entry, facing) {
  addMove(entry, { do: "face", facing });
}

/** Drop the route. The attacks stay, and take the best chance on whatever route comes next. */
export function stayPut(entry) {
  entry.steps = entry.steps.filter(isAttack).map((attack) => ({ ...attack, when: "best" }));
  entry.withdraw = false;
}

/** A new route for the old. Attacks before and after it stay; those along it take their best chance. */
export function flyAfresh(entry, hex) {
  const { steps } = entry;
  const first = steps.findIndex((step) => !isAttack(step));
  if (first < 0) return flyOn(entry, hex);
  const end = steps.findLastIndex((step) => !isAttack(step)) + 1;
  const attacks = steps.map((step, place) => {
    const isOnTheWay = (first < place && place < end) || Number.isInteger(step.when);
    return isOnTheWay ? { ...step, when: "best" } : step;
  });
  entry.steps = [...attacks.slice(0, first), { do: "go", hex }, ...attacks.slice(first).filter(isAttack)];
  entry.withdraw = false;
}

export function toggleAttack(entry, target) {
  if (targetsOf(entry).includes(target)) {
    entry.steps = entry.steps.filter((step) => step.target !== target);
  } else {
    entry.steps.push({ do: "attack", target, weapons: [], when: "best" });
  }
}

export function isAutomatic({ energy }) {
  return SHARES.every((share) => energy[share] == null) && SIDES.every((side) => !energy[side]);
}

/** Each share: as it was fixed, or else its part of the server's split while the energy lasts. */
export function sharesOf({ energy }, split, total) {
  let left = Math.max(0, SHARES.reduce((rest, share) => rest - (energy[share] ?? 0), total));
  const shares = {};
  for (const share of SHARES) {
    shares[share] = energy[share] ?? Math.min(split[share], left);
    if (energy[share] == null) left -= shares[share];
  }
  return shares;
}

/** Fix one share. Other fixed shares give way, shields first, so the total is never overspent. */
export function setShare(entry, share, amount, total) {
  const { energy } = entry;
  energy[share] = amount;
  let left = total - amount;
  for (const other of SHARES.filter((each) => each !== share && energy[each] != null)) {
    energy[other] = Math.min(energy[other], left);
    left -= energy[other];
  }
  const onSides = SIDES.reduce((sum, side) => sum + (energy[side] ?? 0), 0);
  if (onSides > (energy.shields ?? left)) {
    for (const side of SIDES) delete energy[side];
  }
}
