// Changes to a faction's typed orders. campaigns/orders/goals.py works out what a tap changes.

const keyOf = (list) => (list === "moves" ? "fleet" : "army");
const isAlike = (one, other, keys) => keys.every((key) => one[key] === other[key]);

/**
 * `drop` lists the forces whose orders go: {moves: [fleet numbers], landings: [army numbers], …}.
 * A force's new order takes the place of its old one.
 */
export function pursue(orders, { drop, add }) {
  for (const list of new Set([...Object.keys(drop), ...Object.keys(add)])) {
    const key = keyOf(list);
    const [given, added] = [orders[list] ?? [], add[list] ?? []];
    const renewed = (order) => added.filter((each) => each[key] === order[key]);
    const kept = given.flatMap((order) => (drop[list]?.includes(order[key]) ? renewed(order) : [order]));
    orders[list] = [...kept, ...added.filter((order) => !kept.includes(order))];
  }
}

/** Take back the embarking and the flight that a landing added, unless another army needs them. */
export function callOff(orders, { embarks = [], moves = [] }, forces) {
  const leaving = [...(orders.landings ?? []), ...(orders.boardings ?? [])].map((order) => order.army);
  const passengers = (fleet) => forces.find(({ hold }) => hold.moves?.includes(fleet))?.hold.landings;
  const idle = moves.filter(({ fleet }) => !passengers(fleet)?.some((army) => leaving.includes(army)));
  for (const [list, added] of [["embarks", embarks], ["moves", idle]]) {
    const wasAdded = (order) => added.some((each) => isAlike(each, order, ["army", "fleet", "to"]));
    orders[list] = (orders[list] ?? []).filter((order) => !wasAdded(order));
  }
}

export function changeBuild(orders, build, by) {
  const builds = orders.builds ?? [];
  const given = builds.findLast((each) => isAlike(each, build, ["type", "planet", "fleet", "army"]));
  if (given) given.count = (given.count ?? 1) + by;
  else if (by > 0) builds.push({ ...build });
  orders.builds = builds.filter((each) => each.count !== 0);
}

export function hasAnswered(orders, answer) {
  return (orders.treaties ?? []).some((each) => isAlike(each, answer, ["action", "faction", "kind"]));
}

export function toggleAnswer(orders, answer) {
  const others = (orders.treaties ?? []).filter((each) => !isAlike(each, answer, ["faction", "kind"]));
  orders.treaties = hasAnswered(orders, answer) ? others : [...others, answer];
}
