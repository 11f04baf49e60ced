// The galaxy on the map: tap a fleet and a lit sector, or an army and a lit planet or fleet.

import { openInForm, sentence } from "../playing/tools.js";
import { isPlanet, light, nearest, planetAt, ring, sectorAt, spotlight } from "./orders-chart.js";
import * as draft from "./orders-draft.js";
import { paintTools } from "./orders-tools.js";

export default function start(table) {
  new Staff(table).listen();
}

class Staff {
  picked = "";
  /** By an army's ref, the embarking and the flight that were added for its landing. */
  errands = {};

  constructor(table) {
    this.table = table;
  }

  get force() {
    return this.table.choices.forces.find((force) => force.ref === this.picked);
  }

  listen() {
    const { table } = this;
    table.onDraw(() => {
      this.paintMap();
      paintTools(table, this.force);
    });
    table.onTap((point) => table.inTurn(() => this.tap(point), point));
    table.tools.addEventListener("click", ({ target }) => {
      const button = target.closest("button");
      // By its turn, the button may stand for another force or place.
      const data = { ...button?.dataset };
      if (button) table.inTurn(() => button.getAttribute("aria-disabled") === "true" || this.press(data));
    });
  }

  /** A second tap on the picked force lets go of it. */
  pick(ref) {
    this.picked = ref === this.picked ? "" : ref;
    this.table.redraw();
  }

  pursue({ ref }, goal) {
    const { table, errands } = this;
    const { landings, boardings, embarks = [], moves = [] } = goal.add;
    table.change((orders) => {
      draft.pursue(orders, goal);
      const errand = errands[ref] ?? { embarks: [], moves: [] };
      delete errands[ref];
      if (landings || boardings) {
        errands[ref] = { embarks: [...errand.embarks, ...embarks], moves: [...errand.moves, ...moves] };
      } else if (!embarks.length) {
        draft.callOff(orders, errand, table.choices.forces);
      }
    });
  }

  tap(point) {
    const { table, force } = this;
    const sector = sectorAt(table, point);
    const here = (things) => things.filter((thing) => thing.sector === sector);
    const goals = here(force?.goals ?? []);
    const own = here(table.choices.forces);
    const tokens = goals.filter((goal) => goal.kind !== "move" && !isPlanet(goal));
    const target =
      goals.find((goal) => goal.kind === "move") ??
      nearest(table, [...tokens, ...own], point, { isClose: true }) ??
      planetAt(table, goals.filter(isPlanet), point) ??
      nearest(table, [...tokens, ...own], point);

    if (goals.includes(target)) {
      // An army that has only embarked may still land, so it stays in hand.
      if (target.kind !== "embark") this.picked = "";
      this.pursue(force, target);
    } else if (target) {
      this.pick(target.ref);
    } else if (force && sector) {
      table.hint(sentence(table.tools, "far", { force: force.name }));
    } else {
      this.pick("");
    }
  }

  press({ force, goal, hold, build, by, answer, open }) {
    const { table } = this;
    const chosen = this.force?.goals.find((each) => each.ref === goal);
    const { builds, answers } = table.choices;
    if (force) this.pick(force);
    if (chosen) this.pursue(this.force, chosen);
    if (hold !== undefined && this.force) this.pursue(this.force, { drop: this.force.hold, add: {} });
    if (build) table.change((orders) => draft.changeBuild(orders, builds[build].order, Number(by)));
    if (answer) table.change((orders) => draft.toggleAnswer(orders, answers[answer].order));
    if (open) openInForm(table.tools, open);
  }

  paintMap() {
    const { table, force } = this;
    if (!force) {
      for (const { ref } of table.choices.forces) ring(table, ref, "galaxy-own");
      table.hint(table.choices.forces.length ? sentence(table.tools, "start") : "");
      return;
    }
    spotlight(table, [force, ...force.goals].map(({ sector }) => sector));
    for (const goal of force.goals) light(table, goal);
    ring(table, force.ref, "table-lit table-picked");
    const step = force.goals.length ? force.kind : "stuck";
    table.hint(sentence(table.tools, step, { force: force.name }));
  }
}
