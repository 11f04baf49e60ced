// Where hexes lie in the picture, by the scene's frame (rules/hexfleet/drawing/).

const ROOT_3 = Math.sqrt(3);

const cellOf = (hex) => hex.split(":").map(Number);
const nameOf = (cell) => cell.map((number) => String(number).padStart(2, "0")).join(":");

export function centre({ x, y, radius }, hex) {
  const [column, row] = cellOf(hex);
  const rowsDown = row - 1 + (column % 2 ? 0 : 0.5);
  return { x: x + 1.5 * radius * (column - 1), y: y + ROOT_3 * radius * rowsDown };
}

/** A polygon's `points`, at a share of the hex's size. */
export function outline(frame, hex, size = 1) {
  const { x, y } = centre(frame, hex);
  const reach = frame.radius * size;
  const angles = [0, 1, 2, 3, 4, 5].map((corner) => (corner * Math.PI) / 3);
  return angles.map((a) => `${x + reach * Math.cos(a)},${y + reach * Math.sin(a)}`).join(" ");
}

/** The hex under a point, or null off the board. */
export function hexAt(frame, point) {
  const across = (point.x - frame.x) / (1.5 * frame.radius) + 1;
  const [nearest] = [Math.floor(across), Math.ceil(across)]
    .filter((column) => column >= 1 && column <= frame.columns)
    .map((column) => {
      const down = (point.y - frame.y) / (ROOT_3 * frame.radius) + (column % 2 ? 1 : 0.5);
      const hex = nameOf([column, Math.min(Math.max(Math.round(down), 1), frame.rows)]);
      const { x, y } = centre(frame, hex);
      return { hex, away: Math.hypot(x - point.x, y - point.y) };
    })
    .sort((one, other) => one.away - other.away);
  return nearest?.away <= frame.radius ? nearest.hex : null;
}

/** The hex so many columns and rows on, stopping at the edge. */
export function shifted(frame, hex, [across, down]) {
  const [column, row] = cellOf(hex);
  const within = (number, most) => Math.min(Math.max(number, 1), most);
  return nameOf([within(column + across, frame.columns), within(row + down, frame.rows)]);
}
