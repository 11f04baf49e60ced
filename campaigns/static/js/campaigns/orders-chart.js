// Finding and marking things on the galaxy map. Tokens are small, so a tap need only be near one.

const TOKEN_REACH = 15;
const RING = 13.5;
const PLANET_ROW = 20;

/** An element's box in the scene's units, or null if it is not drawn. */
function boxOf(table, ref) {
  const box = table.find(ref)?.getBoundingClientRect();
  if (!box) return null;
  const { x, y } = table.point({ clientX: box.left, clientY: box.top });
  const end = table.point({ clientX: box.right, clientY: box.bottom });
  return { x, y, width: end.x - x, height: end.y - y };
}

function middleOf(table, ref) {
  const box = boxOf(table, ref);
  return box && { x: box.x + box.width / 2, y: box.y + box.height / 2 };
}

export const isPlanet = ({ ref }) => ref.startsWith("planet:");

function sectorRefs(table) {
  return [...table.svg.querySelectorAll('[data-ref^="sector:"]')].map((card) => card.dataset.ref);
}

/** The ref of the sector whose card holds a point, or "". */
export function sectorAt(table, { x, y }) {
  const holds = (box) => x > box.x && x < box.x + box.width && y > box.y && y < box.y + box.height;
  return sectorRefs(table).find((ref) => holds(boxOf(table, ref))) ?? "";
}

/** Of things with a token, the one nearest to a point. With `isClose`, only under the finger. */
export function nearest(table, things, point, { isClose = false } = {}) {
  let least = isClose ? TOKEN_REACH * table.frame.scale : Infinity;
  let found;
  for (const thing of things) {
    const middle = middleOf(table, thing.ref);
    const distance = middle ? Math.hypot(middle.x - point.x, middle.y - point.y) : Infinity;
    if (distance < least) [least, found] = [distance, thing];
  }
  return found;
}

/** Of one card's planets, the one in whose row a point lies. Its armies stand below its name. */
export function planetAt(table, planets, { y }) {
  const top = ({ ref }) => middleOf(table, ref).y - (PLANET_ROW / 2) * table.frame.scale;
  const downwards = [...planets].sort((one, other) => top(one) - top(other));
  return downwards.findLast((planet) => top(planet) <= y) ?? downwards[0];
}

export function ring(table, ref, look) {
  const middle = middleOf(table, ref);
  const r = RING * table.frame.scale;
  if (middle) table.draw("circle", { cx: middle.x, cy: middle.y, r, class: look });
}

/** Fade every other sector. A tint alone would pass for the colour of a faction. */
export function spotlight(table, sectors) {
  for (const ref of sectorRefs(table).filter((each) => !sectors.includes(each))) {
    const { x, y, width, height } = boxOf(table, ref);
    const veil = { x: x - 2, y: y - 2, width: width + 4, height: height + 4, rx: 11 * table.frame.scale };
    table.draw("rect", { ...veil, class: "galaxy-veil" }, { over: true });
  }
}

export function light(table, goal) {
  const { scale } = table.frame;
  const look = `table-lit galaxy-lit${goal.is_chosen ? " table-picked" : ""}`;
  const card = boxOf(table, goal.sector);
  if (goal.kind === "move") {
    table.draw("rect", { ...card, rx: 10 * scale, class: look });
  } else if (isPlanet(goal)) {
    const height = PLANET_ROW * scale;
    const row = { x: card.x + 2, y: middleOf(table, goal.ref).y - height / 2, width: card.width - 4 };
    table.draw("rect", { ...row, height, rx: height / 2, class: look });
  } else {
    ring(table, goal.ref, goal.kind === "embark" ? look : "table-lit table-target");
  }
}
