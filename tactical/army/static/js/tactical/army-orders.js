// Reading and changing an army's typed orders. `who` is "" (the army), "type:NAME" or "unit:ID".

function split(who) {
  const kind = who.slice(0, who.indexOf(":"));
  return { kind, list: `${kind}s`, name: who.slice(kind.length + 1) };
}

/** The order given to exactly this addressee. */
export function ownOrder(orders, who) {
  if (!who) return orders.army;
  const { kind, list, name } = split(who);
  return orders[list]?.find((entry) => entry[kind] === name)?.order;
}

/** Give an order, or with null take it back. */
export function setOrder(orders, who, order) {
  if (!who) {
    orders.army = order;
    return;
  }
  const { kind, list, name } = split(who);
  orders[list] = withEntry(orders[list], kind, name, order && { order });
}

/** A list with one addressee's entry changed where it stands, added, or with null taken out. */
export function withEntry(list = [], kind, name, entry) {
  const place = list.findIndex((each) => each[kind] === name);
  return list.toSpliced(place < 0 ? list.length : place, 1, ...(entry ? [{ [kind]: name, ...entry }] : []));
}

export function unitsOf(units, who) {
  return units.filter((unit) => ["", `unit:${unit.id}`, `type:${unit.type}`].includes(who));
}

/** What the addressee will do: its own order, its type's, the army's or its last (A6). */
export function orderInForce(orders, units, who) {
  const [first, ...rest] = unitsOf(units, who);
  const ofType = who && first && ownOrder(orders, `type:${first.type}`);
  const isAlike = rest.every((unit) => JSON.stringify(unit.order) === JSON.stringify(first.order));
  return ownOrder(orders, who) || ofType || orders.army || (isAlike ? first?.order : null);
}

const FIGHTING = ["finale", "army", "types", "units"];

/** A retreat takes no other orders (A13). Returns those that it sets aside. */
export function retreat(orders) {
  const setAside = Object.entries(orders).filter(([field]) => FIGHTING.includes(field));
  for (const field of FIGHTING) delete orders[field];
  orders.finale = "retreat";
  return Object.fromEntries(setAside);
}

export function fightOn(orders, setAside) {
  if (orders.finale !== "retreat") return;
  delete orders.finale;
  Object.assign(orders, setAside);
}

export function toggled(list = [], item) {
  return list.includes(item) ? list.filter((each) => each !== item) : [...list, item];
}
