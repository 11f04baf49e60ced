// "Check these dice": reads the page and the records, and shows what findings.js makes of them.

import { recall } from "../storage.js";
import { examine } from "./dice-findings.js";

const box = document.getElementById("check");
const form = box.querySelector("form");
const output = box.querySelector("[data-findings]");
const sentences = box.querySelector("template").content;

function element(tag, className, ...children) {
  const made = document.createElement(tag);
  made.className = className;
  made.append(...children);
  return made;
}

/** Values go in as text, never as markup. */
function words(code, values = {}) {
  const pieces = sentences.querySelector(`[data-code="${code}"]`).textContent.split(/\{(\w+)\}/);
  return pieces.map((piece, at) => {
    if (at % 2 === 0) return piece;
    const value = String(values[piece]);
    if (piece === "hash") return Object.assign(element("code", "", `${value.slice(0, 12)}…`), { title: value });
    return piece === "name" ? element("code", "", value) : value;
  });
}

function diceShown() {
  return [...document.querySelectorAll(".report [data-roll]")].flatMap((thrown) =>
    [...thrown.querySelectorAll(".report-die")].map((die, at) => ({
      name: thrown.dataset.roll,
      sides: Number(thrown.dataset.sides),
      index: Number(thrown.dataset.first) + at,
      face: Number(die.textContent.replace("*", "")),
      isGiven: die.classList.contains("is-given"),
      element: die,
    })),
  );
}

function keptReceipts() {
  const { game, receiptTurns } = box.dataset;
  const kept = receiptTurns.split(" ").flatMap((turn) => recall(`gm-portal:receipts:${game}:${turn}`) ?? []);
  return kept.map((each) => each?.receipt).filter((receipt) => typeof receipt === "string");
}

async function fetched(path) {
  if (!path) return null;
  const key = new URLSearchParams(location.search).get("key");
  const reply = await fetch(key ? `${path}?${new URLSearchParams({ key })}` : path);
  if (!reply.ok) throw new Error(`${path}: ${reply.status}`);
  return reply.text();
}

function pointerTo(die) {
  die.classList.add("is-forged");
  const button = element("button", "button small", ...words("show"));
  button.type = "button";
  button.addEventListener("click", () => {
    die.closest("details")?.setAttribute("open", "");
    die.tabIndex = -1;
    die.focus({ preventScroll: true });
    die.scrollIntoView({ block: "center" });
  });
  return button;
}

function givenList(dice) {
  const faces = new Map();
  for (const { name, face } of dice) faces.set(name, [...(faces.get(name) ?? []), face]);
  const items = [...faces].map(([name, all]) => element("li", "", element("code", "", name), ` ${all.join(" ")}`));
  return element("ul", "dice-given", ...items);
}

function lineOf(finding) {
  const line = element("li", finding.tone, ...words(finding.code, finding));
  if (finding.element) line.append(" ", pointerTo(finding.element));
  if (finding.dice) line.append(givenList(finding.dice));
  return line;
}

function show(findings) {
  const toned = (...tones) => findings.filter(({ tone }) => tones.includes(tone));
  const worst = ["error", "warning"].find((tone) => toned(tone).length) ?? "success";
  const verdict = { error: "failed", warning: "passed_with_notes", success: "passed" }[worst];
  const lines = [...toned("error"), ...toned("success", "info"), ...toned("warning")].map(lineOf);
  output.replaceChildren(
    element("p", `notice ${worst}`, element("strong", "", ...words(verdict))),
    element("ul", "dice-findings", ...lines),
  );
}

async function check() {
  output.replaceChildren(element("p", "working", ...words("working")));
  for (const die of document.querySelectorAll(".is-forged")) die.classList.remove("is-forged");
  const { game, turn, record, previous } = box.dataset;
  const texts = await Promise.all([record, previous].map(fetched)).catch(() => null);
  if (!texts) {
    output.replaceChildren(element("p", "notice warning", ...words("unreachable")));
    return;
  }
  const figures = [...document.querySelectorAll(".report-dice code")].map((code) => code.textContent);
  const page = { game, turn: Number(turn), figures, dice: diceShown() };
  show(await examine(...texts, page, { ...Object.fromEntries(new FormData(form)), kept: keptReceipts() }));
}

form.addEventListener("submit", async (event) => {
  event.preventDefault();
  await check();
  output.scrollIntoView({ block: "nearest" });
});
form.hidden = false;
if (location.hash === "#check") check();
