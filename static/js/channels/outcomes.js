// Redraws #outcomes while a message is on its way, less often as time passes.

import { enhance } from "../site.js";

const LONGEST_PAUSE = 30_000;
const region = document.querySelector("#outcomes");
let shown = "";

async function redraw() {
  const reply = await fetch(location.pathname);
  const page = new DOMParser().parseFromString(await reply.text(), "text/html");
  const fresh = page.querySelector("#outcomes");
  if (!fresh || fresh.textContent === shown || region.contains(document.activeElement)) return;
  shown = fresh.textContent;
  region.replaceChildren(...fresh.childNodes);
  enhance(region);
}

function watch(pause) {
  if (!region.querySelector("[data-pending]")) return;
  setTimeout(async () => {
    // A lost connection only means waiting for the next round.
    await redraw().catch(() => {});
    watch(Math.min(pause * 1.5, LONGEST_PAUSE));
  }, pause);
}

watch(1000);
