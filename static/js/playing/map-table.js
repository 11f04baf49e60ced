// What a game's map script is given. docs/order-forms.md describes it.

import { replaceMap, scenePoint } from "../results/map.js";

const SVG = "http://www.w3.org/2000/svg";

export class MapTable {
  #draft;
  #history;
  #frame = document.querySelector(".table-map [data-map]");
  #hint = document.querySelector("[data-hint]");
  #painters = [];

  constructor(draft, history, { orders, choices }) {
    this.#draft = draft;
    this.#history = history;
    this.orders = orders;
    this.choices = choices;
    this.canvas = this.#frame?.querySelector(".map-canvas");
    this.tools = draft.form.querySelector('[data-pane="map"]');
  }

  get svg() {
    return this.canvas.querySelector("svg");
  }

  get frame() {
    return JSON.parse(this.svg.dataset.frame ?? "{}");
  }

  /** Whether `choices` and the picture are still those of the orders before the last change. */
  get isPending() {
    return this.#draft.isPending;
  }

  /** Change a copy of the orders, in place or by returning new ones. One call is one undo. */
  async change(edit) {
    // What was just typed must be read first, or the change would be made to older orders.
    if (this.isPending && this.#draft.source !== "map") await this.#draft.settled();
    const copy = structuredClone(this.orders);
    const orders = edit(copy) ?? copy;
    this.#history.note("map");
    this.propose(orders);
  }

  propose(orders) {
    this.orders = orders;
    this.#draft.field("orders").value = JSON.stringify(orders);
    this.#draft.edit("map");
    this.redraw();
  }

  onDraw(painter) {
    this.#painters.push(painter);
  }

  /** `ref` is the topmost [data-ref] under the tap, or ""; `x` and `y` are in scene units. */
  onTap(listener) {
    this.canvas.addEventListener("click", (event) => {
      const ref = event.target.closest("[data-ref]")?.dataset.ref ?? "";
      listener({ ref, ...this.point(event), event });
    });
  }

  point(event) {
    const { x, y } = scenePoint(this.svg, event);
    return { x, y };
  }

  find(ref) {
    return this.svg.querySelector(`[data-ref="${CSS.escape(ref)}"]`);
  }

  /** Add an SVG element under the tokens, or with `over` above everything, until the next draw. */
  draw(tag, attributes, { over = false } = {}) {
    const element = document.createElementNS(SVG, tag);
    for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
    return this.svg.querySelector(over ? ".table-over" : ".table-under").appendChild(element);
  }

  hint(text) {
    this.#hint.hidden = !text;
    if (this.#hint.textContent !== text) this.#hint.textContent = text;
  }

  /** Empty both layers and call the painters. */
  redraw() {
    if (!this.#frame) return;
    for (const layer of this.svg.querySelectorAll(".table-under, .table-over")) layer.remove();
    const [under, over] = ["table-under", "table-over"].map((name) => {
      const layer = document.createElementNS(SVG, "g");
      layer.classList.add(name);
      return layer;
    });
    this.svg.querySelector(".map-tokens").before(under);
    this.svg.append(over);
    for (const painter of this.#painters) painter();
  }

  show({ orders, choices, svg }) {
    this.orders = orders;
    this.choices = choices;
    if (!this.#frame) return;
    replaceMap(this.#frame, svg);
    this.redraw();
  }
}
