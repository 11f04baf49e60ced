// What a game's map script is given. docs/order-forms.md describes it.

import { replaceMap, scenePoint } from "../results/map.js";

const SVG = "http://www.w3.org/2000/svg";
const MARK_PIXELS = 9;

export class MapTable {
  #draft;
  #history;
  #frame = document.querySelector(".table-map [data-map]");
  #hint = document.querySelector("[data-hint]");
  #painters = [];
  #line = Promise.resolve();
  /** The taps that the picture does not show yet. */
  #marks = [];
  #isHeld = false;
  #withheld = null;

  constructor(draft, history, { orders, choices }) {
    this.#draft = draft;
    this.#history = history;
    this.orders = orders;
    this.choices = choices;
    this.canvas = this.#frame?.querySelector(".map-canvas");
    this.tools = draft.form.querySelector('[data-pane="map"]');
    this.#followPointers();
    draft.on("offline", () => this.redraw());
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
    if (this.#draft.source !== "map" && this.isPending) await this.#answered();
    if (this.#draft.isOffline) return this.redraw();
    const copy = structuredClone(this.orders);
    const orders = edit(copy) ?? copy;
    const words = this.#history.wordsBefore(orders);
    this.#history.note("map");
    if (words !== null) this.#history.editor.write(words);
    this.propose(orders);
  }

  /** Do what depends on `choices` once they are up to date, in the order asked, or never. */
  inTurn(act, tap = null) {
    if (this.#draft.isOffline) return this.redraw();
    const mark = tap && { x: tap.x, y: tap.y, isWaiting: true };
    if (mark) this.#marks.push(mark);
    if (mark && this.isPending) this.redraw();
    const inTurn = async () => {
      const isAnswered = await this.#answered();
      this.#showWithheld();
      const { edits } = this.#draft;
      if (isAnswered) act();
      if (!mark) return;
      mark.isWaiting = false;
      if (edits !== this.#draft.edits) return;
      this.#marks = this.#marks.filter((each) => each !== mark);
      mark.element?.remove();
    };
    this.#line = this.#line.then(inTurn).catch(reportError);
  }

  async #answered() {
    while (this.isPending && !this.#draft.isOffline) await this.#draft.settled();
    return !this.#draft.isOffline;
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

  /**
   * `ref` is the topmost [data-ref] under the tap, or ""; `x` and `y` are in scene units.
   * A tap on a name is one on its token, except the token of the ref that `inHand` gives.
   */
  onTap(listener, inHand = () => null) {
    this.canvas.addEventListener("click", (event) => {
      const named = event.target.closest(".map-label[data-for]")?.dataset.for;
      const token = named && named !== inHand() ? this.find(named) : null;
      const [x, y] = token?.dataset.at.split(" ").map(Number) ?? [];
      const ref = (token ?? event.target.closest("[data-ref]"))?.dataset.ref ?? "";
      listener({ ref, ...(token ? { x, y } : this.point(event)), event });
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
    const r = MARK_PIXELS / (this.svg.getScreenCTM()?.a || 1);
    for (const mark of this.#marks) {
      mark.element = this.draw("circle", { cx: mark.x, cy: mark.y, r, class: "table-tapped" }, { over: true });
    }
    if (this.#draft.isOffline) this.hint(this.#hint.dataset.halted);
  }

  show({ orders, choices, svg }) {
    this.orders = orders;
    this.choices = choices;
    this.#withheld = svg;
    if (!this.#isHeld) this.#showWithheld();
  }

  /** A touch ends when its element goes, so a new picture waits for the finger to lift. */
  #followPointers() {
    addEventListener("pointerdown", ({ target, isPrimary }) => {
      if (isPrimary) this.#isHeld = Boolean(target.closest(".map-canvas, [type=range]"));
    }, { capture: true });
    for (const ending of ["pointerup", "pointercancel"]) {
      addEventListener(ending, ({ isPrimary }) => {
        if (!isPrimary) return;
        this.#isHeld = false;
        // After the click that follows, whose target must still be there.
        setTimeout(() => this.#isHeld || this.#showWithheld());
      });
    }
  }

  #showWithheld() {
    if (!this.#frame || this.#withheld === null) return;
    replaceMap(this.#frame, this.#withheld);
    this.#withheld = null;
    this.#marks = this.#marks.filter((mark) => mark.isWaiting);
    this.redraw();
  }
}
