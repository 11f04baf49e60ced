// Deployment: pick a formation, then move units by dragging, by two taps or by keys.

import { ARROWS, DRAG_PIXELS } from "../results/map.js";
import { press, sentence, show } from "../playing/tools.js";
import { lightRow, markSquare, ringUnit, squareAt, withRef } from "./army-field.js";
import { withEntry } from "./army-orders.js";

const HOME_LINES = ["vanguard", "rearguard"];

export class Deployment {
  picked = "";
  /** While a pointer holds a unit: {id, pointer, start, now}. `now` is set once it has moved. */
  grip = null;
  wasDragged = false;

  constructor(table) {
    this.table = table;
  }

  get unit() {
    return this.table.choices.units.find((unit) => unit.id === this.picked);
  }

  /** The picked unit's cell, with a move that the server has not answered yet. */
  get cell() {
    const placed = this.table.orders.cells?.find((cell) => cell.unit === this.picked);
    const { column, line } = this.unit.cell;
    return { column: placed?.column ?? column, line: placed?.line ?? line };
  }

  listen() {
    const { table } = this;
    const { canvas, tools } = table;
    table.onDraw(() => this.paint());
    table.onTap((tap) => this.wasDragged || this.tap(tap));
    canvas.addEventListener("pointerdown", (event) => this.take(event));
    canvas.addEventListener("pointermove", (event) => this.carry(event));
    addEventListener("pointerup", (event) => this.drop(event));
    addEventListener("pointercancel", (event) => this.drop(event));
    // Browsers differ on touch-action inside an SVG, so a held unit stops the scrolling itself.
    const holdStill = (event) => this.grip && event.cancelable && event.preventDefault();
    canvas.addEventListener("touchmove", holdStill, { passive: false });
    canvas.addEventListener("keydown", (event) => this.pressKey(event));
    tools.addEventListener("click", ({ target }) => this.form(target.closest("[data-formation]")));
    tools.addEventListener("change", ({ target }) => this.setControl(target));
  }

  form(button) {
    if (!button) return;
    this.picked = "";
    this.table.change((orders) => {
      if (orders.formation !== button.dataset.formation) delete orders.cells;
      orders.formation = button.dataset.formation;
    });
  }

  pick(id) {
    this.picked = id;
    this.table.redraw();
  }

  homeCell(square) {
    const line = HOME_LINES.find((each) => this.table.choices.rows[each] === square?.row);
    return line && { column: square.column, line };
  }

  place(unit, cell) {
    this.table.change((orders) => {
      orders.cells = withEntry(orders.cells, "unit", unit, cell);
    });
  }

  /** Move the picked unit and let go of it. */
  moveTo(square) {
    const { picked, cell: old } = this;
    const cell = this.homeCell(square);
    this.pick("");
    if (!cell) this.table.hint(sentence(this.table.tools, "notHome"));
    else if (cell.line !== old.line || cell.column !== old.column) this.place(picked, cell);
  }

  tap({ ref, x, y }) {
    const tapped = withRef(this.table.choices.units, ref);
    const square = squareAt(this.table.frame, { x, y });
    const cell = this.homeCell(square);
    // Counters fill their cells, so with a unit in hand a tap on another one means its cell.
    const isElsewhere = this.unit && (cell?.line !== this.cell.line || cell.column !== this.cell.column);
    if (isElsewhere) this.moveTo(square);
    else this.pick(tapped && tapped.id !== this.picked ? tapped.id : "");
  }

  take(event) {
    this.wasDragged = false;
    const ref = event.target.closest("[data-ref]")?.dataset.ref;
    const unit = withRef(this.table.choices.units, ref);
    if (!unit || event.button || !event.isPrimary) return;
    event.preventDefault();
    this.table.canvas.focus({ preventScroll: true });
    this.grip = { id: unit.id, pointer: event.pointerId, start: event, now: null };
  }

  carry(event) {
    const { grip } = this;
    if (grip?.pointer !== event.pointerId) return;
    const moved = Math.hypot(event.clientX - grip.start.clientX, event.clientY - grip.start.clientY);
    if (!grip.now && moved < DRAG_PIXELS) return;
    if (!grip.now) this.table.canvas.setPointerCapture(event.pointerId);
    grip.now = event;
    this.pick(grip.id);
  }

  drop(event) {
    const { grip, table } = this;
    if (grip?.pointer !== event.pointerId) return;
    this.grip = null;
    if (!grip.now) return;
    this.wasDragged = true;
    if (event.type === "pointercancel") this.pick("");
    else this.moveTo(squareAt(table.frame, table.point(event)));
  }

  pressKey(event) {
    const isPlain = !(event.shiftKey || event.ctrlKey || event.metaKey || event.altKey);
    const { units, rows } = this.table.choices;
    if (!isPlain) return;
    if (event.key === "Escape") {
      this.pick("");
    } else if (["Enter", " "].includes(event.key)) {
      this.pick(units[units.indexOf(this.unit) + 1]?.id ?? "");
    } else if (this.unit && event.key in ARROWS) {
      const [across, down] = ARROWS[event.key];
      const column = this.cell.column + across;
      const cell = this.homeCell({ column, row: rows[this.cell.line] + down });
      if (cell && column >= 1 && column <= this.table.frame.columns) this.place(this.picked, cell);
    } else {
      return;
    }
    event.preventDefault();
  }

  setControl(control) {
    const { value } = control;
    if (control.matches("[data-who]")) this.pick(value);
    else if (control.matches("[data-line]")) this.place(this.picked, { ...this.cell, line: value });
    else this.place(this.picked, { ...this.cell, column: Number(value) });
  }

  paint() {
    const { table, unit } = this;
    const { tools, orders, choices } = table;
    for (const { id } of choices.units) {
      const token = table.find(`unit:${id}`);
      token?.classList.add("army-movable");
      token?.classList.remove("army-lifted");
    }
    if (unit) for (const line of HOME_LINES) lightRow(table, choices.rows[line]);
    if (this.grip?.now) this.paintDrag();
    else if (unit) ringUnit(table, unit.id, "table-picked");
    // A hint of another length would shift the map under a moving finger.
    if (!this.grip) table.hint(sentence(tools, unit ? "place" : "start", { unit: unit?.name }));

    press(tools, "formation", (key) => key === orders.formation);
    show(tools, "bonus", (key) => key === orders.formation);
    tools.querySelector("[data-who]").value = this.picked;
    for (const name of ["line", "column"]) {
      const control = tools.querySelector(`[data-${name}]`);
      control.disabled = !unit;
      control.value = unit ? this.cell[name] : "";
    }
  }

  paintDrag() {
    const { table, grip } = this;
    const [from, to] = [table.point(grip.start), table.point(grip.now)];
    const square = squareAt(table.frame, to);
    if (this.homeCell(square)) markSquare(table, square, "table-lit table-picked");
    const token = table.find(`unit:${grip.id}`);
    const copy = token.cloneNode(true);
    copy.removeAttribute("data-ref");
    token.classList.add("army-lifted");
    const transform = `translate(${to.x - from.x} ${to.y - from.y})`;
    table.draw("g", { transform }, { over: true }).append(copy);
  }
}
