// What every page gets. All of it is optional: pages work without it.

import { revealCopyButtons } from "./copy.js";
import { localiseTimes } from "./time.js";

/** Call this on markup that a script has added to the page. */
export function enhance(root) {
  revealCopyButtons(root);
  localiseTimes(root);
}

document.addEventListener("click", (event) => {
  for (const menu of document.querySelectorAll(".menu[open]")) {
    menu.open = menu.contains(event.target);
  }
});

document.addEventListener("keydown", (event) => {
  const menu = document.querySelector(".menu[open]");
  if (event.key === "Escape" && menu) {
    menu.open = false;
    menu.querySelector("summary").focus();
  }
});

// The portal acts once on each filling of a form. A page that Back brings back is a new filling.
addEventListener("pageshow", ({ persisted }) => {
  if (!persisted && performance.getEntriesByType("navigation")[0]?.type !== "back_forward") return;
  for (const token of document.querySelectorAll("form [name=csrfmiddlewaretoken]")) {
    const mark = token.form.querySelector("[name=revived]") ?? document.createElement("input");
    token.after(Object.assign(mark, { type: "hidden", name: "revived", value: Date.now() }));
  }
});

enhance(document);
