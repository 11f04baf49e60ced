// Sends the map's changes through the editor's plain forms, and shows the page that comes back.

import { replaceMap } from "../results/map.js";

const stage = document.querySelector("#sketch");
const frame = stage.querySelector("[data-map]");
const token = document.querySelector("[name=csrfmiddlewaretoken]").value;
const here = () => location.pathname + location.search;

let queue = Promise.resolve();
let waiting = 0;
let gesture = Promise.resolve();

/** Keep the map as it is until the returned function is called, so that a drag is not cut off. */
export function holdMap() {
  let release;
  gesture = new Promise((resolve) => (release = resolve));
  return release;
}

/** Open another page of the map in place. */
export function visit(url) {
  enqueue(() => fetch(url));
}

/** Post a form's fields. With `stay`, the panel keeps its form whichever page comes back. */
export function send(url, fields, { stay = false } = {}) {
  enqueue(async () => {
    const body = new URLSearchParams({ ...fields, back: here() });
    // With the token in a header, the same change made again is not taken for a double click.
    const response = await fetch(url, { method: "POST", body, headers: { "X-CSRFToken": token } });
    return stay && response.ok ? fetch(here()) : response;
  });
}

function enqueue(request) {
  waiting += 1;
  stage.ariaBusy = "true";
  queue = queue
    .then(request)
    .then(show)
    .catch(() => report(stage.dataset.failed))
    .finally(() => {
      waiting -= 1;
      stage.ariaBusy = String(waiting > 0);
    });
}

async function show(response) {
  if (response.status >= 500) throw new Error(response.statusText);
  const page = new DOMParser().parseFromString(await response.text(), "text/html");
  const map = page.querySelector(".sketch");
  // The reader was signed out, or the campaign or the part in hand has gone in another tab.
  if (!map) return location.assign(document.querySelector(".editor-tabs a").href);

  const url = new URL(response.url);
  const isElsewhere = url.pathname + url.search !== here();
  if (isElsewhere) history.replaceState(null, "", url);
  for (const region of page.querySelectorAll("[data-fresh]")) {
    const name = region.dataset.fresh;
    // What is being typed into the form in hand survives a drag.
    if (name !== "part" || isElsewhere) {
      document.querySelector(`[data-fresh="${name}"]`).replaceWith(region);
    }
  }
  for (const notice of document.querySelectorAll("main > .notice")) notice.hidden = true;
  const refusal = page.querySelector("main > .notice.error");
  if (refusal) report(refusal.textContent);

  await gesture;
  // A later change is already drawn, and its own reply will have this one in it.
  if (waiting > 1) return;
  const focused = document.activeElement.dataset.sector;
  replaceMap(frame, map.outerHTML);
  frame.querySelector(`[data-sector="${focused}"]`)?.focus({ preventScroll: true });
}

function report(text) {
  const hint = stage.querySelector(".sketch-hint");
  hint.textContent = text;
  hint.classList.add("is-error");
}

addEventListener("beforeunload", (event) => {
  if (waiting) event.preventDefault();
});
