// Tells the page around the embed how tall the embed is. resizer.js listens for it.

const main = document.querySelector("main");

function report() {
  const borders = document.body.offsetHeight - document.body.clientHeight;
  const height = Math.ceil(main.getBoundingClientRect().height) + borders;
  parent.postMessage({ type: "gm-portal:height", height }, "*");
}

new ResizeObserver(report).observe(main);

// A resizer that loads after the embed has missed the first report.
addEventListener("message", ({ data }) => {
  if (data?.type === "gm-portal:measure") report();
});
