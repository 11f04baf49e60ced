// Changes to a faction's typed orders. campaigns/orders/goals.py works out what a tap changes.

/** Take out the orders of these forces: {moves: [fleet numbers], landings: [army numbers], …}. */
export function drop(orders, numbers) {
  for (const [list, forces] of Object.entries(numbers)) {
    const key = list === "moves" ? "fleet" : "army";
    orders[list] = (orders[list] ?? []).filter((order) => !forces.includes(order[key]));
  }
}

export function pursue(orders, goal) {
  drop(orders, goal.drop);
  for (const [list, added] of Object.entries(goal.add)) {
    orders[list] = [...(orders[list] ?? []), ...added];
  }
}

const isAlike = (one, other, keys) => keys.every((key) => one[key] === other[key]);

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
