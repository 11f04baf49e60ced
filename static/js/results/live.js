// Keeps the live game page current. It polls a light route, and on a change swaps only the parts
// that differ, so that focus, open disclosures and the map's zoom stay.

import { enhance } from "../site.js";
import { replaceMap } from "./map.js";

const WORKING_MS = 1000;
const FIRST_MS = 4000;
const SLOWEST_MS = 30_000;

const page = document.getElementById("live");
let pause = FIRST_MS;
let timer;

function swap(part, fresh) {
  const focused = part.contains(document.activeElement) ? document.activeElement : null;
  const open = [...part.querySelectorAll("details[id][open]")].map((details) => details.id);
  part.className = fresh.className;
  part.replaceChildren(...fresh.childNodes);
  for (const id of open) document.getElementById(id)?.setAttribute("open", "");
  enhance(part);
  if (!focused) return;
  const twins = [...part.querySelectorAll(focused.tagName)];
  const isSame = (each) => (focused.id ? each.id === focused.id : each.textContent === focused.textContent);
  part.tabIndex = -1;
  (twins.find(isSame) ?? part).focus({ preventScroll: true });
}

async function refresh() {
  const reply = await fetch(location.href);
  if (!reply.ok) return;
  const fresh = new DOMParser().parseFromString(await reply.text(), "text/html");
  const live = fresh.getElementById("live");
  for (const part of page.querySelectorAll("[data-live]")) {
    const freshPart = document.importNode(live.querySelector(`[data-live="${part.dataset.live}"]`), true);
    enhance(freshPart);
    if (freshPart.innerHTML !== part.innerHTML) swap(part, freshPart);
  }
  const map = page.querySelector("[data-map]");
  if (map) replaceMap(map, live.querySelector(".map-canvas").innerHTML);
  Object.assign(page.dataset, live.dataset);
  document.title = fresh.title;
  pause = FIRST_MS;
}

async function poll() {
  try {
    const reply = await fetch(page.dataset.pulse);
    // The game was deleted, or closed to this reader.
    if (reply.status === 404) return;
    pause = Math.min(pause * 1.15, SLOWEST_MS);
    if (reply.ok && (await reply.json()).version !== page.dataset.version) await refresh();
  } catch {
    // The connection is down; the next poll tries again.
    pause = SLOWEST_MS;
  }
  schedule();
}

function schedule() {
  clearTimeout(timer);
  const isWorking = page.dataset.stepNow === "working";
  const wait = isWorking ? (pause * WORKING_MS) / FIRST_MS : pause;
  timer = setTimeout(poll, document.hidden ? 2 * SLOWEST_MS : wait);
}

document.addEventListener("visibilitychange", () => {
  if (document.hidden) return;
  pause = FIRST_MS;
  poll();
});
schedule();
