// Hex fleet on the map: pick a ship, tap hexes to plot its route, and tap enemies to attack.

import { ARROWS } from "../results/map.js";
import { press, sentence } from "../playing/tools.js";
import { centre, hexAt, outline, shifted } from "./hexfleet-grid.js";
import * as plan from "./hexfleet-orders.js";

export default function start(table) {
  if (table.choices.ships.length) new Helm(table).listen();
}

class Helm {
  arc = null;
  cursor = null;

  constructor(table) {
    this.table = table;
    this.picked = table.choices.ships[0].id;
  }

  /** The server's choices for the picked ship (tactical/hexfleet/choices.py). */
  get ship() {
    return this.table.choices.ships.find((ship) => ship.id === this.picked);
  }

  listen() {
    const { table } = this;
    table.onDraw(() => {
      this.paintMap();
      this.paintTools();
    });
    const tap = (point) => {
      this.cursor = null;
      table.inTurn(() => this.pickHex(hexAt(table.frame, point)), point);
    };
    table.onTap(tap, () => `ship:${this.picked}`);
    table.canvas.addEventListener("keydown", (event) => this.pressKey(event));
    table.tools.addEventListener("click", ({ target }) => {
      const button = target.closest("button");
      if (button) table.inTurn(() => button.disabled || this.pressButton(button));
    });
    table.tools.addEventListener("change", ({ target }) => {
      const { checked, valueAsNumber, dataset } = target;
      table.inTurn(() => this.setControl({ checked, valueAsNumber, dataset }));
    });
    table.tools.addEventListener("input", ({ target }) => target.dataset.share && this.slide(target));
  }

  order(edit) {
    const id = this.picked;
    this.table.change((orders) => {
      edit(plan.entryOf(orders, id));
    });
  }

  pickShip(id) {
    this.picked = id;
    this.table.redraw();
  }

  pickHex(hex) {
    const { ship } = this;
    const { ships, enemies } = this.table.choices;
    const own = ships.find((each) => each.start === hex);
    const enemy = enemies.find((each) => each.hex === hex);
    if (own) {
      this.pickShip(own.id);
    } else if (enemy) {
      this.order((entry) => plan.toggleAttack(entry, enemy.id));
    } else if (!hex || hex === ship.end) {
      this.table.redraw();
    } else if (hex in ship.onward && !ship.is_grounded) {
      this.order((entry) => plan.flyOn(entry, hex));
    } else if (hex in ship.afresh) {
      this.order((entry) => {
        // The tap says more than an earlier split that left the engines too little.
        if (ship.afresh[hex] > ship.points) entry.energy = {};
        plan.flyAfresh(entry, hex);
      });
    } else {
      this.say("far", { ship: ship.name });
    }
  }

  pressKey(event) {
    // Shift leaves the arrows to the map itself, which pans with them.
    if (event.shiftKey || event.ctrlKey || event.metaKey || event.altKey) return;
    if (event.key in ARROWS) {
      this.cursor = shifted(this.table.frame, this.cursor ?? this.ship.end, ARROWS[event.key]);
      this.table.redraw();
    } else if (this.cursor && ["Enter", " "].includes(event.key)) {
      const { cursor } = this;
      this.table.inTurn(() => this.pickHex(cursor));
    } else {
      return;
    }
    event.preventDefault();
  }

  pressButton(button) {
    const { ship, enemy, facing, arc, stay } = button.dataset;
    if (ship) this.pickShip(ship);
    if (enemy) this.order((entry) => plan.toggleAttack(entry, enemy));
    if (facing) this.order((entry) => plan.face(entry, facing));
    if (stay !== undefined) this.order(plan.stayPut);
    if (arc) {
      this.arc = arc === this.arc ? null : arc;
      this.table.redraw();
    }
  }

  setControl({ checked, valueAsNumber, dataset }) {
    const { split, energy } = this.ship;
    if (dataset.share) {
      this.order((entry) => plan.setShare(entry, dataset.share, valueAsNumber, energy));
    } else if ("automatic" in dataset) {
      this.order((entry) => (entry.energy = checked ? {} : { ...split }));
    } else {
      this.order((entry) => (entry.withdraw = checked));
    }
  }

  /** The other sliders give way as this one moves. */
  slide({ dataset, valueAsNumber }) {
    const { entry } = this;
    plan.setShare(entry, dataset.share, valueAsNumber, this.ship.energy);
    this.showShares(entry);
  }

  showShares(entry) {
    const { ship } = this;
    const { tools } = this.table;
    for (const [share, amount] of Object.entries(plan.sharesOf(entry, ship.split, ship.energy))) {
      const slider = tools.querySelector(`[data-share="${share}"]`);
      slider.max = share === "movement" ? Math.min(ship.max_move, ship.energy) : ship.energy;
      if (!slider.matches(":active")) slider.value = amount;
      tools.querySelector(`[data-amount="${share}"]`).textContent = amount;
    }
  }

  say(key, values) {
    this.table.hint(sentence(this.table.tools, key, values));
  }

  get entry() {
    return plan.entryOf(structuredClone(this.table.orders), this.picked);
  }

  paintMap() {
    const { table, ship } = this;
    const { frame, choices } = table;
    const tint = (hex, look, size, where) =>
      table.draw("polygon", { points: outline(frame, hex, size), class: look }, where);
    const ring = (hex, look) => {
      const { x, y } = centre(frame, hex);
      table.draw("circle", { cx: x, cy: y, r: frame.radius * 0.86, class: look });
    };

    const taken = [...choices.ships.map((s) => s.start), ...choices.enemies.map((e) => e.hex)];
    for (const hex of Object.keys(ship.afresh)) {
      if (taken.includes(hex) || hex === ship.end) continue;
      tint(hex, hex in ship.onward ? "table-lit" : "table-lit is-faint", 0.9);
    }
    for (const hex of ship.arcs[this.arc] ?? []) tint(hex, "hexfleet-arc", 0.72);
    ring(ship.start, "table-picked");
    const targets = plan.targetsOf(this.entry);
    for (const enemy of choices.enemies) {
      if (targets.includes(enemy.id)) ring(enemy.hex, "table-target");
    }
    if (this.cursor) tint(this.cursor, "table-cursor", 1, { over: true });
    this.say(this.cursor ? "cursor" : "plot", { ship: ship.name, hex: this.cursor });
  }

  paintTools() {
    const { ship, entry } = this;
    const { tools } = this.table;
    press(tools, "ship", (id) => id === ship.id);
    press(tools, "enemy", (id) => plan.targetsOf(entry).includes(id));
    press(tools, "facing", (facing) => facing === ship.facing);
    press(tools, "arc", (arc) => arc === this.arc);
    for (const button of tools.querySelectorAll("[data-facing]")) {
      button.disabled = !ship.facings.includes(button.dataset.facing);
    }
    tools.querySelector("[data-spent]").textContent = sentence(tools, "points", ship);

    this.showShares(entry);
    tools.querySelector("[data-automatic]").checked = plan.isAutomatic(entry);
    const withdraw = tools.querySelector("[data-withdraw]");
    withdraw.hidden = !(ship.on_edge || entry.withdraw);
    withdraw.control.checked = Boolean(entry.withdraw);
  }
}
