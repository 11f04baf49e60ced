// Steps or plays through a turn on its map, with the log following.

import { replaceMap } from "./map.js";
import { showMoment } from "./moments.js";

const READING_MS = 1100;

const page = document.getElementById("replay");
const frame = page.querySelector("[data-map]");
const controls = page.querySelector(".replay-controls");
const slider = controls.querySelector("input");
const playButton = controls.querySelector('[data-replay="play"]');
const caption = page.querySelector(".replay-caption");
const sceneLinks = [...page.querySelectorAll("[data-scene]")];
const afterLink = page.querySelector("[data-after]");
const besideTheLog = matchMedia("(min-width: 60rem)");

// A beat is a line of the log with its details. Place 0 is the start, and the last is the result.
const beats = [];
for (const line of page.querySelectorAll(".report-log li[data-step]")) {
  if (!line.matches(".report-detail") || !beats.length) beats.push([]);
  beats.at(-1).push(line);
}
const end = beats.length + 1;
// What the GM did after the orders happens in the last step, and is its caption.
const rulings = [...page.querySelectorAll(".report-corrections li[data-step]")].filter(
  (line) => Number(line.dataset.step) > Number(beats[0]?.[0].dataset.step),
);
let place = end;
let timer = null;

function stepAt(at) {
  if (at === end) return Infinity;
  return at ? Number(beats[at - 1].at(-1).dataset.step) : -1;
}

async function showScene(link) {
  if (link.hasAttribute("aria-current")) return true;
  const reply = await fetch(link.dataset.scene).catch(() => null);
  if (!reply?.ok) {
    caption.textContent = caption.dataset.failed;
    return false;
  }
  replaceMap(frame, await reply.text());
  for (const each of sceneLinks) each.ariaCurrent = each === link ? "true" : null;
  return true;
}

function follow() {
  const lines = place === end ? rulings : (beats[place - 1] ?? []);
  for (const line of [...beats.flat(), ...rulings]) line.ariaCurrent = lines.includes(line) ? "step" : null;
  caption.textContent = place ? lines.map((line) => line.textContent).join(" · ") : caption.dataset.start;
  slider.value = place;
  if (!lines.length) return;
  lines[0].closest("details")?.setAttribute("open", "");
  // On a phone the log is below the map, and scrolling to it would hide the replay.
  if (besideTheLog.matches) lines.at(-1).scrollIntoView({ block: "nearest" });
}

/** Resolves to the time that the tokens need to get there. */
async function goTo(wanted) {
  if (!(await showScene(afterLink))) return pause();
  const from = place;
  place = Math.min(Math.max(wanted, 0), end);
  follow();
  return showMoment(frame.querySelector("svg.map"), stepAt(place), stepAt(place === from + 1 ? from : place));
}

function pause() {
  clearTimeout(timer);
  timer = null;
  playButton.textContent = playButton.dataset.play;
}

function play(wanted, wait) {
  playButton.textContent = playButton.dataset.pause;
  timer = setTimeout(async () => {
    const flightTime = await goTo(wanted);
    if (timer === null || place === end) return pause();
    play(place + 1, flightTime + (place ? READING_MS : READING_MS / 2));
  }, wait);
}

function jump(wanted) {
  pause();
  goTo(wanted);
}

const actions = {
  play: () => (timer === null ? play(place === end ? 0 : place + 1, 0) : pause()),
  back: () => jump(place - 1),
  forward: () => jump(place === end ? 0 : place + 1),
};

for (const link of sceneLinks) {
  link.addEventListener("click", async (event) => {
    event.preventDefault();
    pause();
    if (link === afterLink) return goTo(end);
    place = 0;
    follow();
    await showScene(link);
  });
}

if (beats.length) {
  controls.hidden = false;
  slider.max = end;
  slider.value = place = afterLink.hasAttribute("aria-current") ? end : 0;
  slider.addEventListener("input", () => jump(Number(slider.value)));
  controls.addEventListener("click", (event) => actions[event.target.dataset.replay]?.());
  page.querySelector(".replay-log").addEventListener("click", (event) => {
    const beat = beats.findIndex((lines) => lines.some((line) => line.contains(event.target)));
    if (beat >= 0 && !event.target.closest("a") && getSelection().isCollapsed) jump(beat + 1);
  });
  addEventListener("keydown", (event) => {
    const action = actions[{ ArrowLeft: "back", ArrowRight: "forward" }[event.key]];
    const isTaken = event.defaultPrevented || event.altKey || event.ctrlKey || event.metaKey;
    if (!action || isTaken || event.target.closest("input, textarea, select, .table-scroll")) return;
    event.preventDefault();
    action();
  });
}
