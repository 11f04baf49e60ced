// Reading and changing typed Gothic orders (rules/gothic/orders.py) for one piece.
//
// A piece and its arms, the things that it can aim, come from tactical/gothic/choices.py.

const keyOf = ({ kind, id }) => (id ? `${kind}:${id}` : kind);

function targetOf(key) {
  const [kind, id] = key.split(":");
  return id ? { kind, id: Number(id) } : { kind };
}

export const isNova = (arm) => arm?.order?.weapon === "nova_cannon";

/** The entry of a ship, salvo or wave, which is added if there is none. */
export function entryOf(orders, { ref, id }) {
  const [list, key] = ref.startsWith("ship:") ? ["ships", "ship"] : ["ordnance", "ordnance"];
  orders[list] ??= [];
  if (!orders[list].some((each) => each[key] === id)) orders[list].push({ [key]: id });
  return orders[list].find((each) => each[key] === id);
}

/** Take out the piece's entry if it orders nothing. */
export function tidy(orders, piece) {
  const entry = entryOf(orders, piece);
  if (entry.ordnance) {
    if (!entry.targets?.length) orders.ordnance = orders.ordnance.filter((each) => each !== entry);
  } else if (Object.values(entry).filter((value) => value !== undefined).length === 1) {
    orders.ships = orders.ships.filter((each) => each !== entry);
  }
}

/** The order that aims this arm, if there is one. */
export function orderOf(entry, arm) {
  if (arm.kind === "steer") return entry;
  const names = ["weapon", "mount", "kind"];
  const isIt = (order) => names.every((name) => order[name] === arm.order[name]);
  return arm.kind === "ram" ? undefined : entry[arm.kind]?.find(isIt);
}

export function targetsOf(entry, arm) {
  if (arm.kind === "ram") return entry.ram ? [`ship:${entry.ram}`] : [];
  return (orderOf(entry, arm)?.targets ?? []).map(keyOf);
}

/** Add a target as the last fallback, or take it off the list. */
export function toggleTarget(entry, arm, key) {
  const old = targetsOf(entry, arm);
  const keys = old.includes(key) ? old.filter((each) => each !== key) : [...old, key];
  if (arm.kind === "ram") {
    entry.ram = keys.includes(key) ? targetOf(key).id : undefined;
    return;
  }
  // A gun obeys the narrowest order that names it, even one to fire at will.
  if (arm.key === "guns") entry.fire = entry.fire?.filter((each) => !each.mount || each.targets);
  const order = orderOf(entry, arm) ?? addOrder(entry, arm);
  order.targets = keys.map(targetOf);
  delete order.bearing;
  delete order.turn;
  // With no target, all guns fire at will. Any other order is called off.
  if (!keys.length && arm.kind !== "steer" && arm.key !== "guns") {
    entry[arm.kind] = entry[arm.kind].filter((each) => each !== order);
  }
}

function addOrder(entry, arm) {
  const order = { ...arm.order };
  entry[arm.kind] = [...(entry[arm.kind] ?? []), order];
  return order;
}

/** A ship that is moved, or that aims only some guns, would hold the rest of its fire (G7). */
export function keepFiring(entry, ship) {
  if (ship.has_guns) entry.fire ??= [{}];
}

const isNovaShot = (order) => order.weapon === "nova_cannon";

export const holdsFire = (entry) => entry.fire?.every(isNovaShot) ?? false;

/** The guns hold their fire, or fire at will. The nova cannon has its own order. */
export function holdFire(entry, isHeld) {
  entry.fire = [...(isHeld ? [] : [{}]), ...(entry.fire ?? []).filter(isNovaShot)];
}

const wavesOf = (entry) => (entry.launch ?? []).filter((order) => !order.kind.endsWith("torpedoes"));
const countOf = (orders) => orders.reduce((sum, order) => sum + (order.count ?? 0), 0);

/** How many squadrons this arm launches. With no count it is all that the bays have left (G25). */
export function squadronsOf(entry, arm) {
  return orderOf(entry, arm)?.count ?? Math.max(0, arm.squadrons - countOf(wavesOf(entry)));
}

/** Give this arm so many squadrons. The other kinds give way, and one left with none stays home. */
export function setSquadrons(entry, arm, count) {
  const order = orderOf(entry, arm);
  let left = arm.squadrons - count;
  order.count = count;
  for (const other of wavesOf(entry).filter((each) => each !== order)) {
    other.count = Math.min(other.count ?? left, left);
    left -= other.count;
  }
  entry.launch = entry.launch.filter((each) => each.count !== 0);
}

/** A further kind of craft takes what the bays have left, or else an even share of them. */
export function shareBays(entry, arm) {
  const order = orderOf(entry, arm);
  const waves = wavesOf(entry);
  if (!order || order.count || waves.length < 2) return;
  const left = waves.every((each) => each === order || each.count) ? squadronsOf(entry, arm) : 0;
  setSquadrons(entry, arm, left || Math.max(1, Math.floor(arm.squadrons / waves.length)));
}
