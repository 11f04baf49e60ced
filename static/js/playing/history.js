// Undo, for all three views. It brings back the very words that the player typed.

const MOST_STEPS = 100;

const isRecord = (value) => value?.constructor === Object;
const sorted = (_, value) => (isRecord(value) ? Object.fromEntries(Object.entries(value).sort()) : value);
const written = (orders) => JSON.stringify(orders, sorted);

export class History {
  #steps = [];
  #run = null;

  /** `editor` has the text and the map's table; the text is as the server last read it. */
  constructor(draft, editor) {
    this.draft = draft;
    this.editor = editor;
    this.button = draft.form.querySelector("[data-undo]");
    this.button.hidden = false;
    this.button.addEventListener("click", () => this.#undo());
  }

  /** Call before a change. Keystrokes in one control, named by `run`, are undone together. */
  note(source, run = null) {
    const continues = run !== null && run === this.#run;
    const isAhead = this.draft.isPending;
    this.#run = run;
    if (continues || (isAhead && source !== "map")) return;
    const { checkedText: text, table } = this.editor;
    this.#steps.push({ text, orders: table.orders, isAhead, wasMap: source === "map" });
    this.#steps = this.#steps.slice(-MOST_STEPS);
    this.button.disabled = false;
  }

  /** The words from before the map's last change, if these orders take that change back. */
  wordsBefore(orders) {
    const last = this.#steps.at(-1);
    return last?.wasMap && !last.isAhead && written(last.orders) === written(orders) ? last.text : null;
  }

  #undo() {
    const { text, orders, isAhead, wasMap } = this.#steps.pop();
    this.#run = null;
    this.button.disabled = !this.#steps.length;
    if (wasMap && (isAhead || this.draft.isPending)) {
      this.editor.write(text);
      this.editor.table.propose(orders);
    } else {
      this.editor.table.orders = orders;
      this.editor.replaceText(text);
    }
  }
}
