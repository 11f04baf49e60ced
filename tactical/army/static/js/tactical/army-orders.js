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

/** Give an order, or with null take it back. Any order means that the army fights on (A13). */
export function setOrder(orders, who, order) {
  if (orders.finale === "retreat") delete orders.finale;
  if (!who) {
    orders.army = order;
    return;
  }
  const { kind, list, name } = split(who);
  const others = (orders[list] ?? []).filter((entry) => entry[kind] !== name);
  orders[list] = order ? [...others, { [kind]: name, order }] : others;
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

export function toggleRetreat(orders) {
  if (orders.finale === "retreat") delete orders.finale;
  else Object.assign(orders, { finale: "retreat", army: null, types: [], units: [] });
}

export function toggled(list = [], item) {
  return list.includes(item) ? list.filter((each) => each !== item) : [...list, item];
}
