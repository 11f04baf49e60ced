// The galaxy editor's map: place, drag and link sectors by mouse, touch or keyboard.

import { ARROWS, DRAG_PIXELS, scenePoint } from "../results/map.js";
import { holdMap, send, visit } from "./editor-saving.js";

const GRID = 10;

const stage = document.querySelector("#sketch");
const canvas = stage.querySelector(".map-canvas");
const hint = stage.querySelector(".sketch-hint");
const svg = () => canvas.querySelector("svg");
const nodeOf = (sector) => canvas.querySelector(`[data-sector="${sector}"]`);
const placeOf = (node) => ({ x: Number(node.dataset.x), y: Number(node.dataset.y) });

let tool;
let held = null; // The sector at which a link has been begun.
let drag = null;
let hasDragged = false;

const isLinking = () => !["move", "add"].includes(tool);

function takeTool(name) {
  tool = stage.dataset.tool = name;
  hold(null);
  for (const button of stage.querySelectorAll("button[data-tool]")) {
    button.ariaPressed = String(button.dataset.tool === name);
  }
  showHint();
}

function showHint() {
  hint.textContent = stage.querySelector(`button[data-tool="${tool}"]`).dataset.hint;
  hint.classList.remove("is-error");
}

function hold(sector) {
  held = sector;
  for (const node of canvas.querySelectorAll(".node")) {
    node.classList.toggle("is-held", node.dataset.sector === sector);
  }
}

/** The nearest place on the grid. One past the right or bottom edge makes the board grow. */
function snapped({ x, y }) {
  const margin = Number(svg().dataset.margin);
  const fit = (value, side) => {
    const most = Number(svg().getAttribute(side));
    return Math.min(Math.max(Math.round(value / GRID) * GRID, margin), most);
  };
  return { x: fit(x, "width"), y: fit(y, "height") };
}

function curve(from, to, bow) {
  const [across, down] = [to.x - from.x, to.y - from.y];
  const reach = bow / (Math.hypot(across, down) || 1);
  const bend = [from.x + across / 2 + down * reach, from.y + down / 2 - across * reach];
  return `M${from.x} ${from.y}Q${bend.join(" ")} ${to.x} ${to.y}`;
}

function moveNode(node, { x, y }) {
  Object.assign(node.dataset, { x, y });
  node.setAttribute("transform", `translate(${x} ${y})`);
  const { sector } = node.dataset;
  const edges = canvas.querySelectorAll(`[data-first="${sector}"], [data-second="${sector}"]`);
  for (const edge of edges) {
    const { first, second, bow } = edge.dataset;
    edge.setAttribute("d", curve(placeOf(nodeOf(first)), placeOf(nodeOf(second)), Number(bow)));
  }
}

function savePlace(node) {
  send(stage.dataset.place, { sector: node.dataset.sector, ...placeOf(node) });
}

function toggleLink(one, other) {
  const [first, second] = [one, other].sort((a, b) => a - b);
  const ends = `[data-first="${first}"][data-second="${second}"]`;
  const edge = canvas.querySelector(`${ends}[data-kind="${tool}"]`);
  if (edge) {
    edge.remove();
    send(`${edge.dataset.url}remove/`, {}, { stay: true });
  } else {
    send(stage.dataset.join, { first, second, kind: tool });
  }
  hold(null);
}

function rubberBand() {
  const band = document.createElementNS(svg().namespaceURI, "path");
  band.setAttribute("class", `edge edge-${tool}`);
  return svg().appendChild(band);
}

canvas.addEventListener("pointerdown", (event) => {
  const node = event.target.closest(".node");
  hasDragged = false;
  if (!node || event.button || drag) return;
  event.preventDefault();
  const [at, grip] = [placeOf(node), scenePoint(svg(), event)];
  drag = { node, at, grip, start: event, band: null, release: holdMap() };
});

// Some browsers ignore touch-action inside an SVG, and would scroll the page instead.
canvas.addEventListener("touchmove", (event) => drag && event.preventDefault(), { passive: false });
canvas.addEventListener("dragstart", (event) => event.preventDefault());

addEventListener("pointermove", (event) => {
  if (event.pointerId !== drag?.start.pointerId) return;
  const { node, at, grip, start } = drag;
  const moved = Math.hypot(event.clientX - start.clientX, event.clientY - start.clientY);
  hasDragged ||= moved > DRAG_PIXELS;
  if (!hasDragged) return;
  const point = scenePoint(svg(), event);
  if (isLinking()) {
    drag.band ??= rubberBand();
    drag.band.setAttribute("d", curve(at, point, 0));
  } else {
    moveNode(node, snapped({ x: at.x + point.x - grip.x, y: at.y + point.y - grip.y }));
  }
});

function endDrag(event) {
  if (event.pointerId !== drag?.start.pointerId) return;
  const { node, at, band, release } = drag;
  drag = null;
  band?.remove();
  if (event.type === "pointercancel") {
    moveNode(node, at);
  } else if (!hasDragged) {
    tap(node);
  } else if (band) {
    const target = document.elementFromPoint(event.clientX, event.clientY)?.closest(".node");
    if (target && target !== node) toggleLink(node.dataset.sector, target.dataset.sector);
  } else {
    savePlace(node);
  }
  // The click that follows belongs to this gesture, wherever it lands.
  hasDragged = true;
  release();
}

addEventListener("pointerup", endDrag);
addEventListener("pointercancel", endDrag);

function tap(node) {
  const { sector } = node.dataset;
  showHint();
  if (!isLinking()) {
    visit(node.getAttribute("href"));
    node.focus({ preventScroll: true });
  } else if (held && held !== sector) {
    toggleLink(held, sector);
  } else {
    hold(held ? null : sector);
  }
}

canvas.addEventListener("click", (event) => {
  event.preventDefault();
  const node = event.target.closest(".node");
  const isKeyboard = !event.detail;
  if (node && isKeyboard) tap(node);
  if (node || hasDragged || isKeyboard) return;
  hold(null);
  const isDoubleClick = event.detail > 1;
  if (tool === "add" && !isDoubleClick) send(stage.dataset.place, snapped(scenePoint(svg(), event)));
});

canvas.addEventListener("keydown", (event) => {
  const node = event.target.closest(".node");
  if (event.key === "Escape") hold(null);
  if (!node || !(event.key in ARROWS)) return;
  event.preventDefault();
  const [{ x, y }, [across, down]] = [placeOf(node), ARROWS[event.key]];
  moveNode(node, snapped({ x: x + across * GRID, y: y + down * GRID }));
});

canvas.addEventListener("keyup", (event) => {
  const node = event.target.closest(".node");
  if (node && event.key in ARROWS) savePlace(node);
});

stage.addEventListener("map:replaced", () => hold(held));
stage.querySelector(".sketch-tools").addEventListener("click", (event) => {
  const button = event.target.closest("button");
  if (button) takeTool(button.dataset.tool);
});

stage.querySelector(".sketch-tools").hidden = false;
takeTool(canvas.querySelector(".node") ? "move" : "add");
