// The field's cells and counters in the picture (rules/army/drawing/ gives the frame).

const ROWS = [0, 1, 2, 3, 4];
/** A row's caption stands above it, and counts as a part of it. */
const CAPTION = 20;

/** The {column, row} at a point of the scene, or null off the field. */
export function squareAt(frame, { x, y }) {
  const column = Math.floor((x - frame.left) / frame.cell_width) + 1;
  const row = ROWS.find((each) => y <= frame[`top_${each}`] + frame[`height_${each}`]);
  const isInside = column >= 1 && column <= frame.columns && y >= frame.top_0 - CAPTION;
  return isInside && row !== undefined ? { column, row } : null;
}

export function markSquare(table, { column, row }, look) {
  const { frame } = table;
  table.draw("rect", {
    x: frame.left + (column - 1) * frame.cell_width + 1,
    y: frame[`top_${row}`],
    width: frame.cell_width - 2,
    height: frame[`height_${row}`],
    rx: 6,
    class: look,
  });
}

export function lightRow(table, row) {
  for (let column = 1; column <= table.frame.columns; column += 1) {
    markSquare(table, { column, row }, "table-lit");
  }
}

export function ringUnit(table, id, look) {
  const box = table.find(`unit:${id}`)?.getBoundingClientRect();
  if (!box) return;
  const from = table.point({ clientX: box.left, clientY: box.top });
  const to = table.point({ clientX: box.right, clientY: box.bottom });
  const size = { width: to.x - from.x + 4, height: to.y - from.y + 4 };
  const ring = { x: from.x - 2, y: from.y - 2, ...size, rx: 7, fill: "none", class: look };
  table.draw("rect", ring, { over: true });
}

export const withRef = (units, ref) => units.find((unit) => `unit:${unit.id}` === ref);
