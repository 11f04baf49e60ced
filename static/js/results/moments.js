// A result's map as it stood at one moment of the turn. gm_portal/reports/svg.py lists the hooks.

const MS_A_LEG = 260;
const LONGEST_MS = 1100;

const calm = matchMedia("(prefers-reduced-motion: reduce)");
const numbers = (text) => text.split(" ").map(Number);
const trailOf = (token) => JSON.parse(token.dataset.trail ?? "[]");
let flight;

/** The places [x, y, heading] that a token has had up to and with the event `step`. */
function wayOf(token, step) {
  const trail = trailOf(token);
  if (!trail.length || step === Infinity) return [numbers(token.dataset.at)];
  const passed = trail.filter(([at]) => at <= step);
  return (passed.length ? passed : [trail[0]]).map((stop) => stop.slice(1));
}

function along(way, share) {
  const reached = share * (way.length - 1);
  const [from, to] = [way[Math.floor(reached)], way[Math.ceil(reached)]];
  const part = reached % 1;
  const turn = ((((to[2] - from[2]) % 360) + 540) % 360) - 180;
  return [from[0] + (to[0] - from[0]) * part, from[1] + (to[1] - from[1]) * part, from[2] + turn * part];
}

function labelOf(token) {
  return token.ownerSVGElement.querySelector(`.map-label[data-for="${CSS.escape(token.dataset.ref)}"]`);
}

function put(token, [x, y, heading]) {
  token.setAttribute("transform", `translate(${x} ${y})`);
  token.querySelector(".map-body").setAttribute("transform", `rotate(${heading})`);
  for (const words of token.querySelectorAll(".map-upright")) {
    words.setAttribute("transform", `rotate(${-heading} ${words.dataset.at})`);
  }
  const [homeX, homeY] = numbers(token.dataset.at);
  labelOf(token)?.setAttribute("transform", `translate(${x - homeX} ${y - homeY})`);
}

/**
 * Show the map after the event `step`: -1 is the start, and Infinity the whole result.
 * With `since`, an earlier step, tokens fly there along their trails. Returns how long that takes.
 */
export function showMoment(svg, step, since = step) {
  cancelAnimationFrame(flight);
  svg.classList.toggle("is-replaying", step !== Infinity);
  for (const mark of svg.querySelectorAll("[data-step]")) {
    mark.classList.toggle("is-to-come", Number(mark.dataset.step) > step);
  }
  for (const past of svg.querySelectorAll("[data-until]")) {
    past.setAttribute("display", step < Number(past.dataset.until) ? "inline" : "none");
  }
  const ways = [...svg.querySelectorAll(".map-token")].map((token) => {
    token.classList.toggle("is-lost", Number(token.dataset.lost) <= step);
    // A piece that the turn brings, such as a salvo, has no stop at its start.
    const isToCome = trailOf(token)[0]?.[0] > step;
    for (const part of [token, labelOf(token)]) part?.classList.toggle("is-to-come", isToCome);
    return [token, wayOf(token, step).slice(step === Infinity ? 0 : wayOf(token, since).length - 1)];
  });
  const legs = Math.max(0, ...ways.map(([, way]) => way.length - 1));
  const duration = calm.matches ? 0 : Math.min(legs * MS_A_LEG + (legs && 200), LONGEST_MS);
  const start = performance.now();

  function fly() {
    const share = duration ? Math.min((performance.now() - start) / duration, 1) : 1;
    for (const [token, way] of ways) put(token, along(way, share));
    if (share < 1) flight = requestAnimationFrame(fly);
  }
  fly();
  return duration;
}
