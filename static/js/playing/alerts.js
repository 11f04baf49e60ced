// A bar at the foot of the screen, which repeats the first warning or fault while none is in sight.

const WARNINGS = "[role=alert], [data-earlier], [data-trouble], .faults > li";

export class Alerts {
  #shown = null;

  constructor(form) {
    this.form = form;
    this.bar = document.querySelector("[data-alerts]");
    this.bar.addEventListener("click", () => this.#shown.scrollIntoView({ block: "center" }));
    const update = () => this.#update();
    new MutationObserver(update).observe(form, { subtree: true, childList: true, characterData: true, attributeFilter: ["hidden"] });
    for (const type of ["scroll", "resize"]) addEventListener(type, update, { passive: true });
    update();
  }

  #update() {
    const [first, ...rest] = [...this.form.querySelectorAll(WARNINGS)].filter((each) => each.offsetParent);
    const { top, bottom } = first?.getBoundingClientRect() ?? {};
    this.#shown = first;
    this.bar.hidden = !first || (top >= 0 && (bottom <= innerHeight || top < innerHeight / 2));
    if (this.bar.hidden) return;
    const [words, more] = this.bar.children;
    const said = [...(first.querySelector("p") ?? first).childNodes].filter((node) => node.nodeName !== "A");
    words.textContent = said.map((node) => node.textContent).join("");
    more.textContent = `${rest.length ? `+${rest.length} ` : ""}${top < 0 ? "↑" : "↓"}`;
  }
}
