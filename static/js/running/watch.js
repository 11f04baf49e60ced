// Reloads the review page when its turn has moved on. These states of the page hold no typed text.

const SLOWEST_MS = 30_000;

const { pulse, version, pause: first } = document.querySelector("[data-pulse]").dataset;
let pause = Number(first);
let isLeaving = false;

async function poll() {
  try {
    const reply = await fetch(pulse);
    if (reply.status === 404) return;
    const hasMoved = reply.ok && (await reply.json()).version !== version;
    // A reload would cut short a step that the GM has just sent.
    if (hasMoved && !isLeaving) return location.reload();
  } catch {
    // The connection is down; the next poll tries again.
  }
  pause = Math.min(pause * 1.2, SLOWEST_MS);
  setTimeout(poll, pause);
}

addEventListener("beforeunload", () => (isLeaving = true));
addEventListener("pageshow", () => (isLeaving = false));
setTimeout(poll, pause);
